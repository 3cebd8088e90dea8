//! How often a cause's choices fail, among all the cases that were judged.

use std::collections::{BTreeMap, HashMap, HashSet};

use astgen_core::Gen;
use itertools::Itertools;

use super::{group::FailureGroup, minimal::MinimalFailure};
use crate::{
    plan::{CaseOrigin, PlannedRefactoring},
    search::SearchResults,
    store::Cause,
};

/// For each minimal failure, how the judged cases that have its choices fared.
pub(super) struct CauseStats<'a> {
    planned: &'a [PlannedRefactoring<'a>],
    matching: HashMap<FailureKey<'a>, MatchingCases>,
}

/// A minimal failure's refactoring, its index and its engine.
type FailureKey<'a> = (usize, u128, &'a str);

/// The cases that have all the choices of a minimal failure.
#[derive(Default)]
struct MatchingCases {
    cases: u64,
    failed: u64,
    /// For each dimension that was varied, whether every such case failed.
    varied: BTreeMap<String, bool>,
}

fn key<'a>(failure: &MinimalFailure<'a>) -> FailureKey<'a> {
    (failure.failed.refactoring, failure.failed.case_ref.index, &failure.failed.signature.engine)
}

impl<'a> CauseStats<'a> {
    /// Goes through the judged cases once, for all the minimal failures of `groups`.
    pub(super) fn count(
        groups: &[FailureGroup<'a>],
        planned: &'a [PlannedRefactoring<'a>],
        results: &SearchResults,
    ) -> Self {
        let minimal =
            groups.iter().flat_map(|it| &it.minimal).filter(|it| !it.failed.has_opaque_choices());
        let mut matching = HashMap::new();
        for (refactoring, minimal) in minimal.into_group_map_by(|it| it.failed.refactoring) {
            let failures = results.failures.iter().filter(|it| it.refactoring == refactoring);
            let failed: HashSet<_> = failures
                .map(|it| (it.case_ref.index, &it.signature.engine, it.signature.verdict))
                .collect();
            let mut counts = minimal.iter().map(|_| MatchingCases::default()).collect_vec();
            for &index in &results.judged[refactoring] {
                let Some(choices) = planned[refactoring].cases.choices(index) else { continue };
                for (failure, matching) in
                    minimal.iter().zip(&mut counts).filter(|it| it.0.is_within(&choices))
                {
                    let signature = &failure.failed.signature;
                    let fails = failed.contains(&(index, &signature.engine, signature.verdict));
                    (matching.cases, matching.failed) =
                        (matching.cases + 1, matching.failed + u64::from(fails));
                    for choice in choices.departures() {
                        *matching.varied.entry(choice.dimension().to_owned()).or_insert(true) &=
                            fails;
                    }
                }
            }
            matching.extend(minimal.into_iter().map(key).zip(counts));
        }
        CauseStats { planned, matching }
    }

    pub(super) fn cause(&self, failure: &MinimalFailure<'_>) -> Cause {
        let refactoring = self.planned[failure.failed.refactoring].refactoring.name().to_owned();
        let Some(matching) =
            self.matching.get(&key(failure)).filter(|_| !failure.failed.has_opaque_choices())
        else {
            let sites = failure.choices.iter().filter(|it| it.dimension() == CaseOrigin::SITE);
            let variation = failure.failed.variation.iter().map(|it| format!("variation={it}"));
            let choices = sites.map(ToString::to_string).chain(variation).collect();
            return Cause {
                refactoring,
                choices,
                failed: failure.members.len() as u64,
                of: failure.members.len() as u64,
                irrelevant: Vec::new(),
            };
        };
        let needs = failure.needs().collect_vec();
        let irrelevant = matching.varied.iter().filter(|&(dimension, &always)| {
            always && needs.iter().all(|need| need.dimension() != dimension)
        });
        Cause {
            refactoring,
            choices: needs.iter().map(ToString::to_string).collect(),
            failed: matching.failed,
            of: matching.cases,
            irrelevant: irrelevant.map(|(dimension, _)| dimension.clone()).collect(),
        }
    }
}
