use crate::{Case, CompileError, Difference, Promise, Run, Step, Symptom, fault::named};

/// What became of a case. Of two failures, the one listed first takes precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The engine panicked or aborted.
    Crash,
    /// The engine did not answer in time.
    Hang,
    /// The engine went ahead and changed nothing.
    EmptyEdit,
    /// The edit cannot be applied.
    BadEdit,
    /// The input builds and the output does not.
    DoesNotCompile,
    /// Output, exit status or termination differ.
    BehaviourChanged,
    /// The engine went ahead silently where it must refuse or warn.
    ShouldRefuse,
    /// The engine refused where it is safe.
    ShouldApply,
    /// The inverse refactoring does not bring back the input.
    InverseDiffers,
    /// The promised change is absent, or something else changed.
    StructureWrong,
    /// Two engines disagree.
    EnginesDiffer,
    /// The engine went ahead, and no oracle objects.
    Ok,
    /// The engine has no such refactoring at that place.
    NotOffered,
    /// The engine declined.
    Refused,
    /// The input does not build, or does not behave the same twice.
    InvalidInput,
    /// An oracle could not judge: the input reached a limit, or a build did not finish.
    Inconclusive,
    /// The result lacks a comment of the input.
    CommentLost,
    /// A formatter changes its own result.
    NotIdempotent,
}

named!(
    Verdict, "verdict",
    Crash "crash",
    Hang "hang",
    EmptyEdit "empty-edit",
    BadEdit "bad-edit",
    DoesNotCompile "does-not-compile",
    BehaviourChanged "behaviour-changed",
    ShouldRefuse "should-refuse",
    ShouldApply "should-apply",
    InverseDiffers "inverse-differs",
    StructureWrong "structure-wrong",
    EnginesDiffer "engines-differ",
    Ok "ok",
    NotOffered "not-offered",
    Refused "refused",
    InvalidInput "invalid-input",
    Inconclusive "inconclusive",
    CommentLost "comment-lost",
    NotIdempotent "not-idempotent",
);

/// Whether a failure is the engine's to fix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Class {
    /// The engine broke the contract without a warning. No other class fails a run.
    Defect,
    /// astgen's way of composing several operations went wrong, not one of them.
    Recipe,
    /// True, but outside the contract, warned of, or known to be intended.
    Advisory,
}

named!(Class, "class", Defect "defect", Recipe "recipe", Advisory "advisory");

/// What an oracle has against one trial.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// What kind of thing went wrong.
    pub verdict: Verdict,
    /// What the oracle saw, as data. `detail` and `evidence` word it for reports.
    pub observed: Symptom,
    /// One line on this case. It begins with the compiler's error code where there is one.
    pub detail: String,
    /// A key for grouping: what failures of the same kind have in common, free of this case's names
    /// and values. It is only compared as a whole. Finding ids can depend on it, so keep its wording.
    pub symptom: String,
    /// The compiler's report, or both outputs, or nothing.
    pub evidence: String,
    /// The weakest promise that this breaks or, if it is inconclusive, leaves unchecked.
    pub breaks: Promise,
    /// An operation that the oracle ran and that may be to blame instead of the case's own.
    pub suspect: Option<Box<Step>>,
    /// For a change of behaviour, what the input did and what the result did.
    pub runs: Option<Box<[Run; 2]>>,
    /// The setting of conditional compilation that it needs, if it does not show in the usual one.
    pub setting: Option<String>,
    /// Whether only the case's [`Expectation`](crate::Expectation) makes this a failure.
    pub rests_on_expectation: bool,
    /// A smaller case that fails in the same way, if the oracle has found one. Reducing starts with it.
    pub smaller: Option<Box<Case>>,
}

impl Failure {
    /// A failure whose symptom is its detail.
    pub fn new(verdict: Verdict, detail: impl Into<String>) -> Self {
        let detail = detail.into();
        let breaks = match verdict {
            Verdict::Crash | Verdict::Hang | Verdict::EmptyEdit | Verdict::BadEdit => {
                Promise::NeverCrashes
            }
            Verdict::DoesNotCompile => Promise::Compiles,
            Verdict::BehaviourChanged | Verdict::Inconclusive | Verdict::CommentLost => {
                Promise::SameBehaviour
            }
            _ => Promise::Parses,
        };
        let symptom = detail.clone();
        let evidence = String::new();
        Failure {
            verdict,
            observed: Symptom::Other,
            detail,
            symptom,
            evidence,
            breaks,
            suspect: None,
            runs: None,
            setting: None,
            smaller: None,
            rests_on_expectation: matches!(verdict, Verdict::ShouldRefuse | Verdict::ShouldApply),
        }
    }

    /// Sets what the oracle saw.
    pub fn observing(self, observed: Symptom) -> Self {
        Failure { observed, ..self }
    }

    /// The compiler's error, if it rejected the result.
    pub fn compile_error(&self) -> Option<&CompileError> {
        match &self.observed {
            Symptom::Rejection(error) => Some(error),
            _ => None,
        }
    }

    /// Whether the compiler rejected the result with one of `codes`.
    pub fn has_error_code(&self, codes: &[&str]) -> bool {
        self.compile_error().and_then(|it| it.code.as_deref()).is_some_and(|it| codes.contains(&it))
    }

    /// What the result does otherwise than the input, if that is the failure.
    pub fn difference(&self) -> Option<&Difference> {
        match &self.observed {
            Symptom::Difference(difference) => Some(difference),
            _ => None,
        }
    }

    /// Sets the symptom.
    pub fn with_symptom(self, symptom: impl Into<String>) -> Self {
        Failure { symptom: symptom.into(), ..self }
    }

    /// Sets the evidence.
    pub fn with_evidence(self, evidence: impl Into<String>) -> Self {
        Failure { evidence: evidence.into(), ..self }
    }

    /// Sets the weakest promise that this breaks.
    pub fn breaking(self, breaks: Promise) -> Self {
        Failure { breaks, ..self }
    }

    /// Names an operation to judge by itself before the case's own is blamed.
    pub fn suspecting(self, step: Step) -> Self {
        Failure { suspect: Some(Box::new(step)), ..self }
    }
}
