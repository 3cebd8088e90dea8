//! Tells known failures from new ones. A failure is known if the baseline lists its id, or if it has
//! the cause of one that is listed or of an entry's reproducer. But a case that the baseline's run
//! saw pass, or fail in another way, is new whatever it looks like.

use std::collections::HashSet;

use astgen_core::Class;
use itertools::Itertools;

use super::{
    group::{FailureGroup, group_failures},
    history::RunHistory,
};
use crate::store::{Baseline, BaselineStatus, FailedCase};

/// Marks the `groups` whose ids are listed, and splits the regressions off them.
pub(super) fn split_known<'f>(
    groups: Vec<FailureGroup<'f>>,
    failures: &'f [FailedCase],
    baseline: &Baseline,
    history: &RunHistory<'_>,
) -> Vec<FailureGroup<'f>> {
    let is_new = |&position: &usize| {
        let failed = &failures[position];
        failed.signature.class == Class::Defect && history.is_new_since(baseline.history(), failed)
    };
    let (mut decided, mut split_off) = (Vec::new(), Vec::new());
    for mut group in groups {
        if !group.representative().signature().fails_a_run() || !baseline.lists(&group.id) {
            group.is_regression = group.minimal.iter().flat_map(|it| &it.members).any(is_new);
            decided.push(group);
            continue;
        }
        if baseline.overrules_history(&group.id) {
            decided.push(FailureGroup { status: BaselineStatus::Known, ..group });
            continue;
        }
        let (mut known, mut new) = (Vec::new(), Vec::new());
        for mut failure in group.minimal {
            if is_new(&failure.position()) {
                new.extend(failure.members);
            } else {
                new.extend(failure.members.extract_if(.., |it| is_new(it)));
                known.push(failure);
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
        group.is_regression = group.status == BaselineStatus::New;
        decided.push(group);
    }
    decided
}

/// Makes one group of `groups`, which have one cause, or two if some are regressions beside known
/// ones. `entries` are the ids of the baseline's entries whose reproducers have that cause too.
pub(super) fn join_known<'f>(
    groups: Vec<FailureGroup<'f>>,
    entries: Vec<String>,
    oddness: impl Fn(&FailureGroup<'_>) -> f64,
) -> Vec<FailureGroup<'f>> {
    let is_known =
        !entries.is_empty() || groups.iter().any(|it| it.status == BaselineStatus::Known);
    let (known, new) = groups.into_iter().partition(|it| is_known && !it.is_regression);
    let known = FailureGroup::joined(known, &oddness).map(|mut it| {
        it.joined_ids.extend(entries);
        FailureGroup { status: BaselineStatus::Known, ..it }
    });
    known.into_iter().chain(FailureGroup::joined(new, &oddness)).collect_vec()
}
