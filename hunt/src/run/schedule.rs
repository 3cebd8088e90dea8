//! Hands out batches of cases, so that refactorings get equal time and jobs finish together.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use super::{Plan, Quarry};
use crate::Error;

/// A batch is no smaller than this, or starting the compiler would take most of its time.
const FEWEST_CASES: u64 = 24;
const MOST_CASES: u64 = 256;
/// How long a batch should take at most, so that progress shows and little is lost in a stop.
const LONGEST_BATCH: Duration = Duration::from_secs(6);

pub(super) struct Schedule<'a> {
    queues: Mutex<Vec<Queue<'a>>>,
    deadline: Option<Instant>,
    total: u64,
    jobs: usize,
}

struct Queue<'a> {
    refactoring: usize,
    indices: Box<dyn Iterator<Item = u128> + Send + 'a>,
    /// An upper bound.
    left: u64,
    fewest: u64,
    running: u32,
    judged: u64,
    spent: Duration,
}

/// A batch of one refactoring's cases.
pub(super) struct Lot {
    /// The position of the refactoring in the run.
    pub(super) refactoring: usize,
    pub(super) indices: Vec<u128>,
    taken: Instant,
}

impl<'a> Schedule<'a> {
    pub(super) fn new(
        plan: &Plan,
        quarries: &'a [Quarry<'a>],
        start: Instant,
    ) -> Result<Self, Error> {
        let mut queues = Vec::new();
        for (refactoring, quarry) in quarries.iter().enumerate() {
            let count =
                u64::try_from(plan.selection.count(&quarry.cases)?.indices()).unwrap_or(u64::MAX);
            let left = count.min(plan.limit.unwrap_or(u64::MAX));
            let indices = plan.selection.indices(&quarry.cases)?;
            // A sweep makes hundreds of cases of each program.
            let fewest = if quarry.refactoring.sweep().is_some() { 1 } else { FEWEST_CASES };
            queues.push(Queue {
                refactoring,
                indices,
                left,
                fewest,
                running: 0,
                judged: 0,
                spent: Duration::ZERO,
            });
        }
        let total = queues.iter().fold(0, |total: u64, queue| total.saturating_add(queue.left));
        let jobs = plan
            .jobs
            .min(
                usize::try_from(
                    queues.iter().fold(0, |lots: u64, it| lots.saturating_add(it.left / it.fewest)),
                )
                .unwrap_or(usize::MAX),
            )
            .max(1);
        let deadline = plan.budget.and_then(|budget| start.checked_add(budget));
        Ok(Schedule { queues: Mutex::new(queues), deadline, total, jobs })
    }

    /// An upper bound on the cases.
    pub(super) fn total(&self) -> u64 {
        self.total
    }

    /// How many jobs there is work for.
    pub(super) fn jobs(&self) -> usize {
        self.jobs
    }

    /// The next batch, of the refactoring that has had the least time.
    pub(super) fn take(&self) -> Option<Lot> {
        let mut queues = self.queues();
        loop {
            let open = queues.iter().filter(|queue| queue.left > 0).count() as u32;
            let time = match self.deadline {
                Some(deadline) => {
                    deadline.checked_duration_since(Instant::now())?
                        / open.div_ceil(self.jobs as u32).max(1)
                }
                None => Duration::MAX,
            };
            let queue = queues
                .iter_mut()
                .filter(|queue| queue.left > 0)
                .min_by_key(|queue| (queue.running, queue.spent))?;
            let affordable = match queue.judged {
                0 => 0,
                judged => {
                    (time.min(LONGEST_BATCH).div_duration_f64(queue.spent) * judged as f64) as u64
                }
            };
            let share = if open == 1 { queue.left.div_ceil(self.jobs as u64) } else { queue.left };
            let size = affordable.min(share).clamp(queue.fewest, MOST_CASES).min(queue.left);
            let indices: Vec<_> = queue.indices.by_ref().take(size as usize).collect();
            queue.left = if (indices.len() as u64) < size { 0 } else { queue.left - size };
            if !indices.is_empty() {
                queue.running += 1;
                return Some(Lot {
                    refactoring: queue.refactoring,
                    indices,
                    taken: Instant::now(),
                });
            }
        }
    }

    pub(super) fn finish(&self, lot: Lot) {
        let queue = &mut self.queues()[lot.refactoring];
        queue.running -= 1;
        queue.judged += lot.indices.len() as u64;
        queue.spent += lot.taken.elapsed();
    }

    /// Hands out nothing more.
    pub(super) fn abandon(&self) {
        self.queues().iter_mut().for_each(|queue| queue.left = 0);
    }

    fn queues(&self) -> MutexGuard<'_, Vec<Queue<'a>>> {
        self.queues.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
