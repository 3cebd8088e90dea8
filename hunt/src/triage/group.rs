//! Failures that become one finding.

use std::collections::{BTreeMap, BTreeSet};

use astgen_core::{Class, Verdict};
use itertools::Itertools;

use super::minimal::{MinimalFailure, minimal_failures};
use crate::{
    judge::FailureSignature,
    plan::PlannedRefactoring,
    store::{BaselineStatus, FailedCase},
};

/// Failures that seem to have one cause.
pub(super) struct FailureGroup<'f> {
    /// The first stands for the group.
    pub(super) minimal: Vec<MinimalFailure<'f>>,
    /// That of the simplest failure that is like the first, with a number after it if that is taken.
    pub(super) id: String,
    pub(super) status: BaselineStatus,
    /// Whether the baseline's run saw some of these cases pass, or fail in another way. Then no
    /// known defect can be their cause.
    pub(super) is_regression: bool,
    /// The other ids under which a baseline may have it: those of the groups that joined it, and of
    /// the entries whose reproducers have its cause.
    pub(super) joined_ids: Vec<String>,
}

/// Groups `failures` as far as the search alone can tell: by their ids. Each comes with its position
/// among all failures.
pub(super) fn group_failures<'f>(
    failures: impl Iterator<Item = (usize, &'f FailedCase)>,
    planned: &[PlannedRefactoring<'_>],
) -> Vec<FailureGroup<'f>> {
    let mut by_kind = BTreeMap::<_, Vec<_>>::new();
    for failure @ (_, failed) in failures {
        let kind = FailureSignature { symptom: String::new(), ..failed.signature.without_step() };
        by_kind.entry(kind).or_default().push(failure);
    }
    let minimal = by_kind.into_values().flat_map(|it| minimal_failures(it, planned));
    let by_id = minimal.into_group_map_by(MinimalFailure::id).into_values();
    let groups = by_id.filter_map(FailureGroup::of);
    groups.sorted_by_cached_key(|it| (it.representative().complexity(), it.id.clone())).collect()
}

/// How many groups of defects there are among `failures`. Triage reduces one failure of each.
pub(crate) fn count_to_reduce(
    failures: &[FailedCase],
    planned: &[PlannedRefactoring<'_>],
) -> usize {
    let defects = failures.iter().enumerate().filter(|it| it.1.signature.class == Class::Defect);
    group_failures(defects, planned).len()
}

impl<'f> FailureGroup<'f> {
    /// `None` if `minimal` is empty.
    pub(super) fn of(mut minimal: Vec<MinimalFailure<'f>>) -> Option<FailureGroup<'f>> {
        minimal.sort_by_cached_key(MinimalFailure::complexity);
        let (id, status) = (minimal.first()?.id(), BaselineStatus::New);
        Some(FailureGroup { id, minimal, status, is_regression: false, joined_ids: Vec::new() })
    }

    /// One group for `groups`, which have one cause. `oddness` says how unusual the reproducer of each is.
    pub(super) fn joined(
        mut groups: Vec<FailureGroup<'f>>,
        oddness: impl Fn(&FailureGroup<'_>) -> f64,
    ) -> Option<FailureGroup<'f>> {
        // Show a change of behaviour in preference to a compile error: users do not notice it.
        groups.sort_by_cached_key(|it| {
            let is_noticed = it.representative().signature().verdict != Verdict::BehaviourChanged;
            (is_noticed, it.representative().complexity())
        });
        // The id is chosen without regard to reducing, so that it is the same from run to run.
        let kind = |it: &FailureGroup<'_>| {
            let signature = it.representative().signature();
            (signature.family.clone(), signature.verdict)
        };
        let (id, named) = groups.first().map(|it| (it.id.clone(), kind(it)))?;
        groups.sort_by_cached_key(|it| (kind(it) != named, oddness(it) as u64));
        let mut groups = groups.into_iter();
        let mut first = groups.next()?;
        first.joined_ids.push(std::mem::replace(&mut first.id, id));
        for other in groups {
            first.minimal.extend(other.minimal);
            first.joined_ids.push(other.id);
        }
        Some(first)
    }

    /// The failure whose case becomes the reproducer.
    pub(super) fn representative(&self) -> &MinimalFailure<'f> {
        &self.minimal[0]
    }

    /// The ids that it would have if only some of its minimal failures had been reached.
    pub(super) fn ids(&self) -> BTreeSet<String> {
        self.minimal.iter().map(MinimalFailure::id).chain(self.joined_ids.iter().cloned()).collect()
    }
}
