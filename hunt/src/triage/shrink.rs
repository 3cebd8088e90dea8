//! Looks for simpler failures, by taking one departure at a time out of a failing case. A run takes
//! simpler cases first, so this has work to do only in a shard, or in cases of over three departures.

use std::collections::HashSet;

use astgen_core::{Class, Gen};
use itertools::{Itertools, izip};

use super::group::group_failures;
use crate::{
    error::Error,
    judge::{Judge, by_case},
    plan::CaseRef,
    search::{FinishedSearch, failures_of_case},
    store::FailedCase,
    worker::WorkerSet,
};

/// The order of a case that was not part of the run.
pub(super) const UNSCHEDULED: u64 = u64::MAX;

/// Failures that are simpler than a minimal case of some defect, and that the run did not reach.
pub(super) fn simpler_failures(
    search: &FinishedSearch<'_>,
    judge: &Judge<'_>,
    workers: &mut WorkerSet,
) -> Result<Vec<FailedCase>, Error> {
    let FinishedSearch { results, planned, .. } = search;
    let (mut found, mut tried) = (Vec::new(), HashSet::new());
    loop {
        let groups = group_failures(results.failures.iter().chain(&found).enumerate(), planned);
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
            return Ok(found);
        }
        for (refactoring, indices) in fresh {
            let planned = &planned[refactoring];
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
    }
}
