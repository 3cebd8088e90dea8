//! An `if` that is the whole body of an arm becomes its guard.
//!
//! ```text
//! match o { Some(x) => $0if x > 1 { g() }, _ => {} }
//! ->  match o { Some(x) if x > 1 => g(), _ => {} }
//! ```

use astgen_core::Promise;

use crate::{
    assist::assist,
    entry::Entry,
    exemptions::branches::{GUARD_REASON, falls_through, last_condition_in_body},
    expected_edit::ExpectedEdit,
    inverses::at_word,
    programs::matches::guarded_arms,
};

pub(super) fn entry() -> Entry {
    assist("move-arm-cond-to-match-guard")
        .promising(Promise::Compiles, GUARD_REASON, |trial, _| {
            falls_through(trial, last_condition_in_body)
        })
        .with_sources(guarded_arms(false))
        .with_structure(ExpectedEdit::local().keeps("match").check())
        .with_inverse(at_word("move-guard-to-arm-body", &["if"]))
}
