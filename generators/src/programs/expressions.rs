//! An expression in each position that can hold it.

use astgen_core::Gen;
use astgen_rust::{
    Body, Dimension, Source, Tag, Tagged,
    binding::namesakes,
    cursor,
    expression::{arithmetic_operators, expressions_of, placed, positions, positions_for},
    operand, select,
};
use quote::quote;

use crate::programs::function_body::{in_any_function, in_plain_function};

/// One of `expressions`, selected, beside names that an engine is likely to invent for it.
pub(crate) fn selected_expression(expressions: Dimension<syn::Expr, 0>) -> impl Gen<Item = Source> {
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

/// An operation on two integers, with the cursor on the operator.
pub(crate) fn arithmetic() -> impl Gen<Item = Source> {
    let operands = |name| expressions_of(Tag::Int).only(Tagged::is_free).named(name);
    let pieces =
        (operands("left"), arithmetic_operators(), operands("right"), positions_for(&[Tag::Int]));
    in_plain_function(pieces, |(left, operator, right, position)| {
        let (left, operator, right) = (operand(left), cursor(operator), operand(right));
        Body::new(position.around([&operand(quote!(#left #operator #right))]))
    })
}
