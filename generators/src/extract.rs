//! Extract: a selection gets a name.
//!
//! ```text
//! f($0n + 1$0);    ->  let var_name = n + 1; f(var_name);
//! ```

use astgen_core::{Case, Gen, Program, Structure};
use astgen_rust::{
    Body, Dimension, Source, Tag, Tagged,
    binding::namesakes,
    expression::{expressions, expressions_of, placed, positions, positions_for},
    operand, remarks, select,
    statement::{enclosures, statements},
    types::{type_positions, types},
};
use quote::quote;
use syn::Expr;

use crate::{
    Entry,
    assists::assist,
    change::Change,
    exemptions,
    nodes::{Nodes, is_same_value, range},
    staging::in_any_function,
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
            .except_if_explained("effect", "the selection has an effect or is evaluated anew, and was asked to run once, earlier", exemptions::hoists_effect)
            .with_sources(expression())
            .with_structure(defining("let"))
            .with_inverse(at_fresh_name("inline-local-variable")),
        assist("extract-constant")
            .with_sources(selected_expression(expressions_of(Tag::Const)))
            .with_structure(defining("const")),
        assist("extract-type-alias")
            .with_sources(selected_type())
            .with_structure(Change::local().more("type").check())
            .with_inverse(at_fresh_name("inline-type-alias-uses")),
    ]
}

/// There is one more definition that starts with `keyword`, and its value is what was selected.
fn defining(keyword: &'static str) -> impl Fn(&Case, &Program) -> Structure + Send + Sync {
    let change = Change::local().more(keyword).check();
    move |case, after| match change(case, after) {
        Structure::Holds if extracts_another(case, after) => {
            Structure::Wrong("another expression than the selected one was extracted".to_owned())
        }
        structure => structure,
    }
}

/// Only a selection of exactly one expression, with or without the punctuation after it, says which
/// one is meant.
fn extracts_another(case: &Case, after: &Program) -> bool {
    let (old, new) = (Nodes::of_input(case), Nodes::of_target_file(case, after));
    let target = &case.request.target;
    let text = case
        .program
        .file(&target.file)
        .and_then(|it| it.get(target.range.clone()))
        .unwrap_or_default();
    let start = target.range.end - text.trim_start().len();
    let end = target.range.start + text.trim_end().trim_end_matches([',', ';']).trim_end().len();
    let Some(selected) = old.expressions.iter().find(|it| range(it) == (start..end)) else {
        return false;
    };
    // A jump stays where it is, and gives up its value.
    let value = match selected {
        Expr::Return(it) => it.expr.as_deref(),
        Expr::Break(it) => it.expr.as_deref(),
        _ => None,
    };
    let values = new.new_values(&old);
    let is_selected = |it: &&Expr| {
        [Some(selected), value].into_iter().flatten().any(|other| is_same_value(it, other))
    };
    !values.is_empty() && !values.iter().any(is_selected)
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
