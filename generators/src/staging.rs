//! From pieces to whole programs.

use astgen_core::{Gen, Table, choices};
use astgen_rust::{Body, Edition, Host, Source, Tag, Tagged, cursor, editions, hosts};
use proc_macro2::TokenStream;

/// Puts the body that `build` makes of each of `pieces` in every kind of function that can hold it,
/// in every edition.
pub(crate) fn in_any_function<P: Tagged>(
    pieces: impl Gen<Item = P>,
    build: impl Fn(P) -> Body + Send + Sync,
) -> impl Gen<Item = Source> {
    stage(pieces, |pieces| hosts().only(|host| host.provides(pieces)), build)
}

/// The same in a plain function only, for a refactoring of the items around it.
pub(crate) fn in_plain_function<P: Tagged>(
    pieces: impl Gen<Item = P>,
    build: impl Fn(P) -> Body + Send + Sync,
) -> impl Gen<Item = Source> {
    stage(pieces, |_| hosts().simplest(), build)
}

fn stage<P: Tagged>(
    pieces: impl Gen<Item = P>,
    hosts: fn(&P) -> Table<Host>,
    build: impl Fn(P) -> Body + Send + Sync,
) -> impl Gen<Item = Source> {
    pieces
        .dependent(move |pieces| {
            (
                hosts(pieces),
                editions().only(|edition| *edition != Edition::E2021 || !pieces.is(Tag::Recent)),
            )
        })
        .map(move |(pieces, (host, edition))| {
            let tags = pieces.tags();
            build(pieces).source(&host, tags).in_edition(edition)
        })
}

/// The dimension `cursor`: whether it is on the declaration.
pub(crate) fn cursors() -> Table<bool> {
    choices("cursor", [("declaration", true), ("use", false)])
}

/// `name` for its declaration and for its use, with the cursor on one of them.
pub(crate) fn marked(name: TokenStream, at_declaration: bool) -> (TokenStream, TokenStream) {
    if at_declaration { (cursor(&name), name) } else { (name.clone(), cursor(name)) }
}
