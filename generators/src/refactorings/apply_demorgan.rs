//! `||` becomes `&&`, or the reverse, by De Morgan's laws.
//!
//! ```text
//! f(a $0|| b);    ->  f(!(!a && !b));
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, Tag, cursor,
    expression::{conditions, logical_operators, positions_for},
    operand,
};
use quote::quote;

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit,
    programs::function_body::in_plain_function,
};

pub(super) fn entry() -> Entry {
    assist("apply-demorgan")
        .with_sources(logic())
        .with_structure(ExpectedEdit::local().keeps("let").check())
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
