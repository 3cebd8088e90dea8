//! Assists that change a type on purpose, and leave its uses to the user.

use astgen_core::{Failure, Promise, Trial};

use crate::exemptions::{Controls, deletion::keeps_code};

/// A reason that [`changes_types`] tests.
pub(crate) const TYPE_REASON: &str =
    "it changes the type of an expression and leaves its uses to the user";

/// Errors of names that do not resolve, which no change of a type or of an order explains.
const NAME_ERRORS: &[&str] =
    &["E0405", "E0412", "E0422", "E0423", "E0425", "E0432", "E0433", "E0531", "E0532", "E0603"];

/// Nothing was deleted, and the result does something else or its types no longer fit.
pub(crate) fn changes_types(trial: &Trial<'_>, failure: &Failure) -> Controls {
    let is_name_error = failure.has_error_code(NAME_ERRORS);
    (!is_name_error && failure.breaks > Promise::Parses && keeps_code(trial)).then(Vec::new)
}

/// The body is a future where the new signature wants a value, or the reverse.
pub(crate) fn leaves_async_body(trial: &Trial<'_>, failure: &Failure) -> Controls {
    const BODY_ERRORS: &[&str] = &["E0277", "E0308", "E0728"];
    changes_types(trial, failure).filter(|_| failure.has_error_code(BODY_ERRORS))
}
