//! A field gets a method that reads it.
//!
//! ```text
//! struct S { $0x: u8 }    ->  struct S { x: u8 }  impl S { fn x(&self) -> u8 { self.x } }
//! ```

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit,
    programs::accessors::accessed_fields, sites::Site,
};

pub(super) fn entry() -> Entry {
    assist("generate-getter")
        .with_sites(&[Site::Field])
        .with_sources(accessed_fields())
        .with_structure(ExpectedEdit::global().more("fn").keeps("struct").check())
}
