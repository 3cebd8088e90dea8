//! A failing case on its way through reducing and probing.

use astgen_core::{Case, Class, Fault, Language, Program, Symptom, Verdict};
use itertools::{Itertools, izip};

use super::facts::Facts;
use crate::{
    judge::{FailureSignature, Judge, Judgement, Objection, broken, by_case},
    registry::{NamedEngine, Registry},
};

pub(super) struct Subject {
    pub(super) case: Case,
    /// The failure's engine, after the one that it is compared with if that matters.
    pub(super) engines: Vec<String>,
    /// How it has to keep failing. `None` for any defect, until it has been judged.
    pub(super) signature: Option<FailureSignature>,
    /// How `case` fails. `None` until it has been seen to.
    pub(super) failure: Option<SeenFailure>,
    /// Whether no single cut is left that keeps the failure.
    pub(super) is_minimal: bool,
    pub(super) other_offers: usize,
    pub(super) facts: Option<Facts>,
}

/// What a judgement shows of a failure.
#[derive(Clone)]
pub(super) struct SeenFailure {
    pub(super) after: Option<Program>,
    pub(super) symptom: Symptom,
    pub(super) detail: String,
    pub(super) offer: Option<String>,
    pub(super) rests_on_expectation: bool,
    pub(super) smaller: Option<Box<Case>>,
}

impl Subject {
    pub(super) fn new(case: Case, engines: &[&str], signature: Option<FailureSignature>) -> Self {
        let engines = engines.iter().map(|&it| it.to_owned()).collect();
        Subject {
            case,
            engines,
            signature,
            failure: None,
            is_minimal: false,
            other_offers: 0,
            facts: None,
        }
    }

    /// Puts in the fault that the case asks for, once it is no longer cut. Its facts are then those
    /// that its stored reproducer will give.
    pub(super) fn put_in_fault(&mut self, registry: &Registry) {
        if let Some(case) = broken(&self.case, registry) {
            self.case = case;
        }
    }

    /// What can be said of it without a probe. `None` until it has been seen to fail.
    pub(super) fn read_facts(&self, language: &dyn Language) -> Option<Facts> {
        let (signature, failure) = self.signature.as_ref().zip(self.failure.as_ref())?;
        let facts = Facts::of(&self.case, signature, failure, self.is_minimal, language);
        Some(Facts { other_offers: self.other_offers, ..facts })
    }

    /// Whether each failing try costs a timeout or the start of a worker.
    pub(super) fn is_slow_to_judge(&self) -> bool {
        let has_no_frame = |it: &SeenFailure| it.symptom == Symptom::crash(None);
        self.signature.as_ref().is_some_and(|it| it.verdict == Verdict::Hang)
            || self.failure.as_ref().is_some_and(has_no_frame)
    }
}

/// Judges versions of subjects with one job's workers.
pub(super) struct Trials<'a, 'e> {
    pub(super) judge: &'a Judge<'a>,
    pub(super) engines: &'a mut [NamedEngine<'e>],
}

impl Trials<'_, '_> {
    /// For each case, its failure if that is the one of its subject.
    pub(super) fn repeat(
        &mut self,
        tries: &[(&Subject, &Case)],
    ) -> Result<Vec<Option<SeenFailure>>, Fault> {
        let cases = tries.iter().map(|(_, case)| (*case).clone()).collect_vec();
        let judgements = self.judge.judge_each(&cases, self.engines)?;
        let pairs = tries.iter().map(|(subject, case)| [&subject.case, *case]).collect_vec();
        let spoilt = self.judge.gain_errors(&pairs)?;
        let seen = izip!(tries, by_case(&judgements), spoilt).map(
            |((subject, case), judgements, is_spoilt)| {
                let (_, judgement, objection) = self.failure_of(subject, case, &judgements)?;
                (objection.culprit.is_none() && !is_spoilt)
                    .then(|| SeenFailure::of(judgement, objection))
            },
        );
        Ok(seen.collect())
    }

    /// Judges the subjects as they are. Where a step is to blame, that step becomes the case.
    pub(super) fn first_look(&mut self, subjects: &mut [&mut Subject]) -> Result<(), Fault> {
        let cases = subjects.iter().map(|it| it.case.clone()).collect_vec();
        let judgements = self.judge.judge_each(&cases, self.engines)?;
        for (subject, judgements) in izip!(subjects, by_case(&judgements)) {
            let failure = self.failure_of(subject, &subject.case, &judgements);
            let Some((signature, judgement, objection)) = failure else { continue };
            let mut seen = SeenFailure::of(judgement, objection);
            if let Some(step) = &objection.culprit {
                subject.case = Case::new(step.program.clone(), step.request.clone());
                (seen.after, seen.offer) =
                    (step.outcome.program().cloned(), step.request.offer.clone());
            }
            (subject.signature, subject.failure) = (Some(signature.without_step()), Some(seen));
        }
        Ok(())
    }

    fn failure_of<'j>(
        &self,
        subject: &Subject,
        case: &Case,
        judgements: &[&'j Judgement],
    ) -> Option<(FailureSignature, &'j Judgement, &'j Objection)> {
        let engines = self.engines.iter().map(|(name, _)| *name).collect_vec();
        let wanted = subject.signature.as_ref();
        let compare = wanted.is_some_and(|it| it.change.is_some());
        let registry = self.judge.registry();
        FailureSignature::of_judgements(case, &engines, judgements, compare, registry).filter(
            |(shown, ..)| match wanted {
                Some(wanted) => shown.without_step() == wanted.without_step(),
                None => shown.class == Class::Defect,
            },
        )
    }
}

impl SeenFailure {
    pub(super) fn of(judgement: &Judgement, objection: &Objection) -> SeenFailure {
        SeenFailure {
            after: judgement.outcome.as_ref().ok().and_then(|it| it.program()).cloned(),
            symptom: objection.failure.observed.clone(),
            detail: objection.failure.detail.clone(),
            offer: judgement.offer.clone(),
            rests_on_expectation: objection.failure.rests_on_expectation,
            smaller: objection.failure.smaller.clone(),
        }
    }
}
