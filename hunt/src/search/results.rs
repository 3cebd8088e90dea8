//! Adds up the journal's records. The result does not depend on their order.
//!
//! This is all that grows with a run: by about 40 bytes a case, and 130 more for one that fails.

use std::{
    collections::{BTreeSet, HashSet},
    sync::Arc,
    time::Duration,
};

use astgen_core::{Class, Gen};
use itertools::izip;

use crate::{
    judge::FailureSignature,
    plan::{CaseKind, PlannedRefactoring},
    store::{BatchRecord, CaseCounts, Coverage, FailedCase, RefactoringStats},
};

/// What reducing and confirming cost one job, for each distinct signature.
const DEFECT_TIME: Duration = Duration::from_millis(1550);
/// On a slow machine or with a slow engine, a defect costs as much as judging this many cases.
const CASES_A_DEFECT: u64 = 45;
const SLOW_DEFECT_TIME: Duration = Duration::from_secs(25);
const OTHER_TIME: Duration = Duration::from_millis(250);
/// Most signatures join another before they are confirmed.
const CONFIRMING_TIME: Duration = Duration::from_millis(200);
/// What it costs, for each judged case, to work out how often each cause fails.
const CASE_TIME: Duration = Duration::from_micros(30);

/// What is added to the cost of a batch whose cases all repeat known failures.
const REPEAT_COST: f64 = 4.0;
const SELDOM_APPLIED: u64 = 64;
const SELDOM_APPLIED_COST: f64 = 0.25;

/// The counts and the failures of all batches so far.
pub(crate) struct SearchResults {
    /// For each refactoring, the counts of each engine.
    stats: Vec<Vec<RefactoringStats>>,
    /// For each refactoring, the indices that were judged.
    pub(crate) judged: Vec<BTreeSet<u128>>,
    /// For each refactoring, the numbers of those cases in the order of the run.
    pub(crate) orders: Vec<Vec<u64>>,
    pub(crate) failures: Vec<FailedCase>,
    /// Each distinct signature once, for the failures to share.
    signatures: HashSet<Arc<FailureSignature>>,
    /// Each signature with each kind of variation that led to it. Each may become a finding.
    kinds: HashSet<(FailureSignature, Option<Box<str>>)>,
}

impl SearchResults {
    pub(crate) fn new(planned: &[PlannedRefactoring<'_>]) -> SearchResults {
        let stats = planned.iter().map(|planned| {
            let refactoring = planned.refactoring.name();
            let row = |engine: &&str| RefactoringStats {
                refactoring: refactoring.to_owned(),
                engine: (*engine).to_owned(),
                ..RefactoringStats::default()
            };
            planned.engines.iter().map(row).collect()
        });
        SearchResults {
            stats: stats.collect(),
            judged: vec![BTreeSet::new(); planned.len()],
            orders: vec![Vec::new(); planned.len()],
            failures: Vec::new(),
            signatures: HashSet::new(),
            kinds: HashSet::new(),
        }
    }

    pub(crate) fn add(&mut self, record: &BatchRecord) {
        let (Some(stats), Some(judged)) =
            (self.stats.get_mut(record.refactoring), self.judged.get_mut(record.refactoring))
        else {
            return;
        };
        judged.extend(record.cases.iter().map(|it| it.index));
        self.orders[record.refactoring].extend(record.cases.iter().map(|it| it.order));
        for (row, more) in izip!(stats, &record.stats) {
            row.counts += more.counts;
            row.meant_to_refuse += more.meant_to_refuse;
            row.shared_defects += more.shared_defects;
            row.warned += more.warned;
            row.unchecked += more.unchecked;
            row.varied += more.varied;
            row.discarded += more.discarded;
            row.generator_panic =
                row.generator_panic.take().into_iter().chain(more.generator_panic.clone()).min();
            for (name, cases) in &more.applied_by_name {
                *row.applied_by_name.entry(name.clone()).or_default() += cases;
            }
            for (lint, cases) in &more.applied_by_lint {
                *row.applied_by_lint.entry(lint.clone()).or_default() += cases;
            }
            more.verdicts
                .iter()
                .for_each(|(verdict, cases)| *row.verdicts.entry(*verdict).or_default() += cases);
            more.oracles.iter().for_each(|(oracle, cases)| {
                *row.oracles.entry(oracle.clone()).or_default() += cases
            });
        }
        for failed in &record.failures {
            let signature =
                Arc::clone(self.signatures.get(&failed.signature).unwrap_or(&failed.signature));
            self.signatures.insert(Arc::clone(&signature));
            self.kinds.insert(kind(failed));
            self.failures.push(FailedCase {
                refactoring: record.refactoring,
                signature,
                id: None,
                ..failed.clone()
            });
        }
    }

    /// How many times the time of `record`, which is yet to be added, counts: more if it only repeats
    /// known failures, and less while its refactoring has seldom been applied.
    pub(crate) fn cost(&self, record: &BatchRecord, kind: CaseKind) -> f64 {
        let earlier = self.stats.get(record.refactoring).into_iter().flatten();
        let applied: u64 = earlier.chain(&record.stats).map(|it| it.counts.applied).sum();
        if kind == CaseKind::Varied(1) && applied < SELDOM_APPLIED {
            return SELDOM_APPLIED_COST;
        }
        let defects = record.failures.iter().filter(|it| it.signature.class == Class::Defect);
        let repeats = defects.filter(|it| self.signatures.contains(&it.signature)).count();
        let cases: u64 = record.stats.iter().map(|it| it.counts.generated).sum();
        1.0 + REPEAT_COST * (repeats as f64 / cases.max(1) as f64).min(1.0)
    }

    /// About how long one job would take over the triage of what has been found so far. The jobs have
    /// `spent` so long on the search.
    pub(crate) fn triage_time(&self, spent: Duration, has_slow_builds: bool) -> Duration {
        let share = CASES_A_DEFECT as f64 / self.counts().generated.max(1) as f64;
        let defect_time = spent.mul_f64(share).clamp(DEFECT_TIME, 3 * DEFECT_TIME);
        let time = |it: &FailureSignature| match it.class {
            Class::Defect if has_slow_builds => SLOW_DEFECT_TIME,
            Class::Defect if it.change.is_some() => 3 * defect_time,
            Class::Defect => defect_time,
            _ => OTHER_TIME,
        };
        let cases = self.judged.iter().map(BTreeSet::len).sum::<usize>();
        self.kinds.iter().map(|(it, _)| time(it)).sum::<Duration>()
            + CASE_TIME.mul_f64(cases as f64)
    }

    /// Ample time for one job to confirm what has been found.
    pub(crate) fn confirming_time(&self, has_slow_builds: bool) -> Duration {
        let each = if has_slow_builds { SLOW_DEFECT_TIME / 4 } else { CONFIRMING_TIME };
        each.mul_f64(self.kinds.len() as f64)
    }

    pub(crate) fn counts(&self) -> CaseCounts {
        let mut total = CaseCounts::default();
        for (position, row) in self.stats.iter().flat_map(|stats| stats.iter().enumerate()) {
            total += if position == 0 {
                row.counts
            } else {
                CaseCounts { generated: 0, invalid: 0, ..row.counts }
            };
        }
        total
    }

    pub(crate) fn stats(&self, planned: &[PlannedRefactoring<'_>]) -> Vec<RefactoringStats> {
        let stats =
            izip!(planned, &self.stats, &self.judged).flat_map(|(planned, stats, judged)| {
                let coverage = coverage(&planned.cases, judged);
                stats.iter().map(move |row| RefactoringStats { coverage, ..row.clone() })
            });
        stats.collect()
    }
}

fn kind(failed: &FailedCase) -> (FailureSignature, Option<Box<str>>) {
    (failed.signature.without_step(), failed.kind_of_variation.clone())
}

fn coverage(cases: &impl Gen, judged: &BTreeSet<u128>) -> Coverage {
    let is_left = |index: u128| !judged.contains(&index) && cases.choices(index).is_some();
    match (0..=3).find(|&tier| cases.tier(tier).any(is_left)) {
        Some(0 | 1) => Coverage::Partial,
        Some(2) => Coverage::Choices,
        Some(_) => Coverage::Pairs,
        None if (0..cases.count().map_or(0, |it| it.indices())).any(is_left) => Coverage::Triples,
        None => Coverage::All,
    }
}
