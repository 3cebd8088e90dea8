//! Judges cases that the search did not reach, and that bear on its findings: simpler versions of its
//! failures, and the cases of the baseline's entries.

use std::collections::{HashMap, HashSet};

use astgen_core::{Class, Gen};
use itertools::{Itertools, izip};

use super::group::group_failures;
use crate::{
    error::Error,
    judge::{Judge, by_case},
    plan::{CaseKind, CaseRef},
    search::{FinishedSearch, failures_of_case},
    store::{Baseline, FailedCase},
    worker::WorkerSet,
};

/// The order of a case that was not part of the run.
pub(super) const UNSCHEDULED: u64 = u64::MAX;

/// The failures of the cases that the entries of `baseline` were made from. With them, an entry stays
/// known on a night when the budget ends before its case comes up.
pub(super) fn known_failures(
    search: &FinishedSearch<'_>,
    baseline: &Baseline,
    judge: &Judge<'_>,
    workers: &mut WorkerSet,
) -> Result<Vec<FailedCase>, Error> {
    let tables = search.planned.iter().filter(|it| it.kind == CaseKind::Plain);
    let cases = baseline.reproducers().filter_map(|entry| {
        let name = &entry.case.request.refactoring;
        let table = tables.clone().find(|it| it.refactoring.name() == name)?;
        let index = table.cases.find(entry.case_id?)?;
        let is_left = !search.results.judged[table.position].contains(&index);
        (is_left && table.engines.contains(&entry.engine)).then_some((table.position, index))
    });
    defects_of(cases.unique().into_group_map(), search, judge, workers)
}

/// Adds to `found` the failures that are simpler than a minimal case of some defect, by taking out
/// one departure at a time. A run takes simpler cases first, so there are some only in a shard, or
/// for a case of over three departures.
pub(super) fn add_simpler_failures(
    found: &mut Vec<FailedCase>,
    search: &FinishedSearch<'_>,
    judge: &Judge<'_>,
    workers: &mut WorkerSet,
) -> Result<(), Error> {
    let FinishedSearch { results, planned, .. } = search;
    let mut tried: HashSet<_> =
        found.iter().map(|it| (it.refactoring, it.case_ref.index)).collect();
    loop {
        let groups = group_failures(results.failures.iter().chain(&*found).enumerate(), planned);
        let minimal = groups
            .iter()
            .flat_map(|it| &it.minimal)
            .filter(|it| it.failed.signature.class == Class::Defect);
        let candidates = minimal.flat_map(|failure| {
            let needs = failure.needs().collect_vec();
            let without = |left_out: usize| {
                let id = needs
                    .iter()
                    .enumerate()
                    .filter(|(at, _)| *at != left_out)
                    .map(|(_, it)| it)
                    .join(",");
                planned[failure.failed.refactoring].cases.find(if id.is_empty() {
                    "simplest"
                } else {
                    &id
                })
            };
            needs
                .iter()
                .positions(|it| it.is_departure())
                .filter_map(without)
                .map(|index| (failure.failed.refactoring, index))
                .collect_vec()
        });
        let fresh = candidates.filter(|&(at, index)| {
            !results.judged[at].contains(&index) && tried.insert((at, index))
        });
        let fresh = fresh.into_group_map();
        if fresh.is_empty() {
            return Ok(());
        }
        found.extend(defects_of(fresh, search, judge, workers)?);
    }
}

/// `cases` has the indices for each refactoring.
fn defects_of(
    cases: HashMap<usize, Vec<u128>>,
    search: &FinishedSearch<'_>,
    judge: &Judge<'_>,
    workers: &mut WorkerSet,
) -> Result<Vec<FailedCase>, Error> {
    let mut found = Vec::new();
    for (refactoring, indices) in cases.into_iter().sorted() {
        let planned = &search.planned[refactoring];
        let cases: Vec<_> = indices.iter().map(|&index| planned.case(index)).try_collect()?;
        let judgements =
            judge.judge(planned.refactoring, &cases, &mut workers.named(&planned.engines))?;
        for (&index, case, judgements) in izip!(&indices, &cases, by_case(&judgements)) {
            let failures = failures_of_case(
                CaseRef { order: UNSCHEDULED, index },
                case,
                None,
                &judgements,
                planned,
                judge.registry(),
            );
            let defects = failures.into_iter().filter(|it| it.signature.class == Class::Defect);
            found.extend(defects);
        }
    }
    Ok(found)
}
