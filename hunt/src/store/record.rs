//! What the journal keeps of one batch.

use std::sync::Arc;

use astgen_core::{Case, Gen, Request};
use serde::{Deserialize, Serialize};

use super::{counts::RefactoringStats, header::RunHeader};
use crate::{
    error::Error,
    fixture,
    judge::FailureSignature,
    plan::{CaseRef, PlannedRefactoring},
};

/// The counts and the failures of one batch of cases.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct BatchRecord {
    /// The position of the refactoring in the run.
    pub(crate) refactoring: usize,
    #[serde(rename = "slots")]
    pub(crate) cases: Vec<CaseRef>,
    /// One for each engine.
    #[serde(rename = "rows")]
    pub(crate) stats: Vec<RefactoringStats>,
    pub(crate) failures: Vec<FailedCase>,
    /// How long its job took over it. No result depends on this.
    #[serde(default)]
    pub(crate) milliseconds: u64,
}

impl BatchRecord {
    /// Whether all its cases lie within the catalog of `header`.
    pub(super) fn fits(&self, header: &RunHeader) -> bool {
        let mut cases = self.cases.iter().chain(self.failures.iter().map(|it| &it.case_ref));
        header
            .catalog
            .get(self.refactoring)
            .is_some_and(|(_, size)| cases.all(|it| it.index < *size))
    }
}

/// One way in which one case failed in one engine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct FailedCase {
    /// The position of its refactoring in the run. The journal has that once, in the batch's record,
    /// from which `SearchResults::add` fills it in.
    #[serde(skip)]
    pub(crate) refactoring: usize,
    #[serde(rename = "slot")]
    pub(crate) case_ref: CaseRef,
    /// The case's id, which unlike its index outlasts changes to the generator.
    #[serde(rename = "case", default, skip_serializing_if = "Option::is_none")]
    pub(crate) id: Option<Box<str>>,
    /// The case as a fixture, if it has no id of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) fixture: Option<Box<str>>,
    /// The offer that failed, if there were several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) offer: Option<Box<str>>,
    /// What was asked, where the choices do not say: in a sweep, or on real code.
    pub(crate) request: Option<Box<Request>>,
    /// What made the case from a planned one that passed. `fixture` then holds it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) variation: Option<Box<str>>,
    /// The kind of its last variation, if its symptom alone is alike for many causes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) kind_of_variation: Option<Box<str>>,
    pub(crate) signature: Arc<FailureSignature>,
    /// The shape of the engine's edit, if it made one.
    pub(crate) edit: Option<u64>,
}

impl FailedCase {
    /// Its engine, after the one that it is compared with if that matters.
    pub(crate) fn engines<'s>(&'s self, planned: &PlannedRefactoring<'s>) -> Vec<&'s str> {
        if self.signature.change.is_some() {
            return planned.engines.clone();
        }
        let is_compared = self.signature.verdict == astgen_core::Verdict::EnginesDiffer
            || planned.refactoring.judges_parser();
        let peer = planned.engines.iter().find(|it| is_compared && **it != self.signature.engine);
        peer.into_iter().copied().chain([self.signature.engine.as_str()]).collect()
    }

    /// Whether its choices say nothing of why it fails, as in a sweep or on real code.
    pub(crate) fn has_opaque_choices(&self) -> bool {
        self.request.is_some()
    }

    /// Builds the case again. `planned` is its refactoring.
    pub(crate) fn case(&self, planned: &PlannedRefactoring<'_>) -> Result<Case, Error> {
        let mut case = match &self.fixture {
            Some(text) if self.request.is_some() => {
                fixture::parse(text, planned.files).map_err(|error| {
                    Error::Usage(format!("a case in the journal is damaged: {error}"))
                })?
            }
            _ => {
                let mut case = planned.case(self.case_ref.index)?;
                case.request = self.request.as_deref().cloned().unwrap_or(case.request);
                case
            }
        };
        case.request.offer = self.offer.as_deref().map(str::to_owned).or(case.request.offer);
        Ok(case)
    }

    /// Finds the case anew in `planned`, whose generator is not the one that gave the index.
    pub(crate) fn relocate(&mut self, planned: &PlannedRefactoring<'_>) -> Result<(), String> {
        match (&self.id, &self.fixture) {
            (Some(id), _) => {
                let gone = || format!("`{}` has no case `{id}`", planned.refactoring.name());
                self.case_ref.index = planned.cases.find(id).ok_or_else(gone)?;
            }
            // Any index will do: triage ignores the choices of a failure that has its own request.
            (_, Some(text)) => {
                let case =
                    fixture::parse(text, planned.files).map_err(|error| error.to_string())?;
                (self.case_ref.index, self.request) = (0, Some(Box::new(case.request)));
            }
            _ => return Err("it names its cases by their index alone".to_owned()),
        }
        Ok(())
    }
}
