//! What judging a failing case once more says about its failure.

use astgen_core::{Case, Class, Verdict};
use itertools::Itertools;

use crate::{
    judge::{FailureSignature, Judgement, Objection},
    registry::Registry,
};

/// A case, judged again by fresh workers. It is built alone, unless the user has interrupted the run.
pub(super) struct Replay {
    pub(super) case: Case,
    pub(super) engines: Vec<String>,
    /// Whether to judge it before the others, in case the budget runs out.
    pub(super) is_urgent: bool,
    /// One for each engine. Empty if the budget ran out first.
    pub(super) judgements: Vec<Judgement>,
}

impl Replay {
    /// One that has not been judged yet.
    pub(super) fn pending(case: Case, engines: &[&str], is_urgent: bool) -> Replay {
        let engines = engines.iter().map(|&it| it.to_owned()).collect();
        Replay { case, engines, is_urgent, judgements: Vec::new() }
    }

    /// How it fails this time, if it does. `signature` says how it failed in the search.
    pub(super) fn failure(
        &self,
        signature: &FailureSignature,
        registry: &Registry,
    ) -> Option<(FailureSignature, &Judgement, &Objection)> {
        let engines = self.engines.iter().map(String::as_str).collect_vec();
        let (judgements, compare) =
            (self.judgements.iter().collect_vec(), signature.change.is_some());
        FailureSignature::of_judgements(&self.case, &engines, &judgements, compare, registry)
    }

    /// Whether what looked like a change between versions is a step that fails in both.
    pub(super) fn is_shared_step(&self, signature: &FailureSignature, registry: &Registry) -> bool {
        signature.is_step
            && self.failure(signature, registry).is_none()
            && !self.judgements.is_empty()
            && self.judgements.iter().all(Judgement::has_defect)
    }

    /// The signature that the failure must get in place of `signature`, if the replay contradicts
    /// that in a way that bears on the run's exit status.
    pub(super) fn correction(
        &self,
        signature: &FailureSignature,
        registry: &Registry,
    ) -> Option<FailureSignature> {
        match self.failure(signature, registry).map(|(shown, ..)| shown) {
            _ if self.judgements.is_empty() || self.is_shared_step(signature, registry) => None,
            Some(shown) if signature.is_repeated_by(&shown) => None,
            Some(shown) if shown.class == Class::Defect => Some(shown),
            _ if !signature.fails_a_run() => None,
            Some(shown) if shown.verdict == Verdict::Inconclusive => Some(shown),
            _ => Some(signature.flaky()),
        }
    }
}
