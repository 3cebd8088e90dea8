//! What a quick fix leaves to the user.
//!
//! ```text
//! show($0if c { a } else { b }$0)    ->  show(if c { &a } else { b })
//! ```

use astgen_core::{Expectation, Failure, Program, Trial, Verdict};
use astgen_rust::syntax::words;
use itertools::Itertools;

use super::printing::mask_names;

const OF_BORROWS: &[&str] =
    &["E0381", "E0382", "E0499", "E0502", "E0505", "E0507", "E0515", "E0596", "E0597", "E0716"];

/// The error is at a `$0` or a `_` that the fix wrote.
pub(crate) fn leaves_gap(trial: &Trial<'_>, failure: &Failure) -> bool {
    let Some((after, error)) = trial.after().zip(failure.compile_error()) else { return false };
    let has_stop = |it: &Program| it.files().any(|(_, text)| text.contains("$0"));
    let at_error =
        || after.file(&error.place.as_ref()?.file)?.get(error.place.as_ref()?.bytes.clone()?);
    error.rendered.contains("$0") && has_stop(after) && !has_stop(&trial.case.program)
        || trial.case.request.refactoring == "typed-hole" && at_error() == Some("_")
}

/// A new field's type is what its one use suggests, and a new call has no arguments yet.
pub(crate) fn guesses(trial: &Trial<'_>, failure: &Failure) -> bool {
    match trial.case.request.refactoring.as_str() {
        "create-field"
        | "add-field-to-record-struct"
        | "add-variant-to-union"
        | "convert-unit-struct-to-record-struct" => {
            failure.has_error_code(&["E0106", "E0121", "E0204", "E0277", "E0308", "E0740"])
        }
        "expected-field-found-method-call-fix" => failure.has_error_code(&["E0061"]),
        _ => false,
    }
}

/// Not where the program is known to be sound once its fault is undone.
pub(crate) fn breaks_a_borrow(trial: &Trial<'_>, failure: &Failure) -> bool {
    let is_undone = matches!(trial.case.expectation, Expectation::Build(_));
    failure.has_error_code(OF_BORROWS) && (!is_undone || selects_branches(trial))
}

pub(crate) fn mends_one_branch(trial: &Trial<'_>, failure: &Failure) -> bool {
    failure.has_error_code(&["E0308"]) && selects_branches(trial)
}

/// Whether the target has branches, and the result leaves its start as it was.
fn selects_branches(trial: &Trial<'_>) -> bool {
    let target = &trial.case.request.target;
    let test = || {
        let (old, new) =
            (trial.case.program.file(&target.file)?, trial.after()?.file(&target.file)?);
        let selected = old.get(target.range.clone())?;
        let keyword = words(selected).find(|it| ["if", "match"].contains(it))?;
        Some(new.starts_with(&old[..target.range.start + selected.find(keyword)? + keyword.len()]))
    };
    test() == Some(true)
}

pub(crate) fn links_broken_file(trial: &Trial<'_>, failure: &Failure) -> bool {
    let request = &trial.case.request;
    let place = failure.compile_error().and_then(|it| it.place.as_ref());
    request.refactoring.ends_with("-mod-declaration")
        && place.is_some_and(|it| it.file == request.target.file)
}

/// The outputs differ only in the words that the edit took out and those that it wrote.
pub(crate) fn prints_other_case(trial: &Trial<'_>, failure: &Failure) -> bool {
    let Some((after, [was, is])) = trial.after().zip(failure.runs.as_deref()) else { return false };
    let [old, new] =
        [&trial.case.program, after].map(|it| it.files().flat_map(|it| words(it.1)).counts());
    let changed = old
        .keys()
        .chain(new.keys())
        .copied()
        .filter(|it| !it.is_empty() && old.get(it) != new.get(it))
        .collect_vec();
    failure.verdict == Verdict::BehaviourChanged
        && was.ending == is.ending
        && mask_names(&was.output, &changed) == mask_names(&is.output, &changed)
}
