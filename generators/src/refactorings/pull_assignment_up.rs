//! An assignment in every branch becomes one assignment of the whole.
//!
//! ```text
//! if a { $0m = 1; } else { m = 2; }    ->  m = if a { 1 } else { 2 };
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, Tag, cursor,
    expression::{conditions, expressions_of},
    operand, remarks,
};
use quote::quote;

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit,
    programs::function_body::in_any_function,
};

pub(super) fn entry() -> Entry {
    assist("pull-assignment-up")
        .with_sources(branches())
        .with_structure(ExpectedEdit::local().keeps("if").merging().check())
}

fn branches() -> impl Gen<Item = Source> {
    let places = expressions_of(Tag::Place).named("place");
    let pieces = (places, conditions(), expressions_of(Tag::Int), remarks());
    in_any_function(pieces, |(place, condition, value, remark)| {
        let (marked, condition) = (cursor(place), operand(condition));
        Body::new(quote! {
            if #condition { #remark observe(&n); #marked = #value; } else { #place = 9; }
        })
    })
}
