//! Adds up the journal's records. The result does not depend on their order.
//!
//! This is all that grows with a run: by about 40 bytes a case, and 130 more for one that fails.

use std::{
    collections::{BTreeSet, HashSet},
    sync::Arc,
    time::Duration,
};

use astgen_core::{Case, Class, Expectation, Gen, Outcome, Verdict};
use itertools::{Itertools, izip};

use crate::{
    Counts, Coverage, Judge, Judgement, Row,
    journal::{Failed, Record, Slot},
    judge::by_case,
    quarry::Quarry,
    run::Lot,
    triage::Signature,
};

/// What reducing and confirming cost one job, for each distinct signature.
const DEFECT_TIME: Duration = Duration::from_millis(600);
const SLOW_DEFECT_TIME: Duration = Duration::from_secs(25);
const OTHER_TIME: Duration = Duration::from_millis(250);
/// What it costs to tell, for each case, which causes it has.
const CASE_TIME: Duration = Duration::from_micros(30);

pub(crate) struct Tally {
    /// For each refactoring, a row an engine.
    rows: Vec<Vec<Row>>,
    /// For each refactoring, the indices that were judged.
    pub(crate) judged: Vec<BTreeSet<u128>>,
    /// For each refactoring, the numbers of those cases in the order of the run.
    pub(crate) numbers: Vec<Vec<u64>>,
    /// With the position of their refactoring.
    pub(crate) failures: Vec<(usize, Failed)>,
    /// The failures share these.
    signatures: HashSet<Arc<Signature>>,
}

/// The rows and the failures of a batch. `slots` has the slot of each of `cases`.
pub(crate) fn record(
    lot: &Lot,
    quarry: &Quarry<'_>,
    slots: &[Slot],
    cases: &[Case],
    judgements: &[Vec<Judgement>],
    judge: &Judge<'_>,
) -> Record {
    let mut record = Record {
        refactoring: lot.refactoring,
        slots: lot.slots.clone(),
        rows: Vec::new(),
        failures: Vec::new(),
    };
    // A case that could not be built is our own fault, like one that does not compile.
    let unbuilt = lot.slots.iter().filter(|slot| !slots.contains(slot)).count() as u64;
    for judgements in judgements {
        let counts = Counts { generated: unbuilt, invalid: unbuilt, ..Counts::default() };
        let mut row = Row { counts, ..Row::default() };
        izip!(cases, judgements).for_each(|(case, judgement)| count(&mut row, case, judgement));
        record.rows.push(row);
    }
    for (&slot, case, judgements) in izip!(slots, cases, by_case(judgements)) {
        let failures = Failed::all(slot, case, &judgements, quarry, judge.registry());
        for (at, row) in record.rows.iter_mut().enumerate() {
            row.unchecked += u64::from(judge.is_unchecked(case, &judgements, at));
        }
        if quarry.compare && failures.is_empty() && judgements.iter().all(|it| it.has_defect()) {
            record.rows.iter_mut().for_each(|row| row.shared_defects += 1);
        }
        record.failures.extend(failures);
    }
    record
}

impl Tally {
    pub(crate) fn new(quarries: &[Quarry<'_>]) -> Tally {
        let rows = quarries.iter().map(|quarry| {
            let refactoring = quarry.refactoring.name();
            let row = |engine: &&str| Row {
                refactoring: refactoring.to_owned(),
                engine: (*engine).to_owned(),
                ..Row::default()
            };
            quarry.engines.iter().map(row).collect()
        });
        Tally {
            rows: rows.collect(),
            judged: vec![BTreeSet::new(); quarries.len()],
            numbers: vec![Vec::new(); quarries.len()],
            failures: Vec::new(),
            signatures: HashSet::new(),
        }
    }

    pub(crate) fn add(&mut self, record: &Record) {
        let (Some(rows), Some(judged)) =
            (self.rows.get_mut(record.refactoring), self.judged.get_mut(record.refactoring))
        else {
            return;
        };
        judged.extend(record.slots.iter().map(|(_, index)| index));
        self.numbers[record.refactoring].extend(record.slots.iter().map(|(number, _)| number));
        for (row, more) in izip!(rows, &record.rows) {
            row.counts += more.counts;
            row.meant_to_refuse += more.meant_to_refuse;
            row.shared_defects += more.shared_defects;
            row.warned += more.warned;
            row.unchecked += more.unchecked;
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
            self.failures
                .push((record.refactoring, Failed { signature, case: None, ..failed.clone() }));
        }
    }

    /// About how long one job would take over the triage of what has been found so far.
    pub(crate) fn triage_time(&self, is_slow: bool) -> Duration {
        let time = |it: &Signature| match it.class {
            Class::Defect if is_slow => SLOW_DEFECT_TIME,
            Class::Defect if it.change.is_some() => 3 * DEFECT_TIME,
            Class::Defect => DEFECT_TIME,
            _ => OTHER_TIME,
        };
        let cases = self.judged.iter().map(BTreeSet::len).sum::<usize>();
        let kinds = self.signatures.iter().map(|it| it.kind()).unique();
        kinds.map(|it| time(&it)).sum::<Duration>() + CASE_TIME.mul_f64(cases as f64)
    }

    /// Ample time for one job to confirm what has been found.
    pub(crate) fn confirming_time(&self, is_slow: bool) -> Duration {
        let each = if is_slow { SLOW_DEFECT_TIME / 4 } else { OTHER_TIME };
        each.mul_f64(self.signatures.iter().map(|it| it.kind()).unique().count() as f64)
    }

    pub(crate) fn counts(&self) -> Counts {
        let mut total = Counts::default();
        for (position, row) in self.rows.iter().flat_map(|rows| rows.iter().enumerate()) {
            total += if position == 0 {
                row.counts
            } else {
                Counts { generated: 0, invalid: 0, ..row.counts }
            };
        }
        total
    }

    pub(crate) fn rows(&self, quarries: &[Quarry<'_>]) -> Vec<Row> {
        let rows = izip!(quarries, &self.rows, &self.judged).flat_map(|(quarry, rows, judged)| {
            let coverage = coverage(&quarry.cases, judged);
            rows.iter().map(move |row| Row { coverage, ..row.clone() })
        });
        rows.collect()
    }
}

fn count(row: &mut Row, case: &Case, judgement: &Judgement) {
    let counts = &mut row.counts;
    counts.generated += 1;
    *match judgement.outcome.as_ref().map(Outcome::result) {
        Err(_) => &mut counts.invalid,
        Ok(Outcome::Unsupported(_)) => &mut counts.left_out,
        Ok(Outcome::NotOffered) => &mut counts.not_offered,
        Ok(Outcome::Refused(_)) => &mut counts.refused,
        Ok(Outcome::Applied { .. }) => &mut counts.applied,
        Ok(_) => &mut counts.failed,
    } += 1;
    let Some(verdict) = judgement.verdict() else { return };
    counts.inconclusive += u64::from(verdict == Verdict::Inconclusive);
    *row.verdicts.entry(verdict).or_default() += 1;
    row.warned += u64::from(judgement.outcome.as_ref().is_ok_and(|it| it.warning().is_some()));
    row.meant_to_refuse +=
        u64::from(judgement.outcome.is_ok() && matches!(case.expectation, Expectation::Refuse(_)));
    let objections = judgement.each_offer().flat_map(|it| &it.objections);
    let failures = objections.filter(|it| it.failure.verdict != Verdict::Inconclusive);
    for oracle in failures.map(|it| &it.oracle).unique() {
        *row.oracles.entry(oracle.clone()).or_default() += 1;
    }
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
