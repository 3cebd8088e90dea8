//! A struct gets a constructor that takes a value for each field.
//!
//! ```text
//! struct $0S { x: u8 }
//! ->  struct S { x: u8 }  impl S { fn new(x: u8) -> Self { Self { x } } }
//! ```

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit, programs::accessors::structs,
};

pub(super) fn entry() -> Entry {
    assist("generate-new")
        .with_sources(structs(true))
        .with_structure(ExpectedEdit::global().more("fn").keeps("struct").check())
}
