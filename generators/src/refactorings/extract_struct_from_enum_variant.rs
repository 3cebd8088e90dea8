//! The fields of a variant become a struct, which the variant holds.
//!
//! ```text
//! enum E { $0A(u8, u8) }    ->  struct A(u8, u8);  enum E { A(A) }
//! ```

use astgen_rust::Tag;

use crate::{
    assist::assist,
    entry::Entry,
    exemptions::printing::{DEBUG_REASON, prints_with_debug},
    expected_edit::{ExpectedEdit, field_order::keeping_field_values},
    programs::records::records,
    sites::Site,
};

pub(super) fn entry() -> Entry {
    assist("extract-struct-from-enum-variant")
        .except("debug", DEBUG_REASON, prints_with_debug)
        .with_sites(&[Site::Variant])
        .with_sources(records(&[Tag::Named, Tag::Positional], &[false]))
        .with_structure(keeping_field_values(ExpectedEdit::global().more("struct")))
}
