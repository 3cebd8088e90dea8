//! The inverse refactoring does not bring back the input, up to layout, redundant brackets and
//! fresh names.
//!
//! ```text
//! a + b    ->  renamed to c + b    ->  renamed back to a + a
//! ```

use astgen_core::{
    Batch, Engine, Failure, Fault, Inverse, Oracle, Outcome, Program, Refactoring, Step, Trial,
    Verdict,
};
use itertools::{Itertools, izip};

use crate::{callback::call, wording::first_difference};

pub(crate) struct RoundTrip;

impl Oracle for RoundTrip {
    fn name(&self) -> &str {
        "inverse"
    }

    fn can_judge(&self, refactoring: &dyn Refactoring, trial: &Trial<'_>) -> bool {
        // If the inverse panics, `judge` reports that.
        trial.after().is_some_and(|after| inverse(refactoring, trial, after) != Ok(None))
    }

    fn judge(
        &self,
        batch: &Batch<'_>,
        engine: &mut dyn Engine,
    ) -> Result<Vec<Option<Failure>>, Fault> {
        // Skip a result that does not build: an engine may do anything on such input.
        let inverses: Vec<_> = izip!(batch.trials, batch.built()?)
            .map(|(trial, after)| {
                let found = after.map_or(Ok(None), |it| inverse(batch.refactoring, trial, it));
                found.map(|inverse| after.zip(inverse))
            })
            .try_collect()?;
        let requests = inverses.iter().flatten().filter_map(|(after, inverse)| match inverse {
            Inverse::Ask(request) => Some((*after, request)),
            _ => None,
        });
        let mut outcomes = engine.refactor_batch(&requests.collect_vec())?.into_iter();

        let judged = izip!(batch.trials, inverses).map(|(trial, inverse)| {
            let original = &trial.case.program;
            match inverse? {
                (after, Inverse::Ask(request)) => {
                    let outcome = outcomes.next()?;
                    let failure = match outcome.result() {
                        Outcome::Applied { program, .. } => compare(batch, original, program)?,
                        Outcome::Crashed { .. } | Outcome::Hung | Outcome::BadEdit(_) => {
                            Failure::new(Verdict::InverseDiffers, "the inverse gave no usable edit")
                        }
                        _ => return None,
                    };
                    Some(failure.suspecting(Step::new(after.clone(), request, outcome)))
                }
                (_, Inverse::Undone(program)) => compare(batch, original, &program),
                _ => None,
            }
        });
        Ok(judged.collect())
    }
}

fn inverse(
    refactoring: &dyn Refactoring,
    trial: &Trial<'_>,
    after: &Program,
) -> Result<Option<Inverse>, Fault> {
    call("inverse", trial.case, || refactoring.inverse(trial.case, after))
}

fn compare(batch: &Batch<'_>, original: &Program, restored: &Program) -> Option<Failure> {
    if original == restored {
        return None;
    }
    let expected = batch.language.normalise(original, original)?;
    let detail = match batch.language.normalise(restored, original) {
        Some(actual) => {
            let [was, is] = first_difference(&expected, &actual)?;
            format!("`{was}` came back as `{is}`")
        }
        None => "what came back does not parse".to_owned(),
    };
    Some(Failure::new(Verdict::InverseDiffers, detail).with_symptom("the input does not come back"))
}
