//! The input builds and the output does not, or a fix leaves an error that is its own.
//!
//! ```text
//! let n = 1; println!("{n}");    ->  println!("{n}");
//! ```

use astgen_core::{
    Batch, CompileError, Engine, Expectation, Failure, Fault, Oracle, Promise, Symptom, Trial,
    Verdict,
};
use itertools::izip;

use crate::wording::{generalise, unbuilt};

pub(crate) struct Compile;

impl Oracle for Compile {
    fn name(&self) -> &str {
        "compile"
    }

    fn judge(&self, batch: &Batch<'_>, _: &mut dyn Engine) -> Result<Vec<Option<Failure>>, Fault> {
        // A fix of style may be among those that are offered in a program that does not build.
        let refactoring = batch.refactoring;
        let may_be_fix = !refactoring.mended_errors().is_empty()
            || refactoring.takes_programs() && !refactoring.mends();
        let inputs =
            batch.execute(|it| it.after().filter(|_| may_be_fix).and(Some(&it.case.program)))?;
        let results = izip!(inputs, batch.execute(|trial| trial.after())?, batch.trials);
        let judged = results.map(|(input, execution, trial)| {
            let error = execution?.err()?;
            if error.is_unfinished {
                return Some(unbuilt(&error));
            }
            let failure = match input {
                Some(Err(earlier)) => of_fix(batch, trial, &earlier, error)?,
                _ => rejected(error),
            };
            let parses = batch.language.parses(trial.after()?);
            Some(if parses { failure } else { failure.breaking(Promise::Parses) })
        });
        Ok(judged.collect())
    }
}

pub(crate) fn rejected(error: CompileError) -> Failure {
    let detail = error.to_string();
    Failure::new(Verdict::DoesNotCompile, &detail)
        .with_symptom(generalise(&detail))
        .with_evidence(&error.rendered)
        .observing(Symptom::Rejection(error))
}

/// What a fix is to blame for, where the input had the `earlier` errors and the result has `error`.
fn of_fix(
    batch: &Batch<'_>,
    trial: &Trial<'_>,
    earlier: &CompileError,
    error: CompileError,
) -> Option<Failure> {
    let mended = batch.refactoring.mended_errors();
    let own = batch.language.error_of_fix(trial.case, trial.after()?, [earlier, &error], mended);
    let mut failure = match (own, &trial.case.expectation) {
        (Some(own), _) => rejected(own),
        (None, Expectation::Build(_)) => {
            let mut failure = rejected(error);
            failure.rests_on_expectation = true;
            failure
        }
        (None, _) => return None,
    };
    // Reducing keeps the symptom, so this stops it from cutting what the rest of the input needs.
    if !earlier.all().all(|it| it.has_code(mended)) {
        failure.symptom += ", in an input with other errors";
    }
    Some(failure)
}
