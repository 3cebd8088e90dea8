//! A type gets an empty `derive` attribute for the user to fill in.
//!
//! ```text
//! struct $0S;    ->  #[derive()] struct S;
//! ```

use astgen_core::{Failure, Trial, Verdict};

use crate::{assist::assist_with_no_op, entry::Entry, exemptions::edit::source};

pub(super) fn entry() -> Entry {
    assist_with_no_op("generate-derive", has_derive)
}

/// Where there is a `derive` already, the assist only moves the cursor into it.
fn has_derive(trial: &Trial<'_>, failure: &Failure) -> bool {
    failure.verdict == Verdict::EmptyEdit && source(trial.case).contains("derive")
}
