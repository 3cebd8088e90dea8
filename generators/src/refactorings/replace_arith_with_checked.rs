//! An arithmetic operator becomes the method that gives `None` on overflow.
//!
//! ```text
//! f(n $0+ 1);    ->  f(n.checked_add(1));
//! ```

use astgen_core::{Failure, Promise, Trial};

use crate::{
    assist::assist,
    entry::Entry,
    exemptions::{
        Controls,
        rustc_report::mentions_option,
        types::{TYPE_REASON, changes_types},
    },
};

pub(super) fn entry() -> Entry {
    assist("replace-arith-with-checked").in_family("replace-arith").promising(
        Promise::Parses,
        TYPE_REASON,
        gives_option,
    )
}

/// Like [`changes_types`], but a compile error counts only if it mentions the new `Option`.
fn gives_option(trial: &Trial<'_>, failure: &Failure) -> Controls {
    changes_types(trial, failure).filter(|_| failure.compile_error().is_none_or(mentions_option))
}
