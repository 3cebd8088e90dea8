//! The body of a function takes the place of every call, and the function is removed.
//!
//! ```text
//! fn $0next(x: u32) -> u32 { x + 1 }  f(next(n));    ->  f(n + 1);
//! ```

use crate::{
    assist::assist,
    entry::Entry,
    exemptions::effects::{ARGUMENT_REASON, moves_argument},
    expected_edit::ExpectedEdit,
    programs::calls::calls,
    sites::Site,
};

pub(super) fn entry() -> Entry {
    assist("inline-into-callers")
        .in_family("inline-call")
        .except_if_explained("effect", ARGUMENT_REASON, moves_argument)
        .with_sites(&[Site::Function, Site::Method])
        .with_sources(calls(true))
        .with_structure(ExpectedEdit::global().removing().check())
}
