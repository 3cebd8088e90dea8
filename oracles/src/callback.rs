//! Calls the parts of a refactoring that a user may have written.

use astgen_core::{Case, Fault, catch_crash};

/// Runs `work`, which is the `part` of a refactoring, on `case`. A panic becomes a fault that names
/// the case.
pub(crate) fn call<T>(part: &str, case: &Case, work: impl FnOnce() -> T) -> Result<T, Fault> {
    catch_crash(work).map_err(|crash| {
        let subject = format!("the {part} of `{}`", case.request.refactoring);
        // A case that was reduced or read from a file has no choices.
        Fault::Oracle(if case.choices.iter().next().is_some() {
            format!("{subject} panics on the case `{}`: {crash}", case.choices.id())
        } else {
            let text = case.program.file(&case.request.target.file).unwrap_or_default();
            format!("{subject} panics: {crash}\nThe input is:\n{text}")
        })
    })
}
