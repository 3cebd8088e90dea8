//! An assignment in every branch becomes one assignment of the whole.
//!
//! ```text
//! if a { $0b = 1; } else { b = 2; }    ->  b = if a { 1 } else { 2 };
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, Tag, cursor,
    expression::{conditions, expressions_of},
    operand, remarks,
};
use quote::quote;

use crate::{Entry, assists::assist, change::Change, staging::in_any_function};

pub(crate) fn entries() -> Vec<Entry> {
    let change = Change::local().fewer("=").keeps("if").merging();
    vec![assist("pull-assignment-up").with_sources(branches()).with_structure(change.check())]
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
