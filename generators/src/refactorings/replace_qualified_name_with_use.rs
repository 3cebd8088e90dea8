//! A qualified path is shortened, and an import is added for it.
//!
//! ```text
//! f(std::cmp::$0max(1, 2));    ->  use std::cmp::max;  f(max(1, 2));
//! ```

use astgen_core::{Gen, choices};
use astgen_rust::{
    Body, Source, Tag, cursor,
    expression::positions_for,
    module::{import_roots, import_trees},
};
use quote::quote;

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit,
    programs::function_body::in_plain_function,
};

pub(super) fn entry() -> Entry {
    assist("replace-qualified-name-with-use")
        .with_sources(qualified_names())
        .with_structure(ExpectedEdit::global().keeps("fn").check())
}

/// A qualified call, beside an import that may be in its way.
fn qualified_names() -> impl Gen<Item = Source> {
    let names = choices("imported", [("other-name", "two"), ("same-name", "one")]);
    in_plain_function(
        (import_trees(), names, import_roots(), positions_for(&[Tag::Int])),
        |(tree, name, root, position)| {
            let (tree, imported) = tree.around([&quote::format_ident!("{name}"), &quote!(near)]);
            let name = cursor(quote!(one));
            let call = position.around([&quote!(#root::inner::#name())]);
            Body::new(quote!(#call observe(&(#imported));)).with_items(quote!(use shelf::#tree;))
        },
    )
}
