//! A macro call is replaced by its expansion.
//!
//! ```text
//! macro_rules! one { () => { 1 } }  f($0one!());
//! ->  macro_rules! one { () => { 1 } }  f(1);
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, Tag, Tagged, cursor,
    expression::{expressions_of, positions_for},
    macros,
};
use quote::quote;

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit,
    programs::function_body::in_plain_function, sites::Site,
};

pub(super) fn entry() -> Entry {
    assist("inline-macro")
        .except("unstable", "std's macros expand to what only they may use", |_, failure| {
            failure.has_error_code(&["E0658"])
        })
        .with_sites(&[Site::MacroName])
        .with_sources(macro_calls())
        .with_structure(ExpectedEdit::local().keeps("macro_rules").check())
}

fn macro_calls() -> impl Gen<Item = Source> {
    let pieces = (
        macros::definitions(),
        expressions_of(Tag::Int).only(Tagged::is_free),
        positions_for(&[Tag::Int]),
    );
    in_plain_function(pieces, |(definition, value, position)| {
        let ((rules, arguments), name) =
            (definition.around([&value]), cursor(quote!(subject_macro)));
        Body::new(position.around([&quote!(#name!(#arguments))])).with_items(quote!(
            macro_rules! subject_macro { #rules }
        ))
    })
}
