//! Redundant brackets around an expression are removed.
//!
//! ```text
//! f($0(n) + 1);    ->  f(n + 1);
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, Tag, Tagged, cursor,
    expression::{expressions, placed, positions},
};
use quote::quote;

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit,
    programs::function_body::in_plain_function,
};

pub(super) fn entry() -> Entry {
    assist("remove-parentheses")
        .with_sources(brackets())
        .with_structure(ExpectedEdit::local().fewer("(").check())
}

fn brackets() -> impl Gen<Item = Source> {
    let values =
        expressions().only(|value| value.is_free() || value.is(Tag::Exit) || value.is(Tag::Loop));
    in_plain_function(placed(positions(), values), |(position, value)| {
        Body::new(position.around([&cursor(quote!((#value)))]))
    })
}
