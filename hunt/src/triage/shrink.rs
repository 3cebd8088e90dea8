//! Shrinks failures by choosing again. A run takes simpler cases first, so this has work to do only
//! in a shard, or past the triples.

use std::collections::HashSet;

use astgen_core::{Class, Gen};
use itertools::{Itertools, izip};

use super::group;
use crate::{
    Error, Judge, Registry, crew::Crew, journal::Failed, judge::by_case, quarry::Quarry,
    tally::Tally,
};

/// The slot of a case that was not part of the run.
pub(crate) const UNSCHEDULED: u64 = u64::MAX;

/// Failures that are simpler than a minimal case of some defect, and that the run did not reach.
pub(crate) fn simpler_failures(
    tally: &Tally,
    quarries: &[Quarry<'_>],
    judge: &Judge<'_>,
    registry: &Registry,
    crew: &mut Crew,
) -> Result<Vec<(usize, Failed)>, Error> {
    let (mut found, mut tried) = (Vec::new(), HashSet::new());
    loop {
        let groups = group::groups(tally.failures.iter().chain(&found).enumerate(), quarries);
        let seeds = groups
            .iter()
            .flat_map(|it| &it.seeds)
            .filter(|it| it.failed.signature.class == Class::Defect);
        let candidates = seeds.flat_map(|seed| {
            let needs = seed.needs();
            let without = |left_out: usize| {
                let id = needs
                    .iter()
                    .enumerate()
                    .filter(|(at, _)| *at != left_out)
                    .map(|(_, it)| it)
                    .join(",");
                quarries[seed.refactoring].cases.find(if id.is_empty() { "simplest" } else { &id })
            };
            needs
                .iter()
                .positions(|it| it.is_departure())
                .filter_map(without)
                .map(|index| (seed.refactoring, index))
                .collect_vec()
        });
        let fresh = candidates
            .filter(|&(at, index)| !tally.judged[at].contains(&index) && tried.insert((at, index)));
        let fresh = fresh.into_group_map();
        if fresh.is_empty() {
            return Ok(found);
        }
        for (refactoring, indices) in fresh {
            let quarry = &quarries[refactoring];
            let cases: Vec<_> = indices.iter().map(|&index| quarry.case(index)).try_collect()?;
            let judgements =
                judge.judge(quarry.refactoring, &cases, &mut crew.named(&quarry.engines))?;
            for (&index, case, judgements) in izip!(&indices, &cases, by_case(&judgements)) {
                let failures =
                    Failed::all((UNSCHEDULED, index), case, &judgements, quarry, registry);
                let defects = failures.into_iter().filter(|it| it.signature.class == Class::Defect);
                found.extend(defects.map(|it| (refactoring, it)));
            }
        }
    }
}
