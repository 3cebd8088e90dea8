//! Loops, and the bodies that go in them.

use astgen_core::Gen;
use astgen_rust::{
    Body, Piece, Source, Stmts, Tag, Tagged, cursor,
    iteration::{iterables, labels, loop_bodies},
    operand, remarks,
    statement::enclosures,
};
use proc_macro2::TokenStream;
use quote::quote;

use crate::programs::function_body::in_plain_function;

/// Every body, under a label where it needs one.
pub(crate) fn labelled_bodies() -> impl Gen<Item = (Piece<Stmts, 2>, Piece<TokenStream, 0>)> {
    loop_bodies()
        .dependent(|body| labels().only(|label| label.is(Tag::Name) || !body.is(Tag::Name)))
}

/// A `for` loop, with the cursor on the keyword.
pub(crate) fn for_loops() -> impl Gen<Item = Source> {
    in_plain_function(
        (iterables(), labelled_bodies(), enclosures(), remarks()),
        |(iterable, (body, label), enclosure, remark)| {
            let (iterable, pattern, item) = iterable.get();
            let (keyword, body) = (cursor(quote!(for)), body.around([&operand(item), &remark]));
            Body::new(
                enclosure
                    .around([&quote!(#remark #label #keyword #pattern in #iterable { #body })]),
            )
        },
    )
}
