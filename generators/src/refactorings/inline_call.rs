//! The body of a function takes the place of one call.
//!
//! ```text
//! fn next(x: u32) -> u32 { x + 1 }  f($0next(n));
//! ->  fn next(x: u32) -> u32 { x + 1 }  f(n + 1);
//! ```

use crate::{
    assist::assist,
    entry::Entry,
    exemptions::{
        effects::{ARGUMENT_REASON, moves_argument},
        foreign::{FOREIGN_REASON, inlines_foreign_code},
    },
    expected_edit::ExpectedEdit,
    programs::calls::calls,
    sites::Site,
};

pub(super) fn entry() -> Entry {
    assist("inline-call")
        .except_if_explained("effect", ARGUMENT_REASON, moves_argument)
        .except("foreign", FOREIGN_REASON, inlines_foreign_code)
        .with_sites(&[Site::Callee])
        .with_sources(calls(false))
        .with_structure(ExpectedEdit::global().removing().check())
}
