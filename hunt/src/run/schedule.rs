//! Hands out batches of cases, so that refactorings get equal time and jobs finish together.

use std::{
    sync::Mutex,
    time::{Duration, Instant},
};

use crate::{Error, Job, Plan, jobs::lock, journal::Slot, quarry::Quarry, tally::Tally};

/// A batch is no smaller than this, or starting the compiler would take most of its time.
const FEWEST_CASES: u64 = 48;
const MOST_CASES: u64 = 1024;
/// How long a batch should take at most, so that progress shows and little is lost in a stop.
const LONGEST_BATCH: Duration = Duration::from_secs(12);

pub(super) struct Schedule<'a> {
    queues: Mutex<Vec<Queue<'a>>>,
    start: Instant,
    budget: Option<Duration>,
    total: u64,
    jobs: usize,
}

struct Queue<'a> {
    refactoring: usize,
    slots: Box<dyn Iterator<Item = Slot> + Send + 'a>,
    /// An upper bound.
    left: u64,
    fewest: u64,
    /// When each batch that is being judged was taken, and its size.
    running: Vec<(Instant, u64)>,
    judged: u64,
    spent: Duration,
    /// Cases a second in the latest batch, which unlike the first did not wait for an engine to load.
    pace: f64,
}

impl Queue<'_> {
    /// How many cases should take about `time`.
    fn affordable(&self, time: Duration) -> u64 {
        let by_pace = (time.div_duration_f64(self.spent) * self.judged as f64) as u64;
        // Where cases come singly, one may cost a hundred times another. A batch that is sized by
        // a few cheap ones would outlast the budget, and be lost.
        if self.fewest == 1 { by_pace.min(self.judged * 2) } else { by_pace }
    }

    /// The size of a batch that ends when the other jobs do, if they take the rest. It counts what
    /// they still have in hand, or the batches would halve to the end, each with builds of its own.
    fn share(&self, jobs: usize, now: Instant) -> u64 {
        let in_hand = self.running.iter().map(|&(taken, size)| {
            size.saturating_sub(((now - taken).as_secs_f64() * self.pace) as u64)
        });
        let share = in_hand.fold(self.left, u64::saturating_add).div_ceil(jobs as u64);
        if self.left.saturating_sub(share) < self.fewest { self.left } else { share }
    }
}

/// A batch of one refactoring's cases.
pub(crate) struct Lot {
    /// The position of the refactoring in the run.
    pub(crate) refactoring: usize,
    pub(crate) slots: Vec<Slot>,
    taken: Instant,
}

impl<'a> Schedule<'a> {
    /// Leaves out the cases that `done` has. Programs whose build `is_slow` gain nothing from a batch.
    pub(super) fn new(
        plan: &Plan,
        job: &Job,
        quarries: &'a [Quarry<'a>],
        done: &Tally,
        start: Instant,
        is_slow: bool,
    ) -> Result<Self, Error> {
        let (mut queues, shard) = (Vec::new(), job.shard);
        for (refactoring, quarry) in quarries.iter().enumerate() {
            let count =
                u64::try_from(plan.selection.count(&quarry.cases)?.indices()).unwrap_or(u64::MAX);
            let count = count.min(plan.limit.unwrap_or(u64::MAX));
            let done = done.judged[refactoring].clone();
            // Otherwise a faster night would meet defects that are new only to the baseline.
            let reached = job
                .baseline
                .as_ref()
                .and_then(|it| it.reached(&job.reach_id(plan)?, quarry.refactoring.name()));
            let share = count
                .saturating_sub(shard.index)
                .div_ceil(shard.of)
                .min(reached.unwrap_or(u64::MAX));
            let left = share.saturating_sub(done.len() as u64);
            let slots = (0..count).zip(plan.selection.indices(&quarry.cases)?);
            let slots = Box::new(slots.filter(move |(number, index)| {
                number % shard.of == shard.index && !done.contains(index)
            }));
            // A sweep makes hundreds of cases of each program.
            let fewest =
                if is_slow || quarry.refactoring.sweep().is_some() { 1 } else { FEWEST_CASES };
            queues.push(Queue {
                refactoring,
                slots,
                left,
                fewest,
                running: Vec::new(),
                judged: 0,
                spent: Duration::ZERO,
                pace: 0.0,
            });
        }
        let sum = |of: fn(&Queue<'_>) -> u64| queues.iter().map(of).fold(0, u64::saturating_add);
        let jobs = job
            .jobs
            .min(usize::try_from(sum(|it| it.left.div_ceil(it.fewest))).unwrap_or(usize::MAX))
            .max(1);
        Ok(Schedule {
            total: sum(|it| it.left),
            queues: Mutex::new(queues),
            start,
            budget: job.budget,
            jobs,
        })
    }

    /// An upper bound on the cases.
    pub(super) fn total(&self) -> u64 {
        self.total
    }

    /// How many jobs there is work for.
    pub(super) fn jobs(&self) -> usize {
        self.jobs
    }

    /// The next batch, of the refactoring that has had the least time. Of a budget, up to half is
    /// set aside for triage, which would take one job `triage`.
    pub(super) fn take(&self, triage: Duration) -> Option<Lot> {
        let mut queues = lock(&self.queues);
        loop {
            let open = queues.iter().filter(|queue| queue.left > 0).count() as u32;
            let time = match self.budget {
                Some(budget) => {
                    let search = budget - (triage / self.jobs as u32).min(budget / 2);
                    let left = search.checked_sub(self.start.elapsed())?;
                    // Half of a turn, since what is set aside grows.
                    left / open.div_ceil(self.jobs as u32).max(1) / 2
                }
                None => Duration::MAX,
            };
            let queue = queues
                .iter_mut()
                .filter(|queue| queue.left > 0)
                .min_by_key(|queue| (queue.running.len(), queue.spent))?;
            let affordable = queue.affordable(time.min(LONGEST_BATCH));
            let taken = Instant::now();
            let share = if open == 1 { queue.share(self.jobs, taken) } else { queue.left };
            let size = affordable.min(share).clamp(queue.fewest, MOST_CASES).min(queue.left);
            let slots: Vec<_> = queue.slots.by_ref().take(size as usize).collect();
            queue.left = if (slots.len() as u64) < size { 0 } else { queue.left - size };
            if !slots.is_empty() {
                queue.running.push((taken, slots.len() as u64));
                return Some(Lot { refactoring: queue.refactoring, slots, taken });
            }
        }
    }

    pub(super) fn finish(&self, lot: Lot) {
        let queue = &mut lock(&self.queues)[lot.refactoring];
        let (size, spent) = (lot.slots.len() as u64, lot.taken.elapsed());
        if let Some(position) = queue.running.iter().position(|&it| it == (lot.taken, size)) {
            queue.running.swap_remove(position);
        }
        queue.judged += size;
        queue.spent += spent;
        queue.pace = size as f64 / spent.as_secs_f64();
    }

    /// Hands out nothing more.
    pub(super) fn abandon(&self) {
        lock(&self.queues).iter_mut().for_each(|queue| queue.left = 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn queue() -> Queue<'static> {
        Queue {
            refactoring: 0,
            slots: Box::new(std::iter::empty()),
            left: 0,
            fewest: FEWEST_CASES,
            running: Vec::new(),
            judged: 0,
            spent: Duration::ZERO,
            pace: 100.0,
        }
    }

    /// At 100 cases a second, with batches given as their age in seconds and their size.
    fn share(left: u64, jobs: usize, running: &[(u64, u64)]) -> u64 {
        let now = Instant::now() + Duration::from_secs(60);
        let running = running.iter().map(|&(age, size)| (now - Duration::from_secs(age), size));
        Queue { left, running: running.collect(), ..queue() }.share(jobs, now)
    }

    #[test]
    fn one_cheap_program_does_not_size_a_sweeps_next_batch() {
        let affordable = |fewest, judged, milliseconds| {
            let spent = Duration::from_millis(milliseconds);
            Queue { fewest, judged, spent, ..queue() }.affordable(Duration::from_secs(10))
        };
        assert_eq!(affordable(1, 1, 5), 2);
        assert_eq!(affordable(FEWEST_CASES, 50, 1000), 500);
        assert_eq!(affordable(FEWEST_CASES, 0, 0), 0);
    }

    #[test]
    fn each_job_takes_one_last_batch_and_they_end_together() {
        // The other job has 400 cases to go, so both have 7 seconds of work.
        assert_eq!(share(1000, 2, &[(6, 1000)]), 700);
        assert_eq!(share(300, 2, &[(4, 700)]), 300);
    }

    #[test]
    fn a_late_batch_counts_as_done() {
        assert_eq!(share(1000, 2, &[(30, 1000)]), 500);
    }

    #[test]
    fn too_few_cases_for_a_batch_are_not_left_over() {
        assert_eq!(share(320, 2, &[(4, 700)]), 320);
    }
}
