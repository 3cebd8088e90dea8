//! Adds up judgements. Memory grows with the findings, not with the cases.

use astgen_core::{Case, Expectation, Gen, Outcome};
use itertools::{Itertools, izip};

use super::Quarry;
use crate::{
    Counts, Coverage, Judgement, Row,
    triage::{Groups, Origin, Signature},
};

pub(super) struct Tally {
    /// For each refactoring, a row an engine.
    rows: Vec<Vec<Row>>,
    /// For each refactoring, the cases judged in each tier up to the triples, and beyond.
    tiers: Vec<[usize; 5]>,
    pub(super) groups: Groups,
}

impl Tally {
    pub(super) fn new(quarries: &[Quarry<'_>]) -> Tally {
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
            tiers: vec![[0; 5]; quarries.len()],
            groups: Groups::default(),
        }
    }

    /// `indices` has the index of each of `cases`.
    pub(super) fn add(
        &mut self,
        refactoring: usize,
        indices: &[u128],
        cases: &[Case],
        judgements: &[Vec<Judgement>],
    ) {
        for (_, case) in izip!(indices, cases).dedup_by(|a, b| a.0 == b.0) {
            self.tiers[refactoring][case.choices.departures().count().min(4)] += 1;
        }
        for (row, judgements) in izip!(&mut self.rows[refactoring], judgements) {
            for (&index, case, judgement) in izip!(indices, cases, judgements) {
                count(row, case, judgement);
                if let Some(objection) = judgement.objections.first() {
                    let departures: Vec<_> =
                        case.choices.departures().map(ToString::to_string).collect();
                    let origin = Origin { departures: departures.len(), refactoring, index };
                    self.groups.add(
                        Signature::of(case, &row.engine, objection),
                        origin,
                        &case.request,
                        departures,
                    );
                }
            }
        }
    }

    pub(super) fn counts(&self) -> Counts {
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

    pub(super) fn rows(&self, quarries: &[Quarry<'_>]) -> Vec<Row> {
        let rows = izip!(quarries, &self.rows, &self.tiers).flat_map(|(quarry, rows, tiers)| {
            let coverage = coverage(&quarry.cases, tiers);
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
    *row.verdicts.entry(verdict).or_default() += 1;
    row.meant_to_refuse +=
        u64::from(judgement.outcome.is_ok() && matches!(case.expectation, Expectation::Refuse(_)));
    for objection in &judgement.objections {
        *row.oracles.entry(objection.oracle.clone()).or_default() += 1;
    }
}

fn coverage(cases: &impl Gen, tiers: &[usize; 5]) -> Coverage {
    let has_more = |tier: usize| {
        cases.tier(tier).filter(|&index| cases.choices(index).is_some()).nth(tiers[tier]).is_some()
    };
    match (0..4).find(|&tier| has_more(tier)) {
        Some(0 | 1) => Coverage::Partial,
        Some(2) => Coverage::Choices,
        Some(_) => Coverage::Pairs,
        None => {
            let mut values = (0..cases.count().map_or(0, |it| it.indices()))
                .filter(|&index| cases.choices(index).is_some());
            if values.nth(tiers.iter().sum()).is_some() { Coverage::Triples } else { Coverage::All }
        }
    }
}
