//! Inline: a name gives way to what it stands for.
//!
//! ```text
//! let $0a = n + 1; f(a * 2);    ->  f((n + 1) * 2);
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, Tag, Tagged,
    binding::interludes,
    cursor,
    expression::{expressions, expressions_of, positions, positions_for},
    function::{arguments, callee_bodies, callees, callers},
    macros, module, operand, remarks,
    types::{aliases, type_positions},
};

use quote::quote;

use crate::{
    Entry,
    assists::assist,
    change::Change,
    exemptions,
    staging::{cursors, in_any_function, in_plain_function, marked},
};

pub(crate) fn entries() -> Vec<Entry> {
    let call = |name, at_declaration| {
        assist(name)
            .except_if_explained(
                "effect",
                "an argument with an effect runs where its parameter is used",
                exemptions::moves_argument,
            )
            .with_sources(calls(at_declaration))
            .with_structure(Change::global().removing().check())
    };
    vec![
        assist("inline-local-variable")
            .except_if_explained(
                "effect",
                "the initialiser runs, moves and borrows at each use, as upstream intends",
                exemptions::moves_initialiser,
            )
            .with_sources(variables())
            .with_structure(Change::local().removing().check()),
        call("inline-call", false),
        call("inline-into-callers", true),
        assist("inline-type-alias")
            .with_sources(alias_uses())
            .with_structure(Change::local().keeps("type").check()),
        assist("inline-macro")
            .except("unstable", "std's macros expand to what only they may use", |_, failure| {
                failure.detail.starts_with("E0658")
            })
            .with_sources(macro_calls())
            .with_structure(Change::local().keeps("macro_rules").check()),
    ]
}

fn variables() -> impl Gen<Item = Source> {
    // A variable that is declared `mut` is never inlined.
    let uses = positions().only(|position| !position.is(Tag::Place) && !position.is(Tag::Const));
    let pieces = uses.dependent(|position| {
        let values = expressions().only(|value| {
            (*value, Tag::Name).fits(position)
                || value.is(Tag::Int) && value.leaves() && position.is(Tag::Closed)
        });
        (
            values,
            interludes(),
            cursors().only(|&at_declaration| at_declaration || !position.is(Tag::Name)),
        )
    });
    in_any_function(pieces, |(position, (value, interlude, at_declaration))| {
        let (declared, used) = marked(quote!(local), at_declaration);
        let used = position.around([&used]);
        Body::new(quote!(let #declared = #value; #interlude #used))
    })
}

fn calls(at_declaration: bool) -> impl Gen<Item = Source> {
    let callee = callee_bodies().dependent(|body| callees().only(|callee| callee.provides(body)));
    let pieces = (
        callee,
        arguments(),
        positions_for(&[Tag::Int]).only(Tagged::is_free),
        callers(),
        remarks(),
    );
    in_plain_function(pieces, move |((body, callee), arguments, position, caller, remark)| {
        let (declared, used) = marked(quote!(callee), at_declaration);
        let (before, first, second) = arguments.get();
        let (items, call) = callee.around([
            &declared,
            &quote!(a: u32, b: u32),
            &body.around([&remark]),
            &used,
            &quote!(#first, #second),
        ]);
        let call = position.around([&operand(call)]);
        Body::new(caller.around([&quote!(#before #call)])).with_items(items)
    })
}

fn alias_uses() -> impl Gen<Item = Source> {
    let placed = type_positions().dependent(|position| {
        aliases().only(|alias| alias.is(Tag::Plain) || !position.is(Tag::Plain))
    });
    in_plain_function((placed, module::routes()), |((position, alias), route)| {
        let name = quote!(Named);
        let (items, mut path) = route.around([&alias.around([&name, &name]).0, &name]);
        let last = path.segments.pop().map(cursor);
        let (_, ty, value) = alias.around([&name, &quote!(#path #last)]);
        Body::new(position.around([&ty, &value])).with_items(items)
    })
}

fn macro_calls() -> impl Gen<Item = Source> {
    let pieces = (
        macros::definitions(),
        expressions_of(Tag::Int).only(Tagged::is_free),
        positions_for(&[Tag::Int]),
    );
    in_plain_function(pieces, |(definition, value, position)| {
        let ((rules, arguments), name) =
            (definition.around([&value]), cursor(quote!(subject_macro)));
        Body::new(position.around([&quote!(#name!(#arguments))])).with_items(quote!(
            macro_rules! subject_macro { #rules }
        ))
    })
}
