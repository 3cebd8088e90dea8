//! Tells known failures from new ones. Grouping is a heuristic, so a baseline covers only the
//! causes that it lists: the rest of a group is split off as a new finding.

use std::collections::HashSet;

use itertools::Itertools;

use super::{
    group::{FailureGroup, group_failures},
    history::RunHistory,
    minimal::MinimalFailure,
};
use crate::store::{Baseline, BaselineStatus, FailedCase};

/// Splits `groups` of `failures` until each is known or new as a whole.
pub(super) fn split_known<'f>(
    groups: Vec<FailureGroup<'f>>,
    failures: &'f [FailedCase],
    baseline: &Baseline,
    history: &RunHistory<'_>,
) -> Vec<FailureGroup<'f>> {
    let is_new = |&position: &usize| {
        let failed = &failures[position];
        failed.signature.class == astgen_core::Class::Defect
            && history.is_new_since(baseline.history(), failed)
    };
    let (mut decided, mut split_off) = (Vec::new(), Vec::new());
    for group in groups {
        let is_listed = listed_failures(&group, baseline);
        if !group.representative().signature().fails_a_run() || !is_listed.contains(&true) {
            decided.push(group);
            continue;
        }
        let (mut known, mut new) = (Vec::new(), Vec::new());
        for (mut failure, is_listed) in group.minimal.into_iter().zip(is_listed) {
            if is_listed && !is_new(&failure.position()) {
                new.extend(failure.members.extract_if(.., |it| is_new(it)));
                known.push(failure);
            } else {
                new.extend(failure.members);
            }
        }
        decided.extend(
            FailureGroup::of(known).map(|it| FailureGroup { status: BaselineStatus::Known, ..it }),
        );
        let new = new.into_iter().map(|position| (position, &failures[position]));
        split_off.extend(group_failures(new, history.planned));
    }

    // A group that was split off may have the id of a known one, and then gets a number after it.
    let mut taken: HashSet<_> = decided.iter().map(|it| it.id.clone()).collect();
    for mut group in split_off {
        let own = group.id.clone();
        for number in 2.. {
            let is_listed = baseline.lists(&group.id);
            if is_listed && group.id != own && baseline.lists_whole(&group.id) {
                group.status = BaselineStatus::Known;
            }
            if (!is_listed || group.status == BaselineStatus::Known)
                && taken.insert(group.id.clone())
            {
                break;
            }
            (group.id, group.status) = (format!("{own}-{number}"), BaselineStatus::New);
        }
        decided.push(group);
    }
    decided
}

/// For each minimal failure of `group`, whether the baseline has its cause.
fn listed_failures(group: &FailureGroup<'_>, baseline: &Baseline) -> Vec<bool> {
    let is_whole = group.ids().iter().any(|id| baseline.lists_whole(id));
    let listed = group.minimal.iter().filter(|failure| baseline.lists(&failure.id())).collect_vec();
    let is_met_again = |failure| listed.iter().any(|known| repeats(failure, known));
    group
        .minimal
        .iter()
        .map(|it| is_whole || baseline.lists(&it.id()) || is_met_again(it))
        .collect()
}

/// Whether `failure` is the failure `known`, reached in another way: as a step of something else, or
/// by the same departures in another generator of the refactoring.
fn repeats(failure: &MinimalFailure<'_>, known: &MinimalFailure<'_>) -> bool {
    let has_same_departures = failure.failed.refactoring == known.failed.refactoring
        && failure.choices.departures().next().is_some()
        && failure.choices.departures().eq(known.choices.departures());
    failure.signature().without_step() == known.signature().without_step()
        && (failure.signature().is_step || has_same_departures)
}
