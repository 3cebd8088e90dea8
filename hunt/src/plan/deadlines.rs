//! When each stage of a run is cut off. The schedule aims to end a run with its budget; these times
//! bound it when a program, a build or an engine takes longer than expected.

use std::time::{Duration, Instant};

/// A run may overrun its budget by a tenth, or by this long if that is more.
const LEAST_GRACE: Duration = Duration::from_secs(20);

/// Each is `None` without a budget.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StageDeadlines {
    /// For all that comes before triage. It leaves a last batch some time to finish.
    pub(crate) search: Option<Instant>,
    end_of_budget: Option<Instant>,
    pub(crate) confirming: Option<Instant>,
}

impl StageDeadlines {
    pub(crate) fn new(start: Instant, budget: Option<Duration>) -> StageDeadlines {
        let Some(budget) = budget else { return StageDeadlines::default() };
        let grace = (budget / 10).max(LEAST_GRACE);
        let after = |extra| start.checked_add(budget)?.checked_add(extra);
        StageDeadlines {
            search: after(grace / 4),
            end_of_budget: after(Duration::ZERO),
            confirming: after(grace),
        }
    }

    /// For shrinking and reducing. They end early enough to leave `reserve` for confirming.
    pub(crate) fn reducing(&self, reserve: Duration) -> Option<Instant> {
        let latest = self.confirming?.checked_sub(reserve).unwrap_or_else(Instant::now);
        self.end_of_budget.map(|end| end.min(latest))
    }
}
