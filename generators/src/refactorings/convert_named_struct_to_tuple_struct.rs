//! The named fields of a struct or a variant become numbered ones.
//!
//! ```text
//! struct $0S { x: u32 }  f(S { x: 1 }.x);    ->  struct S(u32);  f(S(1).0);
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
    assist("convert-named-struct-to-tuple-struct")
        .except("debug", DEBUG_REASON, prints_with_debug)
        .with_sites(&[Site::TypeDefinition])
        .lending_sites_to("convert-named-struct")
        .with_sources(records(&[Tag::Named], &[true, false]))
        .with_structure(keeping_field_values(ExpectedEdit::global().keeps("struct").fewer(":")))
}
