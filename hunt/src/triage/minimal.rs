//! Finds the minimal failures, which explain all the others.
//!
//! A failing case is *minimal* if no failing case of the same verdict has a subset of its choices.
//! Every other failure is explained by a minimal one whose choices it has, whatever its error code.
//! So a common bug cannot hide a rare one that needs other choices. Crashes, wrong structures and
//! failures that the choices did not aim at must also have the same symptom.

use astgen_core::{Choice, Choices, Class, Gen, Verdict};
use itertools::Itertools;

use crate::{judge::FailureSignature, plan::PlannedRefactoring, store::FailedCase};

/// A minimal failing case, and the failures that it explains.
pub(super) struct MinimalFailure<'f> {
    pub(super) failed: &'f FailedCase,
    pub(super) choices: Choices,
    /// The positions among all failures of those that it explains, its own first.
    pub(super) members: Vec<usize>,
}

/// The minimal ones among `failures`, each of which comes with its position among all failures.
pub(super) fn minimal_failures<'f>(
    mut failures: Vec<(usize, &'f FailedCase)>,
    planned: &[PlannedRefactoring<'_>],
) -> Vec<MinimalFailure<'f>> {
    let candidate = |(position, failed): (usize, &'f FailedCase)| MinimalFailure {
        failed,
        choices: planned[failed.refactoring]
            .cases
            .choices(failed.case_ref.index)
            .unwrap_or_default(),
        members: vec![position],
    };
    // The choices are worked out twice, since keeping those of all failures would fill the memory.
    failures.sort_by_cached_key(|it| candidate(*it).complexity());
    let mut minimal: Vec<MinimalFailure<'_>> = Vec::new();
    for failure in failures.into_iter().map(candidate) {
        let explaining = minimal.iter_mut().filter(|it| it.explains(&failure));
        match explaining.min_by_key(|it| it.signature().symptom != failure.signature().symptom) {
            Some(simpler) => simpler.members.extend(failure.members),
            None => minimal.push(failure),
        }
    }
    minimal
}

impl<'f> MinimalFailure<'f> {
    pub(super) fn signature(&self) -> &'f FailureSignature {
        &self.failed.signature
    }

    /// Its position among all failures.
    pub(super) fn position(&self) -> usize {
        self.members[0]
    }

    /// The choices that the failure needs. There are none in a sweep or on real code, where the
    /// choices say nothing of the cause.
    pub(super) fn needs(&self) -> impl Iterator<Item = &Choice> {
        let has_telling_choices = !self.failed.has_opaque_choices();
        self.choices
            .iter()
            .filter(move |it| has_telling_choices && (it.is_departure() || it.is_label()))
    }

    /// Whether `choices` include all that it needs.
    pub(super) fn is_within(&self, choices: &Choices) -> bool {
        self.needs().all(|need| choices.get(need.dimension()) == Some(need.name()))
    }

    /// Whether the failing operation is not one that the case's choices were made for: it was met in
    /// a sweep, on real code, or as a step of something else.
    pub(super) fn is_incidental(&self) -> bool {
        self.failed.has_opaque_choices() || self.signature().is_step
    }

    /// Whether its symptom says more of its cause than its choices do.
    pub(super) fn is_identified_by_symptom(&self) -> bool {
        let gave_no_edit = self.signature().verdict < Verdict::DoesNotCompile;
        self.signature().class != Class::Defect
            || gave_no_edit
            || self.signature().verdict == Verdict::StructureWrong
            || self.is_incidental()
    }

    /// Sorts the simplest first, and otherwise in the order of the run.
    pub(super) fn complexity(&self) -> impl Ord + use<'f> {
        let FailedCase { refactoring, case_ref, request, variation, fixture, .. } = self.failed;
        let place = request.as_ref().map(|it| {
            Box::new((&it.target.file, it.target.range.start, it.target.range.end, &it.refactoring))
        });
        let varied = variation.as_ref().and(fixture.as_deref()).map(|text| (text.len(), text));
        (
            self.is_incidental(),
            varied,
            self.choices.departures().count(),
            *refactoring,
            *case_ref,
            place,
        )
    }

    /// The id of its finding. It comes from the cause alone, so it is the same in every run that
    /// meets the cause. Baselines hold these, so the way in which it is made cannot change.
    pub(super) fn id(&self) -> String {
        let FailureSignature { class, family, engine, verdict, symptom, excuse, change, .. } =
            self.signature();
        let cause =
            if self.is_identified_by_symptom() { symptom.clone() } else { self.needs().join(",") };
        let cause =
            [cause.as_str()].into_iter().chain(self.failed.kind_of_variation.as_deref()).join(" ");
        let change = change.map(|it| it.to_string()).unwrap_or_default();
        let text =
            format!("{class} {engine} {cause} {}{change}", excuse.as_deref().unwrap_or_default());
        format!("{family}-{verdict}-{:06x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()) >> 40)
    }

    fn explains(&self, other: &MinimalFailure<'_>) -> bool {
        let (ours, theirs) = (self.signature(), other.signature());
        // One bug gives different error codes in different surroundings, but panics at one site.
        let needs_symptom = self.is_incidental()
            || other.is_incidental()
            || matches!(ours.verdict, Verdict::Crash | Verdict::StructureWrong);
        self.failed.refactoring == other.failed.refactoring
            && self.failed.kind_of_variation == other.failed.kind_of_variation
            && self.is_within(&other.choices)
            && (!needs_symptom || ours.symptom == theirs.symptom)
    }
}
