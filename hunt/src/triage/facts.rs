//! What is known of one reduced failure. Grouping, titles and ranks are functions of this alone, so
//! they work alike for tables, seeds, real code, fixtures and the reproducers in a baseline.

use astgen_core::{
    Case, Diagnosis, DifferenceKind, Language, OutputChange, Suspect, Symptom, Verdict,
};
use itertools::Itertools;

use super::subject::SeenFailure;
use crate::{judge::FailureSignature, registry::Registry};

#[derive(Clone, Debug)]
pub(super) struct Facts {
    pub(super) signature: FailureSignature,
    pub(super) symptom: Symptom,
    /// The lint or the option that fails, in a tool that rewrites whole programs.
    pub(super) rule: Option<String>,
    pub(super) diagnosis: Diagnosis,
    /// The suspect that a probe, or the texts alone, showed to be the cause.
    pub(super) cause: Option<Suspect>,
    /// Whether the failure needs all that its input has.
    pub(super) is_minimal: bool,
    /// The words and signs of the input.
    pub(super) size: usize,
    /// How many other entries the menu has from which it takes one.
    pub(super) other_offers: usize,
}

impl Facts {
    pub(super) fn of(
        case: &Case,
        signature: &FailureSignature,
        failure: &SeenFailure,
        is_minimal: bool,
        language: &dyn Language,
    ) -> Facts {
        let is_sign = |c: char| !c.is_alphanumeric() && c != '_';
        let pieces =
            case.program.files().flat_map(|(_, it)| it.split(is_sign).chain(it.matches(is_sign)));
        let mut facts = Facts {
            signature: signature.without_step(),
            symptom: failure.symptom.clone(),
            rule: case.request.rule.clone().filter(|it| *it == signature.symptom),
            diagnosis: language.diagnose(case, failure.after.as_ref(), &failure.symptom),
            cause: None,
            is_minimal,
            other_offers: 0,
            size: pieces.filter(|it| !it.trim().is_empty()).count(),
        };
        facts.settle(|_| false);
        facts
    }

    /// `cures` says whether the probe of the suspect at a position cured the failure.
    pub(super) fn settle(&mut self, cures: impl Fn(usize) -> bool) {
        let mut suspects = self.diagnosis.suspects.iter().enumerate();
        self.cause =
            suspects.find(|(at, it)| it.probe.is_none() || cures(*at)).map(|(_, it)| it.clone());
    }

    /// What `subject`, such as the name of a refactoring, does wrong and when.
    pub(super) fn title(&self, subject: &str) -> String {
        let Diagnosis { fault, circumstance, is_told_by_symptom, .. } = &self.diagnosis;
        if *is_told_by_symptom && self.signature.verdict != Verdict::Hang {
            return format!("{subject} {}", self.signature.symptom);
        }
        // What an unreduced input has may have nothing to do with its failure.
        let needed = if self.is_minimal { circumstance.as_str() } else { "" };
        let (fault, circumstance) = match &self.cause {
            Some(it) => (it.cause.as_str(), it.circumstance.as_str()),
            None if fault.is_empty() => (self.fault(), needed),
            None => (fault.as_str(), needed),
        };
        [subject, fault, circumstance].into_iter().filter(|it| !it.is_empty()).join(" ")
    }

    fn fault(&self) -> &'static str {
        let Symptom::Difference(difference) = &self.symptom else {
            return fault_of(self.signature.verdict);
        };
        match difference.kind {
            DifferenceKind::TestGone => "makes a test disappear",
            DifferenceKind::Ending { .. } => "changes how the program ends",
            DifferenceKind::Output { change: OutputChange::More, .. } => {
                "makes code run more often"
            }
            DifferenceKind::Output { change: OutputChange::Fewer, .. } => {
                "makes code run less often"
            }
            DifferenceKind::Output { change: OutputChange::Reordered, .. } => {
                "changes the order of evaluation"
            }
            _ => "changes what the program computes",
        }
    }
}

/// What a title calls the one at fault, where `engines` fail at the `refactoring`.
pub(super) fn subject_of<'r>(refactoring: &'r str, engines: usize, registry: &Registry) -> &'r str {
    match engines {
        _ if !registry.refactoring(refactoring).is_ok_and(|it| it.judges_parser()) => refactoring,
        ..=1 => "the parser",
        _ => "each parser",
    }
}

/// What a refactoring does wrong, if no more is known than the `verdict`.
pub(super) fn fault_of(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Crash => "crashes",
        Verdict::Hang => "hangs",
        Verdict::BadEdit => "gives an edit that cannot be applied",
        Verdict::EmptyEdit => "is offered and changes nothing",
        Verdict::DoesNotCompile => "writes code that does not compile",
        Verdict::BehaviourChanged => "changes what the program does",
        Verdict::ShouldRefuse => "goes ahead where it has to refuse",
        Verdict::ShouldApply => "refuses what it can do",
        Verdict::StructureWrong => "does not make the change that it is named for",
        Verdict::InverseDiffers => "is not undone by its inverse",
        Verdict::CommentLost => "loses a comment",
        Verdict::NotIdempotent => "changes its own result",
        Verdict::EnginesDiffer => "gives another result than the other engine",
        _ => "could not be judged",
    }
}
