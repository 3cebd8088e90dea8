//! An engine disagrees with the run's first engine, on applying or on the normalised result.
//!
//! ```text
//! reference: *s.f() + 1    rust-analyzer: s.f() + 1
//! ```

use astgen_core::{Batch, Engine, Failure, Fault, Oracle, Outcome, Refactoring, Trial, Verdict};

use crate::wording::first_difference;

pub(crate) struct Differential;

impl Oracle for Differential {
    fn name(&self) -> &str {
        "differential"
    }

    fn can_judge(&self, _: &dyn Refactoring, trial: &Trial<'_>) -> bool {
        trial.peer.is_some()
    }

    fn judge(&self, batch: &Batch<'_>, _: &mut dyn Engine) -> Result<Vec<Option<Failure>>, Fault> {
        Ok(batch.trials.iter().map(|trial| judge(batch, trial)).collect())
    }
}

fn judge(batch: &Batch<'_>, trial: &Trial<'_>) -> Option<Failure> {
    let (peer, theirs) = trial.peer?;
    let differs = |detail: String| Failure::new(Verdict::EnginesDiffer, detail);
    match (trial.outcome.program(), theirs.program()) {
        (None, None) => None,
        _ if matches!(theirs.result(), Outcome::Unsupported(_)) => None,
        (Some(_), None) => Some(differs(format!("applied, and {peer} did not"))),
        (None, Some(_)) => Some(differs(format!("did not apply, and {peer} did"))),
        (Some(ours), Some(theirs)) if ours == theirs => None,
        (Some(ours), Some(theirs)) => {
            let normal = |program| {
                batch.language.normalise(program, &trial.case.program).unwrap_or_default()
            };
            let [ours, theirs] = first_difference(&normal(ours), &normal(theirs))?;
            let failure = differs(format!("wrote `{ours}` where {peer} wrote `{theirs}`"));
            Some(failure.with_symptom(format!("wrote something else than {peer}")))
        }
    }
}
