//! The selected imports that nothing uses are removed.
//!
//! ```text
//! $0use std::cmp::{max, min};$0  f(max(1, 2));    ->  use std::cmp::max;  f(max(1, 2));
//! ```

use astgen_core::Gen;
use astgen_rust::{Source, select};
use quote::quote;

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit, programs::imports::two_imports,
};

pub(super) fn entry() -> Entry {
    assist("remove-unused-imports")
        .with_sources(unused_imports())
        .with_structure(ExpectedEdit::global().removing().keeps("fn").check())
}

fn unused_imports() -> impl Gen<Item = Source> {
    two_imports(|prefix, root, first, second| {
        let import = select(quote!(use #root::{#first, #second, inner::one as unused};));
        quote!(#prefix #import)
    })
}
