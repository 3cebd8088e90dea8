//! A struct gets an impl of a trait that passes each call on to one of its fields.
//!
//! ```text
//! trait T { fn h(&self); }  impl T for U { fn h(&self) {} }  struct S { $0u: U }
//! ->  trait T { fn h(&self); }
//!     impl T for U { fn h(&self) {} }
//!     struct S { u: U }
//!     impl T for S { fn h(&self) { <U as T>::h(&self.u) } }
//! ```

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit, programs::members::trait_impls,
    sites::Site,
};

pub(super) fn entry() -> Entry {
    assist("generate-delegate-trait")
        .with_sites(&[Site::Field])
        .with_sources(trait_impls(true))
        .with_structure(ExpectedEdit::local().more("impl").check())
}
