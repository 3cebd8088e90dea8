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

/// A failure, or the reproducer of an entry, as [`join_unreduced`] sees it.
pub(super) struct Candidate<S> {
    /// `None` for a regression, which is new whatever it looks like.
    pub(super) signature: Option<S>,
    pub(super) is_known: bool,
    /// Whether the time ran out before it was reduced.
    pub(super) is_cut_short: bool,
}

/// Adds each unlisted one of `causes` to a known one with its signature, if either was cut short.
/// Nothing can tell the two apart then, and a slow night must not make a known defect new.
pub(super) fn join_unreduced<S: Eq>(
    causes: Vec<Vec<usize>>,
    all: &[Candidate<S>],
) -> Vec<Vec<usize>> {
    let (mut known, mut new): (Vec<_>, Vec<_>) =
        causes.into_iter().partition(|it| it.iter().any(|&at| all[at].is_known));
    let may_be = |own: &Candidate<S>, other: &Candidate<S>| {
        other.is_known
            && own.signature.is_some()
            && own.signature == other.signature
            && (own.is_cut_short || other.is_cut_short)
    };
    new.retain(|members| {
        let explains = |&other: &usize| members.iter().all(|&at| may_be(&all[at], &all[other]));
        let cause = known.iter_mut().find(|it| it.iter().any(explains));
        cause.map(|it| it.extend(members)).is_none()
    });
    [new, known].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_for_lack_of_time_is_a_failure_known_by_its_signature() {
        let is_known = |signature, [own, other]: [bool; 2]| {
            let all = [
                Candidate { signature, is_known: false, is_cut_short: own },
                Candidate { signature: Some("E1"), is_known: true, is_cut_short: other },
            ];
            join_unreduced(vec![vec![0], vec![1]], &all) == [[1, 0]]
        };
        assert!(is_known(Some("E1"), [true, false]) && is_known(Some("E1"), [false, true]));
        assert!(!is_known(Some("E1"), [false, false]));
        assert!(!is_known(Some("E2"), [true, true]) && !is_known(None, [true, true]));
    }
}
