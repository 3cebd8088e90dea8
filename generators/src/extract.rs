//! Extract: a selection gets a name.
//!
//! ```text
//! f($0n + 1$0);    ->  let var_name = n + 1; f(var_name);
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Body, Dimension, Source, Tag, Tagged,
    binding::namesakes,
    expression::{expressions, expressions_of, placed, positions, positions_for},
    operand, remarks, select,
    statement::{enclosures, statements},
    types::{type_positions, types},
};
use quote::quote;

use crate::{
    Entry, assists::assist, change::Change, exemptions, staging::in_any_function,
    way_back::at_fresh_name,
};

pub(crate) fn entries() -> Vec<Entry> {
    let expression = || selected_expression(expressions());
    vec![
        assist("extract-function")
            .with_sources(expression().labelled("selection", "expression").chain(selected_statements().labelled("selection", "statements")))
            .with_structure(Change::local().more("fn").check())
            .with_inverse(at_fresh_name("inline-call")),
        assist("extract-variable")
            .except("effect", "the selection has an effect or is evaluated anew, and was asked to run once, earlier", exemptions::hoists_effect)
            .with_sources(expression())
            .with_structure(Change::local().more("let").check())
            .with_inverse(at_fresh_name("inline-local-variable")),
        assist("extract-constant")
            .with_sources(selected_expression(expressions_of(Tag::Const)))
            .with_structure(Change::local().more("const").check()),
        assist("extract-type-alias")
            .with_sources(selected_type())
            .with_structure(Change::local().more("type").check())
            .with_inverse(at_fresh_name("inline-type-alias-uses")),
    ]
}

fn selected_expression(expressions: Dimension<syn::Expr, 0>) -> impl Gen<Item = Source> {
    let pieces = namesakes().dependent(move |namesake| {
        placed(
            positions(),
            expressions.clone().only(|value| value.is(Tag::Call) || !namesake.is(Tag::Call)),
        )
    });
    in_any_function(pieces, |(namesake, (position, expression))| {
        let (items, later) = namesake.around([&operand(expression)]);
        let used = position.around([&operand(select(expression))]);
        Body::new(quote!(#used #later)).with_items(items)
    })
}

/// Statements, and a later use of what they declare.
fn selected_statements() -> impl Gen<Item = Source> {
    let pieces = statements().dependent(|statement| {
        let uses = positions_for(&[Tag::Int, Tag::Name])
            .only(|it| it.goes_with(statement))
            .named("later-use");
        (if statement.is(Tag::Defines) { uses } else { uses.simplest() }, enclosures(), remarks())
    });
    in_any_function(pieces, |(statement, (later, enclosure, remark))| {
        let selected = select(statement.around([&remark]));
        let later = statement.is(Tag::Defines).then(|| later.around([&quote!(local)]));
        Body::new(enclosure.around([&quote!(observe(&n); #selected #later observe(&"after");)]))
    })
}

fn selected_type() -> impl Gen<Item = Source> {
    let pieces = type_positions()
        .dependent(|position| types().only(|ty| ty.is(Tag::Plain) || !position.is(Tag::Plain)));
    in_any_function(pieces, |(position, ty)| {
        let (ty, value) = ty.get();
        Body::new(position.around([&select(ty), &value]))
    })
}
