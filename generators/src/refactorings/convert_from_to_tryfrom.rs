//! An impl of `From` becomes an impl of `TryFrom`.
//!
//! ```text
//! impl $0From<u8> for U { fn from(_: u8) -> Self { U } }
//! ->  impl TryFrom<u8> for U { type Error = (); fn try_from(_: u8) -> Result<Self, Self::Error> { Ok(U) } }
//! ```

use astgen_core::{Failure, Promise, Trial};

use crate::{
    assist::assist,
    entry::Entry,
    exemptions::{
        Controls,
        types::{changes_types, reports},
    },
};

pub(super) fn entry() -> Entry {
    assist("convert-from-to-tryfrom").promising(
        Promise::Parses,
        "it changes a trait and leaves the callers to the user",
        leaves_conversions,
    )
}

/// Like [`changes_types`], where the compiler's report is about a use of `From` or `Into`.
fn leaves_conversions(trial: &Trial<'_>, failure: &Failure) -> Controls {
    let uses = ["::from(", ".into()", " From<", "`From<", " Into<", "`Into<"];
    changes_types(trial, failure).filter(|_| reports(failure, &uses))
}
