//! An arithmetic operator becomes the method that wraps around on overflow.
//!
//! ```text
//! f(n $0+ 1);    ->  f(n.wrapping_add(1));
//! ```

use crate::{
    assist::assist,
    entry::Entry,
    exemptions::values::{OVERFLOW_REASON, goes_on_after_panic},
    expected_edit::ExpectedEdit,
    programs::expressions::arithmetic,
};

pub(super) fn entry() -> Entry {
    assist("replace-arith-with-wrapping")
        .in_family("replace-arith")
        .except_if_explained("overflow", OVERFLOW_REASON, goes_on_after_panic)
        .with_sources(arithmetic())
        .with_structure(ExpectedEdit::local().more(".").check())
}
