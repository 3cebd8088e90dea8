//! When each stage of a run is cut off. The schedule aims to end a run with its budget; these times
//! bound it when a program, a build or an engine takes longer than expected.

use std::time::{Duration, Instant};

/// A run ends at the latest this share of its budget late, or this long if that is more.
const GRACE: (u32, Duration) = (10, Duration::from_secs(20));

/// Each is `None` without a budget.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cutoffs {
    /// For all that comes before triage. It leaves a last batch some time to finish.
    pub(crate) search: Option<Instant>,
    end_of_budget: Option<Instant>,
    pub(crate) confirming: Option<Instant>,
}

impl Cutoffs {
    pub(crate) fn new(start: Instant, budget: Option<Duration>) -> Cutoffs {
        let Some(budget) = budget else { return Cutoffs::default() };
        let grace = (budget / GRACE.0).max(GRACE.1);
        let after = |extra| start.checked_add(budget)?.checked_add(extra);
        Cutoffs {
            search: after(grace / 4),
            end_of_budget: after(Duration::ZERO),
            confirming: after(grace),
        }
    }

    /// For shrinking and reducing, which give way so that confirming has `reserve`.
    pub(crate) fn reducing(&self, reserve: Duration) -> Option<Instant> {
        let latest = self.confirming?.checked_sub(reserve).unwrap_or_else(Instant::now);
        self.end_of_budget.map(|end| end.min(latest))
    }
}
