//! An arithmetic operator becomes the method that stops at the type's bounds on overflow.
//!
//! ```text
//! f(n $0+ 1);    ->  f(n.saturating_add(1));
//! ```

use astgen_core::Promise;

use crate::{
    assist::assist,
    entry::Entry,
    exemptions::values::{OVERFLOW_REASON, goes_on_after_panic},
    expected_edit::ExpectedEdit,
    programs::expressions::arithmetic,
};

pub(super) fn entry() -> Entry {
    assist("replace-arith-with-saturating")
        .in_family("replace-arith")
        .promising(Promise::Compiles, OVERFLOW_REASON, goes_on_after_panic)
        .with_sources(arithmetic())
        .with_structure(ExpectedEdit::local().more(".").check())
}
