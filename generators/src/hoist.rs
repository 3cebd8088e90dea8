//! Member to top: something declared inside moves out, or into a module or a file of its own.
//!
//! ```text
//! fn f() { let $0a = 1; g(a) }    ->  fn f() { const A: i32 = 1; g(A) }
//! ```

use astgen_core::{Gen, choices};
use astgen_rust::{
    Body, Source, Tag, Tagged, Tags, cursor,
    expression::{expressions, expressions_of, positions, positions_for},
    function::closures,
    macros::wrappers,
    member::members,
    module::{items, nestings},
    operand, remarks, select,
};
use quote::quote;

use crate::{
    Entry,
    assists::assist,
    change::Change,
    staging::{in_any_function, in_plain_function},
    traits::using,
};

pub(crate) fn entries() -> Vec<Entry> {
    vec![
        assist("extract-module")
            .with_sources(
                selected_items()
                    .labelled("selection", "items")
                    .chain(selected_members().labelled("selection", "members")),
            )
            .with_structure(Change::global().more("mod").check()),
        assist("move-module-to-file")
            .with_sources(inline_modules())
            .with_structure(Change::local().keeps("mod").check()),
        assist("convert-closure-to-fn")
            .with_sources(bound_closures())
            .with_structure(Change::local().more("fn").check()),
        assist("move-const-to-impl")
            .with_sources(local_constants())
            .with_structure(Change::local().keeps("const").check()),
        assist("promote-local-to-const")
            .with_sources(locals())
            .with_structure(Change::local().more("const").fewer("let").check()),
    ]
}

fn selected_items() -> impl Gen<Item = Source> {
    let places = choices("place", [("root", false), ("module", true)]);
    in_plain_function(
        (items(), wrappers(), places, remarks()),
        |(item, wrapper, in_module, remark)| {
            let (items, used) = item.around([&remark]);
            let (items, used) = (select(items), operand(wrapper.around([&used])));
            if in_module {
                Body::new(quote!(observe(&outer::entry());)).with_items(
                    quote!(mod outer { use super::*; #items pub fn entry() -> u32 { #used } }),
                )
            } else {
                Body::new(quote!(observe(&#used);)).with_items(items)
            }
        },
    )
}

fn selected_members() -> impl Gen<Item = Source> {
    let extents = choices("extent", [("one", "one"), ("two", "two"), ("all", "all")]);
    in_plain_function((members(), extents), |(member, extent)| {
        let (member, used) = member.around([&quote!(member)]);
        let second = (extent != "one").then(|| {
            quote!(
                fn second(&self) {}
            )
        });
        let (selected, kept) = (
            select(quote!(#member #second)),
            (extent != "all").then(|| {
                quote!(
                    fn kept(&self) {}
                )
            }),
        );
        using(used, quote!(Part), quote!(Part))
            .with_items(quote!(struct Part; impl Part { #selected #kept }))
    })
}

fn inline_modules() -> impl Gen<Item = Source> {
    let names = choices("name", [("plain", "inner"), ("keyword", "r#type"), ("mod", "r#mod")]);
    in_plain_function((items(), nestings(), names, remarks()), |(item, nesting, name, remark)| {
        let ((items, used), name) = (item.around([&remark]), quote::format_ident!("{name}"));
        let keyword = cursor(quote!(mod));
        let declared = quote!(#remark pub #keyword #name { use crate::*; #items pub fn entry() -> u32 { #used } });
        let (items, path) = nesting.around([&declared, &name]);
        Body::new(quote!(observe(&#path::entry());)).with_items(items)
    })
}

fn bound_closures() -> impl Gen<Item = Source> {
    in_any_function(
        (closures(), positions_for(&[Tag::Int]), remarks()),
        |(closure, position, remark)| {
            let (closure, call) = (
                closure.around([&cursor(quote!(|)), &remark]),
                position.around([&quote!(local(n))]),
            );
            Body::new(quote!(let mut local = #closure; #call))
        },
    )
}

fn local_constants() -> impl Gen<Item = Source> {
    let values = expressions_of(Tag::Const).only(|value| value.is(Tag::Int) && value.is_free());
    let pieces = (values, positions_for(&[Tag::Int, Tag::Const, Tag::Name]), remarks())
        .map(|pieces| (pieces, Tags::of(&[Tag::Inherent])));
    in_any_function(pieces, |((value, position, remark), _)| {
        let (declared, used) = (cursor(quote!(local)), position.around([&quote!(local)]));
        Body::new(quote!(#remark const #declared: u32 = #value; #used))
    })
}

fn locals() -> impl Gen<Item = Source> {
    let uses = positions().only(|position| !position.is(Tag::Place) && !position.is(Tag::Const));
    let pieces = uses.dependent(|position| {
        let values = expressions().only(|value| (*value, Tag::Name).fits(position));
        let constant =
            values.clone().only(|value| value.is(Tag::Const)).labelled("value", "constant");
        (
            constant.chain(
                values.only(|value| value.is(Tag::Place)).simplest().labelled("value", "variable"),
            ),
            remarks(),
        )
    });
    in_any_function(pieces, |(position, (value, remark))| {
        let (declared, used) = (cursor(quote!(local)), position.around([&quote!(local)]));
        Body::new(quote!(#remark let #declared = #value; #used))
            .refused_if(!value.is(Tag::Const), "the value is not constant")
    })
}
