//! One kind of loop becomes another.
//!
//! ```text
//! $0for a in b { f(a) }    ->  let mut tmp = b.into_iter(); while let Some(a) = tmp.next() { f(a) }
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Body, Piece, Source, Stmts, Tag, Tagged, cursor,
    expression::conditions,
    iteration::{iterables, labels, loop_bodies, ranges},
    operand,
    pattern::unambiguous,
    remarks,
    statement::enclosures,
};
use proc_macro2::TokenStream;
use quote::quote;

use crate::{
    Entry, assists::assist, change::Change, staging::in_plain_function, way_back::at_word,
};

pub(crate) fn entries() -> Vec<Entry> {
    let local = Change::local;
    vec![
        assist("convert-for-loop-to-while-let")
            .with_sources(for_loops())
            .with_structure(local().fewer("for").more("while").check()),
        assist("convert-for-loop-with-for-each")
            .with_sources(for_loops())
            .with_structure(local().fewer("for").more("for_each").check())
            .with_inverse(at_word("convert-iter-for-each-to-for", &["for_each"])),
        assist("convert-iter-for-each-to-for")
            .with_sources(for_each_calls())
            .with_structure(local().more("for").fewer("for_each").check())
            .with_inverse(at_word("convert-for-loop-with-for-each", &["for"])),
        assist("convert-range-for-to-while")
            .with_sources(range_loops())
            .with_structure(local().fewer("for").check()),
        assist("convert-while-to-loop")
            .with_sources(while_loops())
            .with_structure(local().fewer("while").more("loop").check()),
    ]
}

/// Every body, under a label where it needs one.
fn labelled_bodies() -> impl Gen<Item = (Piece<Stmts, 2>, Piece<TokenStream, 0>)> {
    loop_bodies()
        .dependent(|body| labels().only(|label| label.is(Tag::Name) || !body.is(Tag::Name)))
}

fn for_loops() -> impl Gen<Item = Source> {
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

fn range_loops() -> impl Gen<Item = Source> {
    in_plain_function(
        (ranges(), labelled_bodies(), enclosures(), remarks()),
        |(range, (body, label), enclosure, remark)| {
            let (keyword, body) = (cursor(quote!(for)), body.around([&quote!(step), &remark]));
            Body::new(enclosure.around([&quote!(#remark #label #keyword step in #range { #body })]))
        },
    )
}

fn while_loops() -> impl Gen<Item = Source> {
    in_plain_function(
        (conditions(), labelled_bodies(), remarks()),
        |(condition, (body, label), remark)| {
            let (keyword, condition, body) =
                (cursor(quote!(while)), operand(condition), body.around([&quote!(n), &remark]));
            Body::new(
                quote!(let mut n = n; #remark #label #keyword #condition { n += 1; if n > 3 { break; } #body }),
            )
        },
    )
}
