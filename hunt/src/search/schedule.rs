//! Hands out batches of cases, so that refactorings get their shares of the time and jobs finish together.

#[cfg(test)]
mod tests;

use std::{
    collections::BTreeSet,
    sync::Mutex,
    time::{Duration, Instant},
};

use astgen_core::Language;

use super::effort::{Effort, EffortCounter};
use crate::{
    error::Error,
    plan::{CaseKind, CaseRef, Plan, PlannedRefactoring, Shard},
    worker::lock,
};

/// A batch is no smaller than this, or starting the compiler would take most of its time.
const FEWEST_CASES: u64 = 48;
const MOST_CASES: u64 = 1024;
/// How long a batch should take at most, so that progress shows and little is lost in a stop.
const LONGEST_BATCH: Duration = Duration::from_secs(12);
/// The same for the last refactoring of a run without a budget, which keeps no other waiting. A batch of
/// recipes takes a dozen builds whatever its size, and in a larger one more programs share their items.
const LONGEST_BATCH_ALONE: Duration = Duration::from_secs(30);

/// Each case that is varied makes about ten more.
const FEWEST_VARIED: u64 = 16;

// Shares of the time. The variations of a refactoring get 1, and so do its seeds if it has no table.
const TABLE_WEIGHT: u32 = 2;
/// A sweep tests every assist at once.
const SWEEP_WEIGHT: u32 = 40;
/// What the first batch of a refactoring without a table counts as beforehand. There are so many of
/// those that a short run would otherwise reach nothing else.
const LATE_START: Duration = Duration::from_secs(1);

/// Decides which cases each job judges next.
pub(crate) struct Schedule<'a> {
    queues: Mutex<Vec<CaseQueue<'a>>>,
    start: Instant,
    budget: Option<Duration>,
    total: u64,
    jobs: usize,
}

/// The cases of one refactoring that are still to be judged, and how fast the others went.
pub(crate) struct CaseQueue<'a> {
    refactoring: usize,
    cases: Box<dyn Iterator<Item = (CaseRef, Effort)> + Send + 'a>,
    /// At most this many cases are left.
    left: u64,
    /// The smallest size of a batch.
    fewest: u64,
    /// It gets this many times as much time as a queue of weight 1.
    weight: u32,
    /// When each batch that is being judged was taken, and its size.
    running: Vec<(Instant, u64)>,
    judged: u64,
    spent: Duration,
    /// The time that counts against its share.
    charged: Duration,
    /// Cases a second in the latest batch, which unlike the first did not wait for an engine to load.
    pace: f64,
}

impl<'a> CaseQueue<'a> {
    /// The cases of `planned` that `plan` selects and that fall to `shard`: at most `baseline_reach`,
    /// less those whose indices are `done`.
    pub(crate) fn new(
        planned: &'a PlannedRefactoring<'_>,
        plan: &Plan,
        shard: Shard,
        baseline_reach: Option<u64>,
        done: BTreeSet<u128>,
        has_slow_builds: bool,
        language: &'a dyn Language,
    ) -> Result<Self, Error> {
        let count =
            u64::try_from(plan.selection.count(&planned.cases)?.indices()).unwrap_or(u64::MAX);
        let count = count.min(plan.limit.unwrap_or(u64::MAX));
        let in_shard = count.saturating_sub(shard.index).div_ceil(shard.of);
        let left =
            in_shard.min(baseline_reach.unwrap_or(u64::MAX)).saturating_sub(done.len() as u64);
        let cases = (0..count).zip(planned.indices(&plan.selection)?).map(CaseRef::from);
        let mut counter = EffortCounter::new(planned, language, plan.selection.scope);
        let cases = cases.map(move |it| (it, counter.next(it)));
        let cases = cases
            .filter(move |(it, _)| it.order % shard.of == shard.index && !done.contains(&it.index));
        // Slow builds gain nothing from a batch, and a sweep makes hundreds of cases of each program.
        let comes_singly = has_slow_builds
            || planned.refactoring.sweep().is_some()
            || planned.kind == CaseKind::Broken;
        Ok(CaseQueue {
            refactoring: planned.position,
            cases: Box::new(cases),
            left,
            fewest: match planned.kind {
                _ if comes_singly => 1,
                CaseKind::Plain => FEWEST_CASES,
                _ => FEWEST_VARIED,
            },
            weight: match planned.kind {
                CaseKind::Explored | CaseKind::Broken | CaseKind::Listed => SWEEP_WEIGHT,
                CaseKind::Varied(refactorings) => refactorings,
                _ => TABLE_WEIGHT,
            },
            charged: if planned.kind == CaseKind::Varied(1) { LATE_START } else { Duration::ZERO },
            running: Vec::new(),
            judged: 0,
            spent: Duration::ZERO,
            pace: 0.0,
        })
    }

    /// How many cases should take about `time`.
    fn affordable(&self, time: Duration) -> u64 {
        let by_pace = (time.div_duration_f64(self.spent) * self.judged as f64) as u64;
        // In a sweep or with variations, one case may cost a hundred times another. Grow slowly there: a
        // batch sized by a few cheap cases would outlast the budget, and its results would be lost.
        if self.fewest < FEWEST_CASES { by_pace.min(self.judged * 2) } else { by_pace }
    }

    /// The size of a batch that would end when the other jobs do, if they take the rest. It counts
    /// their unfinished cases too. Otherwise the last batches would keep halving, and each batch
    /// has a fixed cost in builds.
    fn share(&self, jobs: usize, now: Instant) -> u64 {
        let unfinished = self.running.iter().map(|&(taken, size)| {
            size.saturating_sub(((now - taken).as_secs_f64() * self.pace) as u64)
        });
        let share = unfinished.fold(self.left, u64::saturating_add).div_ceil(jobs as u64);
        if self.left.saturating_sub(share) < self.fewest { self.left } else { share }
    }
}

/// How long one job would take to triage the failures so far.
#[derive(Clone, Copy)]
pub(super) enum TriageTime {
    /// From fixed times.
    Rough(Duration),
    /// From the times of this run.
    Measured(Duration),
}

/// A batch of one refactoring's cases.
pub(crate) struct CaseBatch {
    /// The position of the refactoring in the run.
    pub(crate) refactoring: usize,
    pub(crate) cases: Vec<CaseRef>,
    /// One for each case.
    pub(super) efforts: Vec<Effort>,
    pub(super) taken: Instant,
}

impl<'a> Schedule<'a> {
    /// Has up to `jobs` jobs work through `queues`, one for each refactoring of the run. A `budget`
    /// counts from `start`.
    pub(crate) fn new(
        queues: Vec<CaseQueue<'a>>,
        jobs: usize,
        budget: Option<Duration>,
        start: Instant,
    ) -> Self {
        let sum =
            |of: fn(&CaseQueue<'_>) -> u64| queues.iter().map(of).fold(0, u64::saturating_add);
        let batches = usize::try_from(sum(|it| it.left.div_ceil(it.fewest))).unwrap_or(usize::MAX);
        let (total, jobs) = (sum(|it| it.left), jobs.min(batches).max(1));
        Schedule { queues: Mutex::new(queues), start, budget, total, jobs }
    }

    /// An upper bound on the cases.
    pub(super) fn total(&self) -> u64 {
        self.total
    }

    /// How many jobs there is work for.
    pub(crate) fn jobs(&self) -> usize {
        self.jobs
    }

    /// The next batch, of the refactoring that has the fewest batches running, and among those has
    /// had the least time. Time is set aside for `triage`.
    pub(super) fn take(&self, triage: TriageTime) -> Option<CaseBatch> {
        let mut queues = lock(&self.queues);
        loop {
            let open = queues.iter().filter(|queue| queue.left > 0).count() as u32;
            let weights: u32 = queues.iter().filter(|it| it.left > 0).map(|it| it.weight).sum();
            let left = match self.budget {
                Some(budget) => {
                    let kept = match triage {
                        TriageTime::Rough(time) => reserve(time / self.jobs as u32, budget),
                        TriageTime::Measured(time) => time / self.jobs as u32,
                    };
                    Some(budget.checked_sub(kept)?.checked_sub(self.start.elapsed())?)
                }
                None => None,
            };
            let queue = queues.iter_mut().filter(|queue| queue.left > 0).min_by_key(|queue| {
                (queue.running.len() as u32 / queue.weight, queue.charged / queue.weight)
            })?;
            let share = (self.jobs as f64 * f64::from(queue.weight) / f64::from(weights)).min(1.0);
            // Use half of a fair share, since the time that triage needs grows with each finding.
            let affordable = queue.affordable(match left {
                Some(left) => left.mul_f64(share / 2.0).min(LONGEST_BATCH),
                None if open == 1 => LONGEST_BATCH_ALONE,
                None => LONGEST_BATCH,
            });
            let taken = Instant::now();
            let share = if open == 1 { queue.share(self.jobs, taken) } else { queue.left };
            let size = affordable.min(share).clamp(queue.fewest, MOST_CASES).min(queue.left);
            let (cases, efforts): (Vec<_>, _) = queue.cases.by_ref().take(size as usize).unzip();
            queue.left = if (cases.len() as u64) < size { 0 } else { queue.left - size };
            if !cases.is_empty() {
                queue.running.push((taken, cases.len() as u64));
                return Some(CaseBatch { refactoring: queue.refactoring, cases, efforts, taken });
            }
        }
    }

    /// Its time counts `cost` times against its share.
    pub(super) fn finish(&self, batch: CaseBatch, cost: f64) {
        let queue = &mut lock(&self.queues)[batch.refactoring];
        let (size, spent) = (batch.cases.len() as u64, batch.taken.elapsed());
        if let Some(position) = queue.running.iter().position(|&it| it == (batch.taken, size)) {
            queue.running.swap_remove(position);
        }
        queue.judged += size;
        queue.spent += spent;
        queue.charged += spent.mul_f64(cost);
        queue.pace = size as f64 / spent.as_secs_f64();
    }

    /// The time that the finished batches took, added up.
    pub(super) fn spent(&self) -> Duration {
        lock(&self.queues).iter().map(|it| it.spent).sum()
    }

    /// What a case of the finished batches took on average.
    pub(super) fn case_time(&self) -> Duration {
        let judged: u64 = lock(&self.queues).iter().map(|it| it.judged).sum();
        self.spent().div_f64(judged.max(1) as f64)
    }

    /// Hands out nothing more.
    pub(super) fn abandon(&self) {
        lock(&self.queues).iter_mut().for_each(|queue| queue.left = 0);
    }
}

/// How much of `budget` to keep for a triage that should take `estimate`. A few findings can cost
/// several times the usual, and a margin for them takes little from the search.
fn reserve(estimate: Duration, budget: Duration) -> Duration {
    estimate.max((4 * estimate).min(budget / 3)).min(budget / 2)
}
