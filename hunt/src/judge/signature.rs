use astgen_core::{Case, Class, Verdict};
use serde::{Deserialize, Serialize};

use super::{
    judgement::{Judgement, Objection},
    version_diff::VersionDiff,
};
use crate::registry::Registry;

/// The reason that a flaky finding gives. Its id is made from these words.
pub(crate) const FLAKY: &str = "flaky: it did not repeat alone, on a fresh worker";

/// How a case failed, in terms that other cases can share.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct FailureSignature {
    pub(crate) class: Class,
    /// The family of the operation that is to blame.
    pub(crate) family: String,
    pub(crate) engine: String,
    pub(crate) verdict: Verdict,
    pub(crate) symptom: String,
    pub(crate) excuse: Option<String>,
    /// Whether that operation is not the case's own, but a step of it, its inverse or a control.
    pub(crate) is_step: bool,
    /// In a comparison of two versions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) change: Option<VersionDiff>,
    /// Whether it failed to repeat. Only triage finds that out, so no journal has it.
    #[serde(skip)]
    pub(crate) is_flaky: bool,
}

impl FailureSignature {
    fn of(
        case: &Case,
        engine: &str,
        objection: &Objection,
        registry: &Registry,
    ) -> FailureSignature {
        let request = objection.culprit.as_ref().map_or(&case.request, |step| &step.request);
        let (operation, failure) =
            (registry.refactoring(&request.refactoring).ok(), &objection.failure);
        let lint =
            request.rule.as_ref().filter(|_| operation.is_some_and(|it| it.is_whole_program()));
        // Only a defect is worth a separate finding for each symptom.
        let keeps_symptom =
            objection.class == Class::Defect || failure.verdict == Verdict::StructureWrong;
        FailureSignature {
            class: objection.class,
            family: operation.map_or(request.refactoring.as_str(), |it| it.family()).to_owned(),
            engine: engine.to_owned(),
            verdict: failure.verdict,
            symptom: if keeps_symptom {
                lint.unwrap_or(&failure.symptom).clone()
            } else {
                String::new()
            },
            excuse: objection.excuse.clone(),
            is_step: objection.culprit.is_some(),
            change: None,
            is_flaky: false,
        }
    }

    /// The same whether the operation was asked for directly or was a step of another.
    pub(crate) fn without_step(&self) -> FailureSignature {
        FailureSignature { is_step: false, ..self.clone() }
    }

    /// Whether a baseline has to know it for a run to pass.
    pub(crate) fn fails_a_run(&self) -> bool {
        self.class == Class::Defect && self.change != Some(VersionDiff::Fix)
            || self.verdict == Verdict::Inconclusive && !self.is_flaky
    }

    /// The same failure, once it has turned out not to repeat.
    pub(crate) fn flaky(&self) -> FailureSignature {
        FailureSignature {
            class: Class::Advisory,
            excuse: Some(FLAKY.to_owned()),
            is_flaky: true,
            ..self.clone()
        }
    }

    /// Whether `other` is this failure again. Alone, the compiler may name another of a program's
    /// errors first, so the symptom need not be the same.
    pub(crate) fn is_repeated_by(&self, other: &FailureSignature) -> bool {
        let essentials = |it: &FailureSignature| (it.class, it.verdict, it.change);
        essentials(self) == essentials(other) && !self.is_flaky
    }

    /// The failure that the engines' `judgements` of one case show: the last engine's, or if they are
    /// two versions to `compare`, the one behind what has changed.
    pub(crate) fn of_judgements<'j>(
        case: &Case,
        engines: &[&str],
        judgements: &[&'j Judgement],
        compare: bool,
        registry: &Registry,
    ) -> Option<(FailureSignature, &'j Judgement, &'j Objection)> {
        if let Some(at) =
            judgements.iter().position(|it| it.verdict() == Some(Verdict::Inconclusive))
        {
            let objection = judgements[at].objections.first()?;
            let signature = FailureSignature::of(case, engines[at], objection, registry);
            return Some((signature, judgements[at], objection));
        }
        let change = match judgements {
            [old, new] if compare => Some(VersionDiff::between(old, new)?),
            _ => None,
        };
        let failing =
            if change == Some(VersionDiff::Fix) { 0 } else { judgements.len().checked_sub(1)? };
        let objection = judgements[failing].objections.iter().find(|it| {
            change.is_none_or(|it| it <= VersionDiff::Fix)
                || it.failure.verdict == Verdict::EnginesDiffer
        })?;
        let signature = FailureSignature {
            change,
            ..FailureSignature::of(case, engines[failing], objection, registry)
        };
        Some((signature, judgements[failing], objection))
    }
}
