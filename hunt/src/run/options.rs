use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use crate::{
    plan::{Plan, Shard, StageDeadlines},
    store::Baseline,
};

/// How one invocation carries out a [`Plan`]. Unlike the plan, this may differ between shards.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct RunOptions {
    /// The part of the cases to take.
    pub shard: Shard,
    /// The time to aim for, triage included. The refactorings share it evenly. A run may overrun it
    /// by a tenth, or by 20 seconds if that is more.
    pub budget: Option<Duration>,
    /// When the budget began, if that was before the run.
    pub start: Option<Instant>,
    /// How many batches are judged at once.
    pub jobs: usize,
    /// The output folder.
    pub out: PathBuf,
    /// Whether to go on with the run that the folder holds.
    pub resume: bool,
    /// Whether to leave reproducers as they were generated.
    pub no_reduce: bool,
    /// The defects that are known already.
    pub baseline: Option<Baseline>,
}

impl RunOptions {
    /// When whatever prepares the run, such as a project's first test run, has to be cut off.
    pub fn first_deadline(&self) -> Option<Instant> {
        StageDeadlines::new(self.start?, self.budget).search
    }

    /// Names a run of `plan` by all that decides how far it gets. `None` without a budget.
    pub(crate) fn reach_id(&self, plan: &Plan) -> Option<String> {
        let terms = serde_json::to_vec(&(plan, self.shard, self.budget?)).ok()?;
        Some(format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&terms)))
    }
}
