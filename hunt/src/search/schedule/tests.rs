//! Plans in, and batches out.

use astgen_core::Scope;
use itertools::Itertools;

use super::*;
use crate::plan::samples::{Lines, planned};

fn queue() -> CaseQueue<'static> {
    CaseQueue {
        refactoring: 0,
        cases: Box::new(std::iter::empty()),
        left: 0,
        fewest: FEWEST_CASES,
        weight: 1,
        running: Vec::new(),
        judged: 0,
        spent: Duration::ZERO,
        charged: Duration::ZERO,
        pace: 100.0,
    }
}

/// At 100 cases a second, with batches given as their age in seconds and their size.
fn share(left: u64, jobs: usize, running: &[(u64, u64)]) -> u64 {
    let now = Instant::now() + Duration::from_secs(60);
    let running = running.iter().map(|&(age, size)| (now - Duration::from_secs(age), size));
    CaseQueue { left, running: running.collect(), ..queue() }.share(jobs, now)
}

#[test]
fn one_cheap_program_does_not_size_a_sweeps_next_batch() {
    let affordable = |fewest, judged, milliseconds| {
        let spent = Duration::from_millis(milliseconds);
        CaseQueue { fewest, judged, spent, ..queue() }.affordable(Duration::from_secs(10))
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

fn whole_space(limit: Option<u64>) -> Plan {
    let mut plan = Plan { limit, ..Plan::default() };
    plan.selection.scope = Scope::Large;
    plan
}

/// The cases that one job is handed, in order.
fn handed_out(plan: &Plan, shard: &str, most: Option<u64>, done: &[CaseRef]) -> Vec<CaseRef> {
    let (planned, done) = (planned(0), done.iter().map(|it| it.index).collect());
    let queue =
        CaseQueue::new(&planned, plan, shard.parse().unwrap(), most, done, false, &Lines).unwrap();
    let (schedule, mut cases) = (Schedule::new(vec![queue], 1, None, Instant::now()), Vec::new());
    while let Some(batch) = schedule.take(TriageTime::Rough(Duration::ZERO)) {
        cases.extend(&batch.cases);
        schedule.finish(batch, 1.0);
    }
    assert_eq!(schedule.total(), cases.len() as u64);
    cases
}

#[test]
fn each_case_is_handed_out_once() {
    let cases = handed_out(&whole_space(None), "0/1", None, &[]);
    assert!(cases.iter().map(|it| it.order).eq(0..216));
    assert!(cases.iter().map(|it| it.index).sorted().eq(0..216));
}

#[test]
fn shards_share_the_cases_of_a_plain_run_and_its_limit() {
    let plan = whole_space(Some(100));
    let shards = ["0/3", "1/3", "2/3"].map(|shard| handed_out(&plan, shard, None, &[]));
    assert_eq!(shards.each_ref().map(Vec::len), [34, 33, 33]);
    assert_eq!(
        shards.concat().into_iter().sorted().collect_vec(),
        handed_out(&plan, "0/1", None, &[])
    );
}

#[test]
fn a_resumed_run_takes_what_is_left_up_to_the_reach_of_the_baseline() {
    let plan = whole_space(None);
    let all = handed_out(&plan, "0/1", None, &[]);
    assert_eq!(handed_out(&plan, "0/1", None, &all[10..70]), [&all[..10], &all[70..]].concat());
    assert_eq!(handed_out(&plan, "0/1", Some(80), &all[..50]), all[50..80]);
}

/// Gives `test` a schedule of three refactorings.
fn with_schedule(
    jobs: usize,
    budget: Option<Duration>,
    start: Instant,
    test: impl FnOnce(Schedule<'_>),
) {
    let (planned, plan) = ([0, 1, 2].map(planned), whole_space(None));
    let queue = |it| {
        CaseQueue::new(it, &plan, Shard::default(), None, BTreeSet::new(), false, &Lines).unwrap()
    };
    test(Schedule::new(planned.iter().map(queue).collect(), jobs, budget, start));
}

#[test]
fn the_refactoring_that_has_had_the_least_time_comes_next() {
    with_schedule(1, None, Instant::now(), |schedule| {
        for (queue, seconds) in lock(&schedule.queues).iter_mut().zip([3, 1, 2]) {
            (queue.charged, queue.weight) = (Duration::from_secs(seconds), 1);
        }
        // A refactoring that a job is working on waits for the others.
        let taken =
            [(); 4].map(|()| schedule.take(TriageTime::Rough(Duration::ZERO)).unwrap().refactoring);
        assert_eq!(taken, [1, 2, 0, 1]);
    });
}

#[test]
fn a_heavier_queue_gets_more_time_and_more_jobs() {
    with_schedule(1, None, Instant::now(), |schedule| {
        for (queue, (seconds, weight)) in
            lock(&schedule.queues).iter_mut().zip([(2, 1), (3, 2), (4, 1)])
        {
            (queue.charged, queue.weight) = (Duration::from_secs(seconds), weight);
        }
        let taken =
            [(); 4].map(|()| schedule.take(TriageTime::Rough(Duration::ZERO)).unwrap().refactoring);
        assert_eq!(taken, [1, 1, 0, 2]);
    });
}

#[test]
fn there_are_no_more_jobs_than_batches() {
    with_schedule(64, None, Instant::now(), |schedule| assert_eq!(schedule.jobs(), 15));
}

#[test]
fn triage_gets_up_to_half_of_a_budget() {
    let hours = |count: u64| Duration::from_secs(3600 * count);
    let start = Instant::now() - Duration::from_secs(2);
    with_schedule(1, Some(Duration::from_secs(4)), start, |schedule| {
        assert!(schedule.take(TriageTime::Rough(hours(1))).is_none())
    });
    with_schedule(1, Some(hours(1)), start, |schedule| {
        assert!(schedule.take(TriageTime::Rough(hours(9))).is_some())
    });
}

#[test]
fn a_triage_that_was_measured_gets_all_the_time_that_it_needs() {
    let minutes = |count: u64| Duration::from_secs(60 * count);
    with_schedule(1, Some(minutes(60)), Instant::now() - minutes(1), |schedule| {
        assert!(schedule.take(TriageTime::Measured(minutes(59))).is_none());
        assert!(schedule.take(TriageTime::Measured(minutes(58))).is_some());
    });
}

#[test]
fn an_abandoned_schedule_hands_out_nothing() {
    with_schedule(1, None, Instant::now(), |schedule| {
        schedule.abandon();
        assert!(schedule.take(TriageTime::Rough(Duration::ZERO)).is_none());
    });
}

#[test]
fn the_time_of_a_batch_counts_by_its_cost() {
    with_schedule(1, None, Instant::now(), |schedule| {
        for cost in [5.0, 1.0, 3.0] {
            let mut batch = schedule.take(TriageTime::Rough(Duration::ZERO)).unwrap();
            batch.taken -= Duration::from_secs(10);
            schedule.finish(batch, cost);
        }
        assert_eq!(schedule.take(TriageTime::Rough(Duration::ZERO)).unwrap().refactoring, 1);
    });
}

#[test]
fn a_case_gets_the_same_variations_in_a_shard_and_after_a_stop() {
    let planned = PlannedRefactoring { kind: CaseKind::Varied(1), ..planned(0) };
    let efforts = |shard: &str, done: BTreeSet<u128>| {
        let queue = CaseQueue::new(
            &planned,
            &whole_space(Some(6)),
            shard.parse().unwrap(),
            None,
            done,
            false,
            &Lines,
        );
        queue.unwrap().cases.map(|(_, effort)| effort.variations).collect_vec()
    };
    assert_eq!(efforts("0/1", BTreeSet::new()), [0..32, 32..48, 48..58, 58..66, 66..72, 72..78]);
    assert_eq!(efforts("1/2", BTreeSet::new()), [32..48, 58..66, 72..78]);
    assert_eq!(efforts("0/2", [0].into()), [48..58, 66..72]);
}

#[test]
fn a_short_triage_gets_a_margin_and_a_long_one_at_most_half() {
    let kept = |it| super::reserve(Duration::from_secs(it), Duration::from_secs(600)).as_secs();
    assert_eq!([0, 10, 100, 250, 900].map(kept), [0, 40, 200, 250, 300]);
}
