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
    /// When the budget ends, and how much of it confirming may take from reducing.
    end_of_budget: Option<(Instant, Duration)>,
    pub(crate) confirming: Option<Instant>,
}

impl StageDeadlines {
    pub(crate) fn new(start: Instant, budget: Option<Duration>) -> StageDeadlines {
        let Some(budget) = budget else { return StageDeadlines::default() };
        let grace = (budget / 10).max(LEAST_GRACE);
        let after = |extra| start.checked_add(budget)?.checked_add(extra);
        StageDeadlines {
            search: after(grace / 4),
            end_of_budget: after(Duration::ZERO).map(|end| (end, budget / 5)),
            confirming: after(grace),
        }
    }

    /// For shrinking and reducing. They end early enough to leave `reserve` for confirming: inside the
    /// budget, or in the grace too where builds are so slow that nothing would be reduced otherwise.
    pub(crate) fn reducing(&self, reserve: Duration) -> Option<Instant> {
        let before = |end: Instant, time| end.checked_sub(time).unwrap_or_else(Instant::now);
        let (end, most) = self.end_of_budget?;
        Some(before(end, reserve.min(most)).min(before(self.confirming?, reserve)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reducing_leaves_time_to_confirm_inside_the_budget() {
        let (start, seconds) = (Instant::now(), Duration::from_secs);
        let end = |budget, reserve| {
            let deadlines = StageDeadlines::new(start, Some(seconds(budget)));
            (deadlines.reducing(seconds(reserve)).unwrap() - start).as_secs()
        };
        assert_eq!([end(1200, 0), end(1200, 100), end(60, 25), end(60, 40)], [1200, 1100, 48, 40]);
        assert_eq!(StageDeadlines::new(start, None).reducing(seconds(1)), None);
    }
}
