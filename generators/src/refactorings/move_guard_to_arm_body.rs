//! The guard of an arm becomes an `if` in its body.
//!
//! ```text
//! match o { Some(x) $0if x > 1 => g(), _ => {} }
//! ->  match o { Some(x) => if x > 1 { g() }, _ => {} }
//! ```

use astgen_core::{Failure, Promise, Trial};
use syn::Pat;

use crate::{
    assist::assist,
    entry::Entry,
    exemptions::{
        Controls,
        branches::{GUARD_REASON, falls_through, last_condition_in_body},
    },
    expected_edit::ExpectedEdit,
    inverses::at_word,
    programs::matches::guarded_arms,
    syntax_index::range,
};

pub(super) fn entry() -> Entry {
    assist("move-guard-to-arm-body")
        .promising(Promise::Compiles, GUARD_REASON, guard_falls_through)
        .with_sources(guarded_arms(true))
        .with_structure(ExpectedEdit::local().keeps("match").check())
        .with_inverse(at_word("move-arm-cond-to-match-guard", &["if"]))
}

fn guard_falls_through(trial: &Trial<'_>, _: &Failure) -> Controls {
    falls_through(trial, |arm| match &arm.pat {
        Pat::Guard(guarded) => Some(range(&guarded.guard)),
        _ => last_condition_in_body(arm),
    })
}
