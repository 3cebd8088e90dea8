//! The engine goes ahead silently where the case says that it must refuse or warn, or refuses
//! where the case says that it is safe.
//!
//! ```text
//! struct S { $0a: u8, b: u8 }, new name `b`, applied    ->  should-refuse
//! ```

use astgen_core::{
    Batch, Engine, Expectation, Failure, Fault, Oracle, Outcome, Refactoring, Trial, Verdict,
};

use crate::wording::generalise;

pub(crate) struct WarningStatus;

impl Oracle for WarningStatus {
    fn name(&self) -> &str {
        "warning-status"
    }

    fn can_judge(&self, _: &dyn Refactoring, trial: &Trial<'_>) -> bool {
        matches!(trial.case.expectation, Expectation::Apply | Expectation::Refuse(_))
    }

    fn judge(&self, batch: &Batch<'_>, _: &mut dyn Engine) -> Result<Vec<Option<Failure>>, Fault> {
        Ok(batch.trials.iter().map(judge).collect())
    }
}

fn judge(trial: &Trial<'_>) -> Option<Failure> {
    let (verdict, detail) = match (&trial.case.expectation, trial.outcome.result()) {
        (Expectation::Refuse(reason), Outcome::Applied { .. })
            if trial.outcome.warning().is_none() =>
        {
            let failure = Failure::new(
                Verdict::ShouldRefuse,
                format!("applied without a warning, but {reason}"),
            );
            return Some(failure.with_symptom("applied without a warning"));
        }
        (Expectation::Apply, Outcome::NotOffered) => {
            (Verdict::ShouldApply, "not offered where it is safe".to_owned())
        }
        (Expectation::Apply, Outcome::Refused(reason)) => {
            (Verdict::ShouldApply, format!("refused where it is safe: {reason}"))
        }
        _ => return None,
    };
    Some(Failure::new(verdict, &detail).with_symptom(generalise(&detail)))
}
