//! Groups failures by their cause: it finds the minimal ones, and joins those that look alike.

use std::collections::{BTreeMap, BTreeSet};

use astgen_core::{Choice, Verdict};
use itertools::Itertools;

use super::minimal::{MinimalFailure, minimal_failures};
use crate::{
    judge::FailureSignature,
    plan::PlannedRefactoring,
    store::{BaselineStatus, FailedCase},
};

/// An edit or a choice that fails in this many different surroundings is taken for the cause. In
/// fewer, each failure may have a cause of its own.
const SURROUNDINGS: usize = 4;

/// Failures that seem to have one cause. It becomes one finding.
pub(super) struct FailureGroup<'f> {
    /// The first stands for the group.
    pub(super) minimal: Vec<MinimalFailure<'f>>,
    /// That of the first minimal failure, with a number after it if that is taken.
    pub(super) id: String,
    pub(super) status: BaselineStatus,
}

/// Groups `failures`, each of which comes with its position among all failures.
pub(super) fn group_failures<'f>(
    failures: impl Iterator<Item = (usize, &'f FailedCase)>,
    planned: &[PlannedRefactoring<'_>],
) -> Vec<FailureGroup<'f>> {
    let mut by_kind = BTreeMap::<_, Vec<_>>::new();
    for failure @ (_, failed) in failures {
        let kind = FailureSignature { symptom: String::new(), ..failed.signature.without_step() };
        by_kind.entry(kind).or_default().push(failure);
    }
    let mut joinable = BTreeMap::<_, Vec<_>>::new();
    for (mut kind, failures) in by_kind {
        // One wrong edit compiles in some surroundings and not in others, so these two may join.
        if kind.verdict == Verdict::BehaviourChanged {
            kind.verdict = Verdict::DoesNotCompile;
        }
        joinable.entry(kind).or_default().extend(minimal_failures(failures, planned));
    }
    joinable.into_values().flat_map(join).collect()
}

/// Each failure joins the first group that has its cause. Groups never merge, so one failure cannot
/// chain two causes together.
fn join(mut minimal: Vec<MinimalFailure<'_>>) -> Vec<FailureGroup<'_>> {
    minimal.sort_by_cached_key(MinimalFailure::complexity);
    let mut groups: Vec<Vec<JoinCandidate<'_>>> = Vec::new();
    for candidate in JoinCandidate::all(minimal) {
        let is_alike = |it: &JoinCandidate<'_>| {
            it.has_cause_of(&candidate) || it.failure.id() == candidate.failure.id()
        };
        match groups.iter_mut().find(|group| group.iter().any(is_alike)) {
            Some(group) => group.push(candidate),
            None => groups.push(vec![candidate]),
        }
    }
    let failures = groups.into_iter().map(|group| group.into_iter().map(|it| it.failure).collect());
    failures.filter_map(FailureGroup::of).collect()
}

/// A minimal failure, with what it has in common with many others.
struct JoinCandidate<'f> {
    failure: MinimalFailure<'f>,
    /// The shape of its edit, if that same edit fails in many surroundings.
    common_edit: Option<u64>,
    /// Those of its departures that fail in combination with many others.
    common_choices: Vec<Choice>,
}

impl<'f> JoinCandidate<'f> {
    fn all(minimal: Vec<MinimalFailure<'f>>) -> Vec<JoinCandidate<'f>> {
        let edit =
            |it: &MinimalFailure<'_>| it.failed.edit.filter(|_| !it.failed.has_opaque_choices());
        let edit_in_dimensions = |it: &MinimalFailure<'_>| {
            (
                it.failed.refactoring,
                edit(it),
                it.choices.departures().map(Choice::dimension).join(" "),
            )
        };
        let combination = |it: &MinimalFailure<'_>| {
            Some(it.choices.departures().cloned().collect_vec())
                .filter(|choices| choices.len() > 1 && !it.is_incidental())
        };
        let edits = minimal.iter().counts_by(edit_in_dimensions);
        let combinations = minimal.iter().filter_map(combination).unique().flatten().counts();
        let candidate = |failure| JoinCandidate {
            common_edit: edit(&failure)
                .filter(|_| edits[&edit_in_dimensions(&failure)] >= SURROUNDINGS),
            common_choices: combination(&failure)
                .into_iter()
                .flatten()
                .filter(|choice| combinations[choice] >= SURROUNDINGS)
                .collect(),
            failure,
        };
        minimal.into_iter().map(candidate).collect()
    }

    fn has_cause_of(&self, other: &JoinCandidate<'_>) -> bool {
        let (a, b) = (&self.failure, &other.failure);
        let same_symptom = a.signature().verdict == b.signature().verdict
            && a.signature().symptom == b.signature().symptom;
        if a.is_identified_by_symptom() || b.is_identified_by_symptom() {
            return same_symptom && a.failed.kind_of_variation == b.failed.kind_of_variation;
        }
        let same_edit = self.common_edit.is_some() && self.common_edit == other.common_edit;
        let (ours, theirs) =
            (a.choices.departures().collect_vec(), b.choices.departures().collect_vec());
        let shared =
            ours.iter().filter(|choice| theirs.iter().any(|it| it.name() == choice.name())).count();
        let same_dimensions =
            ours.iter().map(|it| it.dimension()).eq(theirs.iter().map(|it| it.dimension()));
        match (ours.len(), theirs.len()) {
            // Both fail in the simplest case.
            (0, 0) => true,
            (0, _) | (_, 0) => same_symptom && a.failed.refactoring == b.failed.refactoring,
            // The choices of one are among those of the other.
            _ if shared == ours.len().min(theirs.len()) => true,
            (1, 1) => (same_symptom || same_edit) && same_dimensions,
            _ => {
                self.common_choices.iter().any(|it| other.common_choices.contains(it))
                    || same_symptom && same_dimensions
                    || (same_symptom || same_edit) && shared > 0
            }
        }
    }
}

impl<'f> FailureGroup<'f> {
    /// `None` if `minimal` is empty.
    pub(super) fn of(mut minimal: Vec<MinimalFailure<'f>>) -> Option<FailureGroup<'f>> {
        // Show a change of behaviour in preference to a compile error: users do not notice it.
        minimal.sort_by_key(|it| it.signature().verdict != Verdict::BehaviourChanged);
        Some(FailureGroup { id: minimal.first()?.id(), minimal, status: BaselineStatus::New })
    }

    /// The failure whose case becomes the reproducer.
    pub(super) fn representative(&self) -> &MinimalFailure<'f> {
        &self.minimal[0]
    }

    /// The ids that it would have if only some of its minimal failures had been reached.
    pub(super) fn ids(&self) -> BTreeSet<String> {
        self.minimal.iter().map(MinimalFailure::id).collect()
    }
}
