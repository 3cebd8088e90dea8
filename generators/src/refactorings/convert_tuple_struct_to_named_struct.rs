//! The numbered fields of a struct or a variant get names.
//!
//! ```text
//! struct $0S(u32);  f(S(1).0);    ->  struct S { field1: u32 }  f(S { field1: 1 }.field1);
//! ```

use astgen_rust::Tag;

use crate::{
    assist::assist,
    entry::Entry,
    exemptions::printing::{DEBUG_REASON, prints_with_debug},
    expected_edit::{ExpectedEdit, field_order::keeping_field_values},
    inverses::in_place,
    programs::records::records,
    sites::Site,
};

pub(super) fn entry() -> Entry {
    assist("convert-tuple-struct-to-named-struct")
        .except("debug", DEBUG_REASON, prints_with_debug)
        .with_sites(&[Site::TypeDefinition])
        .lending_sites_to("convert-tuple-struct")
        .with_sources(records(&[Tag::Positional], &[true, false]))
        .with_structure(keeping_field_values(ExpectedEdit::global().keeps("struct").more(":")))
        .with_inverse(in_place("convert-named-struct-to-tuple-struct"))
}
