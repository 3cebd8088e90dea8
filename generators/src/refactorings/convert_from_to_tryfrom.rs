//! An impl of `From` becomes an impl of `TryFrom`.
//!
//! ```text
//! impl $0From<u8> for U { fn from(_: u8) -> Self { U } }
//! ->  impl TryFrom<u8> for U {
//!         type Error = ();
//!         fn try_from(_: u8) -> Result<Self, Self::Error> { Ok(U) }
//!     }
//! ```

use astgen_core::{Failure, Promise, Trial};

use crate::{
    assist::assist,
    entry::Entry,
    exemptions::{Controls, rustc_report::mentions_conversion, types::changes_types},
};

pub(super) fn entry() -> Entry {
    assist("convert-from-to-tryfrom").promising(
        Promise::Parses,
        "it changes a trait and leaves the callers to the user",
        leaves_conversions,
    )
}

/// Like [`changes_types`], but a compile error counts only if it is about `From` or `Into`.
fn leaves_conversions(trial: &Trial<'_>, failure: &Failure) -> Controls {
    changes_types(trial, failure)
        .filter(|_| failure.compile_error().is_none_or(mentions_conversion))
}
