//! When a contract's reasons hold: what the user asked for, and what upstream intends.
//!
//! A reason must explain the failure, and not merely be present in the program. So where it can,
//! each function here gives controls: the case with the excuse taken away, whose failure must be gone.

mod branches;
mod deletion;
mod edit;
mod effects;
mod locals;
mod moves;
mod no_op;
mod placeholders;
mod printing;
mod signatures;
mod values;

use astgen_core::{Control, Failure, Promise, Trial, Verdict};

pub(crate) use branches::{drops_branches, falls_through, leaves_later_uses, unwraps_binding};
use deletion::keeps_code;
pub(crate) use effects::{drops_argument, hoists_effect, moves_argument, moves_initialiser};
pub(crate) use moves::only_moves;
pub(crate) use no_op::has_nothing_to_do;
pub(crate) use placeholders::{leaves_error_type, leaves_placeholder, leaves_stub};
pub(crate) use printing::{blank, prints_name, prints_with_debug};
pub(crate) use signatures::{breaks_main, has_callers, has_other_results};
pub(crate) use values::{
    flips_float_comparison, goes_on_after_panic, prints_position, reorders_drops,
};

/// `None` if a reason does not hold, and otherwise the experiments that it has to pass.
pub(crate) type Controls = Option<Vec<Control>>;

/// Errors of names that do not resolve, which no change of a type or of an order explains.
const NAME_ERRORS: &[&str] =
    &["E0405", "E0412", "E0422", "E0423", "E0425", "E0432", "E0433", "E0531", "E0532", "E0603"];

/// Two correct results may differ in form.
pub(crate) fn differs_in_form(_: &Trial<'_>, failure: &Failure) -> bool {
    failure.verdict == Verdict::InverseDiffers
}

/// For a refactoring whose user decides all that it means.
pub(crate) fn always(_: &Trial<'_>, _: &Failure) -> Controls {
    Some(Vec::new())
}

pub(crate) fn deletes_nothing(trial: &Trial<'_>, _: &Failure) -> Controls {
    keeps_code(trial).then(Vec::new)
}

/// Nothing was deleted, and the result does something else or its types no longer fit.
pub(crate) fn changes_types(trial: &Trial<'_>, failure: &Failure) -> Controls {
    let is_name_error = NAME_ERRORS.iter().any(|code| failure.detail.starts_with(code));
    (!is_name_error && failure.breaks > Promise::Parses && keeps_code(trial)).then(Vec::new)
}

/// Like [`changes_types`], where the compiler's report names the `Option` that the value now is.
pub(crate) fn gives_option(trial: &Trial<'_>, failure: &Failure) -> Controls {
    changes_types(trial, failure).filter(|_| reports(failure, &["Option<"]))
}

/// Like [`changes_types`], where the compiler's report is about a use of `From` or `Into`.
pub(crate) fn leaves_conversions(trial: &Trial<'_>, failure: &Failure) -> Controls {
    let uses = ["::from(", ".into()", " From<", "`From<", " Into<", "`Into<"];
    changes_types(trial, failure).filter(|_| reports(failure, &uses))
}

/// Whether `failure`, if it is the compiler's, has one of `texts` in its report.
fn reports(failure: &Failure, texts: &[&str]) -> bool {
    failure.verdict != Verdict::DoesNotCompile
        || texts.iter().any(|it| failure.evidence.contains(it))
}
