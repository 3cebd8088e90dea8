//! A call of `for_each` becomes a `for` loop.
//!
//! ```text
//! v.iter().$0for_each(|x| { f(x); });    ->  for x in v.iter() { f(x); }
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, Tag, Tagged, cursor,
    iteration::{iterables, loop_bodies},
    operand,
    pattern::unambiguous,
    remarks,
    statement::enclosures,
};
use quote::quote;

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit, inverses::at_word,
    programs::function_body::in_plain_function,
};

pub(super) fn entry() -> Entry {
    assist("convert-iter-for-each-to-for")
        .with_sources(for_each_calls())
        .with_structure(ExpectedEdit::local().more("for").fewer("for_each").check())
        .with_inverse(at_word("convert-for-loop-with-for-each", &["for"]))
}

fn for_each_calls() -> impl Gen<Item = Source> {
    let bodies = loop_bodies()
        .only(|body| !body.is(Tag::Try) && !body.is(Tag::Name) && !body.is(Tag::Jumps));
    in_plain_function(
        (iterables(), bodies, enclosures(), remarks()),
        |(iterable, body, enclosure, remark)| {
            let (iterable, pattern, item) = iterable.get();
            let (iterable, method, body) = (
                operand(iterable),
                cursor(quote!(for_each)),
                body.around([&operand(item), &remark]),
            );
            let pattern = unambiguous(&pattern);
            Body::new(
                enclosure.around([
                    &quote!(#remark #iterable.into_iter().#method(|#pattern| { #body });),
                ]),
            )
        },
    )
}
