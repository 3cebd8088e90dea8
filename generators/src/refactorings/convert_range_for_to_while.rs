//! A `for` loop over a range becomes a `while` loop with a counter.
//!
//! ```text
//! $0for i in 0..n { f(i); }    ->  let mut i = 0; while i < n { f(i); i += 1; }
//! ```

use astgen_core::Gen;
use astgen_rust::{Body, Source, cursor, iteration::ranges, remarks, statement::enclosures};
use quote::quote;

use crate::{
    assist::assist,
    entry::Entry,
    expected_edit::ExpectedEdit,
    programs::{function_body::in_plain_function, loops::labelled_bodies},
};

pub(super) fn entry() -> Entry {
    assist("convert-range-for-to-while")
        .with_sources(range_loops())
        .with_structure(ExpectedEdit::local().fewer("for").check())
}

fn range_loops() -> impl Gen<Item = Source> {
    in_plain_function(
        (ranges(), labelled_bodies(), enclosures(), remarks()),
        |(range, (body, label), enclosure, remark)| {
            let (keyword, body) = (cursor(quote!(for)), body.around([&quote!(step), &remark]));
            Body::new(enclosure.around([&quote!(#remark #label #keyword step in #range { #body })]))
        },
    )
}
