//! Two imports with a common prefix become one.
//!
//! ```text
//! use $0std::cmp::max; use std::cmp::min;    ->  use std::cmp::{max, min};
//! ```

use astgen_core::Gen;
use astgen_rust::{Source, cursor};
use quote::quote;

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit, programs::imports::two_imports,
};

pub(super) fn entry() -> Entry {
    assist("merge-imports")
        .with_sources(separate_imports())
        .with_structure(ExpectedEdit::global().fewer("use").merging().check())
}

fn separate_imports() -> impl Gen<Item = Source> {
    two_imports(|prefix, root, first, second| {
        let marked = cursor(root);
        quote!(#prefix use #marked::#first; #prefix use #root::#second;)
    })
}
