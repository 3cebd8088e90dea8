//! The default members of a trait are copied into an impl of it.
//!
//! ```text
//! trait T { fn h() {} }  $0impl T for U {}
//! ->  trait T { fn h() {} }  impl T for U { fn h() {} }
//! ```

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit, programs::members::trait_impls,
};

pub(super) fn entry() -> Entry {
    assist("add-impl-default-members")
        .with_sources(trait_impls(false))
        .with_structure(ExpectedEdit::local().keeps("trait").check())
}
