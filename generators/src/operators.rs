//! Operators and brackets.
//!
//! ```text
//! a $0|| b    ->  !(!a && !b)
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, Tag, Tagged, cursor,
    expression::{
        arithmetic_operators, conditions, expressions, expressions_of, logical_operators, placed,
        positions, positions_for,
    },
    operand,
};
use quote::quote;

use crate::{Entry, assists::assist, change::Change, exemptions, staging::in_plain_function};

pub(crate) fn entries() -> Vec<Entry> {
    let arithmetic = |name| {
        assist(name).with_sources(arithmetic()).with_structure(Change::local().more(".").check())
    };
    vec![
        assist("apply-demorgan")
            .with_sources(logic())
            .with_structure(Change::local().keeps("let").check()),
        assist("remove-parentheses")
            .with_sources(brackets())
            .with_structure(Change::local().fewer("(").check()),
        arithmetic("replace-arith-with-wrapping").except_if_explained(
            "overflow",
            "it changes what overflow does, on purpose",
            exemptions::goes_on_after_panic,
        ),
        arithmetic("replace-arith-with-saturating"),
    ]
}

fn logic() -> impl Gen<Item = Source> {
    let pieces = (
        conditions().named("left"),
        logical_operators(),
        conditions().named("right"),
        positions_for(&[Tag::Bool]),
    );
    in_plain_function(pieces, |(left, operator, right, position)| {
        let (left, operator, right) = (operand(left), cursor(operator), operand(right));
        Body::new(position.around([&operand(quote!(#left #operator #right))]))
    })
}

fn brackets() -> impl Gen<Item = Source> {
    let values =
        expressions().only(|value| value.is_free() || value.is(Tag::Exit) || value.is(Tag::Loop));
    in_plain_function(placed(positions(), values), |(position, value)| {
        Body::new(position.around([&cursor(quote!((#value)))]))
    })
}

fn arithmetic() -> impl Gen<Item = Source> {
    let operands = |name| expressions_of(Tag::Int).only(Tagged::is_free).named(name);
    let pieces =
        (operands("left"), arithmetic_operators(), operands("right"), positions_for(&[Tag::Int]));
    in_plain_function(pieces, |(left, operator, right, position)| {
        let (left, operator, right) = (operand(left), cursor(operator), operand(right));
        Body::new(position.around([&operand(quote!(#left #operator #right))]))
    })
}
