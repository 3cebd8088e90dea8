//! Foresees how long triage will take, where confirming is slow.
//!
//! [`SearchResults::triage_time`] goes by signatures and by fixed times, which suit rustc. Here a
//! guess that is too low leaves findings unconfirmed, so this one counts the failures that triage will
//! take up, and times the compiler.

use std::time::{Duration, Instant};

use astgen_core::{Class, Compiler};

use super::results::SearchResults;
use crate::{error::Error, plan::PlannedRefactoring, store::FailedCase};

/// Reducing a failure costs as much as judging this many cases.
const CASES_A_REDUCTION: f64 = 45.0;
/// The input, the result, and now and then an inverse or a control.
const BUILDS_A_FINDING: f64 = 2.5;

/// How many of some failures triage would reduce.
pub(crate) type CountToReduce = fn(&[FailedCase], &[PlannedRefactoring<'_>]) -> usize;

pub(crate) struct TriageForecast {
    count: CountToReduce,
    /// How many failures there were at the last count.
    failures: usize,
    to_reduce: usize,
    /// What one build takes alone. `None` until there is a defect to time it on.
    build_time: Option<Duration>,
}

impl TriageForecast {
    pub(crate) fn new(count: CountToReduce) -> Self {
        TriageForecast { count, failures: 0, to_reduce: 0, build_time: None }
    }

    /// Takes in the `results` so far. `alone` is the compiler that confirms.
    pub(super) fn update(
        &mut self,
        results: &SearchResults,
        planned: &[PlannedRefactoring<'_>],
        alone: &dyn Compiler,
    ) -> Result<(), Error> {
        // Counting reads all failures, so do it again only once they have grown by a sixteenth.
        if results.failures.len() > self.failures + self.failures / 16 {
            self.failures = results.failures.len();
            self.to_reduce = (self.count)(&results.failures, planned);
        }
        let defect = results.failures.iter().find(|it| it.signature.class == Class::Defect);
        if let (None, Some(defect)) = (self.build_time, defect) {
            let (case, start) = (defect.case(&planned[defect.refactoring])?, Instant::now());
            alone.execute(&[&case.program])?;
            self.build_time = Some(start.elapsed());
        }
        Ok(())
    }

    /// For one job, if no two failures turn out to have one cause.
    pub(super) fn confirming_time(&self) -> Duration {
        self.build_time.unwrap_or_default().mul_f64(BUILDS_A_FINDING * self.to_reduce as f64)
    }

    /// For one job, where judging a case takes `case_time`.
    pub(super) fn triage_time(&self, case_time: Duration) -> Duration {
        case_time.mul_f64(CASES_A_REDUCTION * self.to_reduce as f64) + self.confirming_time()
    }
}
