//! Makes whole programs of a few statements, by putting them in a function that `main` calls.

use astgen_core::{Gen, Table};
use astgen_rust::{Body, Edition, Host, Source, Tag, Tagged, editions, hosts};

/// Puts the body that `build` makes of each of `pieces` in every kind of function that can hold it,
/// in every edition.
pub(crate) fn in_any_function<P: Tagged>(
    pieces: impl Gen<Item = P>,
    build: impl Fn(P) -> Body + Send + Sync,
) -> impl Gen<Item = Source> {
    in_hosts(pieces, |pieces| hosts().only(|host| host.provides(pieces)), build)
}

/// Like [`in_any_function`], but only in a free function, for a refactoring to which the kind of
/// function makes no difference.
pub(crate) fn in_plain_function<P: Tagged>(
    pieces: impl Gen<Item = P>,
    build: impl Fn(P) -> Body + Send + Sync,
) -> impl Gen<Item = Source> {
    in_hosts(pieces, |_| hosts().simplest(), build)
}

fn in_hosts<P: Tagged>(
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
