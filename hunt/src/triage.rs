//! From many failing cases to a short list: shrink, group, reduce, confirm.

pub(crate) mod census;
pub(crate) mod confirm;
pub(crate) mod group;
pub(crate) mod reduce;
pub(crate) mod shrink;
pub(crate) mod standing;

use astgen_core::{Case, Class, Verdict};
use serde::{Deserialize, Serialize};

use crate::{Change, Judgement, Objection, Registry};

const FLAKY: &str = "flaky: it did not repeat alone, on a fresh worker";

/// How a case failed, in terms that other cases can share.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Signature {
    pub(crate) class: Class,
    /// The family of the operation that is to blame.
    pub(crate) family: String,
    pub(crate) engine: String,
    pub(crate) verdict: Verdict,
    pub(crate) symptom: String,
    pub(crate) excuse: Option<String>,
    /// Whether that operation is a step of the case's own, or its inverse.
    pub(crate) is_step: bool,
    /// In a comparison of two versions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) change: Option<Change>,
}

impl Signature {
    fn of(case: &Case, engine: &str, objection: &Objection, registry: &Registry) -> Signature {
        let request = objection.culprit.as_ref().map_or(&case.request, |step| &step.request);
        let (operation, failure) =
            (registry.refactoring(&request.refactoring).ok(), &objection.failure);
        let lint =
            request.rule.as_ref().filter(|_| operation.is_some_and(|it| it.is_whole_program()));
        // What is no defect is not worth a finding for each way in which it shows.
        let is_told_apart =
            objection.class == Class::Defect || failure.verdict == Verdict::StructureWrong;
        Signature {
            class: objection.class,
            family: operation.map_or(request.refactoring.as_str(), |it| it.family()).to_owned(),
            engine: engine.to_owned(),
            verdict: failure.verdict,
            symptom: if is_told_apart {
                lint.unwrap_or(&failure.symptom).clone()
            } else {
                String::new()
            },
            excuse: objection.excuse.clone(),
            is_step: objection.culprit.is_some(),
            change: None,
        }
    }

    /// The same however the operation came to be run.
    pub(crate) fn kind(&self) -> Signature {
        Signature { is_step: false, ..self.clone() }
    }

    /// Whether a baseline has to know it for a run to pass.
    pub(crate) fn fails_a_run(&self) -> bool {
        self.class == Class::Defect && self.change != Some(Change::Fix)
            || self.verdict == Verdict::Inconclusive && self.excuse.as_deref() != Some(FLAKY)
    }

    /// The same failure, once it has turned out not to repeat.
    pub(crate) fn flaky(&self) -> Signature {
        Signature { class: Class::Advisory, excuse: Some(FLAKY.to_owned()), ..self.clone() }
    }

    /// Whether `other` is this failure again. Alone, the compiler may name another of a program's
    /// errors first, so the symptom need not be the same.
    pub(crate) fn is_repeated_by(&self, other: &Signature) -> bool {
        let gist = |it: &Signature| (it.class, it.verdict, it.change);
        gist(self) == gist(other) && self.excuse.as_deref() != Some(FLAKY)
    }

    /// The failure that the engines' `judgements` of one case show: the last engine's, or if they are
    /// two versions to `compare`, the one behind what has changed.
    pub(crate) fn shown<'j>(
        case: &Case,
        engines: &[&str],
        judgements: &[&'j Judgement],
        compare: bool,
        registry: &Registry,
    ) -> Option<(Signature, &'j Judgement, &'j Objection)> {
        if let Some(at) =
            judgements.iter().position(|it| it.verdict() == Some(Verdict::Inconclusive))
        {
            let objection = judgements[at].objections.first()?;
            let signature = Signature::of(case, engines[at], objection, registry);
            return Some((signature, judgements[at], objection));
        }
        let change = match judgements {
            [old, new] if compare => Some(Change::between(old, new)?),
            _ => None,
        };
        let witness =
            if change == Some(Change::Fix) { 0 } else { judgements.len().checked_sub(1)? };
        let objection = judgements[witness].objections.iter().find(|it| {
            change.is_none_or(|it| it <= Change::Fix)
                || it.failure.verdict == Verdict::EnginesDiffer
        })?;
        let signature =
            Signature { change, ..Signature::of(case, engines[witness], objection, registry) };
        Some((signature, judgements[witness], objection))
    }
}
