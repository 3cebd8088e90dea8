//! From many failing cases to a short list: shrink, group, reduce, confirm.

pub(crate) mod confirm;
pub(crate) mod group;
pub(crate) mod reduce;
pub(crate) mod shrink;

use astgen_core::{Case, Class, Verdict};
use serde::{Deserialize, Serialize};

use crate::{Judgement, Objection, Registry};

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
}

impl Signature {
    pub(crate) fn of(
        case: &Case,
        engine: &str,
        objection: &Objection,
        registry: &Registry,
    ) -> Signature {
        let operation =
            &objection.culprit.as_ref().map_or(&case.request, |step| &step.request).refactoring;
        let failure = &objection.failure;
        // What is no defect is not worth a finding for each way in which it shows.
        let is_told_apart =
            objection.class == Class::Defect || failure.verdict == Verdict::StructureWrong;
        Signature {
            class: objection.class,
            family: registry
                .refactoring(operation)
                .map_or(operation.as_str(), |it| it.family())
                .to_owned(),
            engine: engine.to_owned(),
            verdict: failure.verdict,
            symptom: if is_told_apart { failure.symptom.clone() } else { String::new() },
            excuse: objection.excuse.clone(),
            is_step: objection.culprit.is_some(),
        }
    }

    /// The same however the operation came to be run.
    pub(crate) fn kind(&self) -> Signature {
        Signature { is_step: false, ..self.clone() }
    }

    /// The decisive objection of `judgement`, if it is of this kind.
    pub(crate) fn repeated_in<'j>(
        &self,
        case: &Case,
        judgement: &'j Judgement,
        registry: &Registry,
    ) -> Option<&'j Objection> {
        judgement.objections.first().filter(|objection| {
            Signature::of(case, &self.engine, objection, registry).kind() == self.kind()
        })
    }
}
