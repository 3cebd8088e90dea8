//! One name of a grouped import gets an import of its own.
//!
//! ```text
//! use std::cmp::{max, $0min};    ->  use std::cmp::{max}; use std::cmp::min;
//! ```

use astgen_core::Gen;
use astgen_rust::{Source, cursor};
use quote::quote;

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit, inverses::at_word,
    programs::imports::two_imports,
};

pub(super) fn entry() -> Entry {
    assist("unmerge-imports")
        .with_sources(grouped_imports())
        .with_structure(ExpectedEdit::global().more("use").check())
        .with_inverse(at_word("merge-imports", &["shelf"]))
}

fn grouped_imports() -> impl Gen<Item = Source> {
    two_imports(|prefix, root, first, second| {
        let second = cursor(second);
        quote!(#prefix use #root::{#first, #second};)
    })
}
