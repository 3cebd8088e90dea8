//! Builds the cases of a batch.

use std::{
    collections::{BTreeSet, HashMap},
    ops::Range,
};

use astgen_core::{Case, FaultFinder, Offers, Request, Target, catch_crash};
use itertools::{Itertools, izip};

use super::schedule::CaseBatch;
use crate::{
    error::{Error, catch_bug},
    judge::Judge,
    plan::{CaseKind, CaseRef, PlannedRefactoring},
    registry::NamedEngine,
};

/// At how many places of one program an exploring sweep tries an assist.
const MOST_PLACES: usize = 4;

/// A case, with where it came from.
#[derive(Clone)]
pub(super) struct BatchCase {
    /// The planned case that it is, or was made from.
    pub(super) case_ref: CaseRef,
    pub(super) case: Case,
    /// The variation that made it from that one. Two are joined by `+`.
    pub(super) variation: Option<String>,
    /// Which variations of it to try.
    pub(super) variations: Range<usize>,
}

impl BatchCase {
    /// Whether an earlier round has judged it, so that it is here only for more of its variations.
    pub(super) fn is_repeat(&self, kind: CaseKind) -> bool {
        kind == CaseKind::Listed && self.variations.start > 0
    }
}

/// The cases of a batch that could not be tried.
#[derive(Default)]
pub(super) struct UntriedCases {
    /// The generator panicked.
    pub(super) unbuilt: u64,
    /// The least of the messages of those.
    pub(super) panic: Option<String>,
    /// Seeds and variations, which are not expected to be all valid.
    pub(super) discarded: u64,
}

/// The cases that `batch` names. In a sweep, each names a program, which has a case for each thing that
/// an engine offers at each of its targets.
pub(super) fn build_cases(
    planned: &PlannedRefactoring<'_>,
    batch: &CaseBatch,
    judge: &Judge<'_>,
    engines: &mut [NamedEngine<'_>],
    untried: &mut UntriedCases,
) -> Result<Vec<BatchCase>, Error> {
    let built = izip!(&batch.cases, &batch.efforts).map(|(&case_ref, effort)| {
        let case = catch_crash(|| planned.case(case_ref.index)).map_err(|it| it.to_string())?;
        let (case, variations) = (case.map_err(|it| it.to_string())?, effort.variations.clone());
        Ok::<_, String>(BatchCase { case_ref, case, variation: None, variations })
    });
    let (mut built, panics): (Vec<_>, Vec<_>) = built.partition_result();
    (untried.unbuilt, untried.panic) = (panics.len() as u64, panics.into_iter().min());
    if planned.is_seeded || matches!(planned.kind, CaseKind::Explored | CaseKind::Broken) {
        discard_invalid(&mut built, judge, untried)?;
    }
    if let Some(faults) = planned.refactoring.faults().filter(|_| planned.kind == CaseKind::Broken)
    {
        let mut cases = built.iter().flat_map(|it| broken(it, faults)).collect_vec();
        discard_invalid(&mut cases, judge, untried)?;
        return Ok(cases);
    }
    let Some(all_targets) = planned.refactoring.sweep() else { return Ok(built) };

    let mut cases = Vec::new();
    for swept in built {
        let effort = izip!(&batch.cases, &batch.efforts).find(|(it, _)| **it == swept.case_ref);
        let Case { program, request, .. } = &swept.case;
        let mut targets =
            effort.and_then(|(_, it)| it.targets.clone()).unwrap_or_else(|| all_targets(program));
        // A seed's test may select something that no sweep would, such as several statements.
        if planned.is_seeded && !targets.contains(&request.target) {
            targets.push(request.target.clone());
        }
        let mut requests = offered(planned, &swept.case, &targets, engines)?;
        // No engine lists a rename among its offers.
        if let (CaseKind::Explored, Ok(rename)) =
            (planned.kind, judge.registry().refactoring("rename"))
        {
            let renames = program.files().flat_map(|(path, _)| rename.sites(program, path));
            requests.extend(renames.filter(|it| targets.contains(&it.target)));
        }
        if planned.kind == CaseKind::Explored {
            requests = thinned(requests, &request.target);
        }
        cases.extend(requests.into_iter().map(|request| {
            let mut offered = swept.clone();
            offered.case.request = request;
            offered
        }));
    }
    Ok(cases)
}

/// The `valid` case with each of its `faults`. A panic on some odd program costs only that program.
fn broken(valid: &BatchCase, faults: FaultFinder) -> Vec<BatchCase> {
    // In the user's code, each site has its fault already.
    if valid.case.request.break_with.is_some() {
        return vec![valid.clone()];
    }
    let faults = catch_bug(|| Ok(faults(&valid.case.program, None))).unwrap_or_default();
    let case = |(name, case)| BatchCase { case, variation: Some(name), ..valid.clone() };
    faults.into_iter().map(case).collect()
}

/// Keeps all `requests` at the program's `own` target, and a few others of each refactoring, spread
/// over the program. Some assists are offered nearly everywhere, and would take all the time.
fn thinned(requests: Vec<Request>, own: &Target) -> Vec<Request> {
    let (counts, mut seen) =
        (requests.iter().counts_by(|it| it.refactoring.clone()), HashMap::new());
    let keeps = |request: &Request| {
        let position =
            *seen.entry(request.refactoring.clone()).and_modify(|it| *it += 1).or_insert(0);
        position % counts[&request.refactoring].div_ceil(MOST_PLACES) == 0 || request.target == *own
    };
    requests.into_iter().filter(keeps).collect()
}

/// Keeps the cases whose programs build and come to an end.
pub(super) fn discard_invalid(
    cases: &mut Vec<BatchCase>,
    judge: &Judge<'_>,
    untried: &mut UntriedCases,
) -> Result<(), Error> {
    let inputs = cases.iter().map(|it| (&it.case, it.variation.is_some())).collect_vec();
    let mut are_usable = judge.are_usable(&inputs)?.into_iter();
    untried.discarded += cases.extract_if(.., |_| are_usable.next() != Some(true)).count() as u64;
    Ok(())
}

fn offered(
    planned: &PlannedRefactoring<'_>,
    case: &Case,
    targets: &[Target],
    engines: &mut [NamedEngine<'_>],
) -> Result<Vec<Request>, Error> {
    let mut requests = Vec::new();
    for target in targets {
        let mut names = BTreeSet::new();
        for (_, engine) in engines.iter_mut() {
            match engine.offers(&case.program, target)? {
                Offers::Listed(offered) => names.extend(offered),
                // A request for the sweep itself lists the offers again, so the crash or hang
                // repeats as a case that the oracles see.
                _ => names.extend([planned.refactoring.name().to_owned()]),
            }
        }
        requests.extend(names.iter().map(|name| Request::new(name, target.clone())));
    }
    Ok(requests)
}
