//! From many failing cases to a short list.

use std::{collections::BTreeMap, path::Path};

use astgen_core::{Case, Class, Program, Request, Verdict};
use itertools::Itertools;

use crate::{Finding, Judgement, Objection, diff};

/// What the failures of one finding have in common.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Signature {
    class: Class,
    /// The operation that is to blame.
    operation: String,
    pub(crate) engine: String,
    pub(crate) verdict: Verdict,
    symptom: String,
    excuse: Option<String>,
}

impl Signature {
    pub(crate) fn of(case: &Case, engine: &str, objection: &Objection) -> Signature {
        let request = objection.culprit.as_ref().map_or(&case.request, |step| &step.request);
        // What is no defect is not worth a finding for each way in which it shows.
        let is_defect = objection.class == Class::Defect;
        Signature {
            class: objection.class,
            operation: request.refactoring.clone(),
            engine: engine.to_owned(),
            verdict: objection.failure.verdict,
            symptom: match objection.failure.verdict {
                Verdict::DoesNotCompile | Verdict::BehaviourChanged if !is_defect => String::new(),
                _ => objection.failure.symptom.clone(),
            },
            excuse: objection.excuse.clone(),
        }
    }

    fn id(&self) -> String {
        let Signature { class, operation, engine, verdict, symptom, excuse } = self;
        let text = format!("{class} {engine} {symptom} {}", excuse.as_deref().unwrap_or_default());
        format!("{operation}-{verdict}-{:06x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()) >> 40)
    }
}

/// Where a case is to be found again. The least is the simplest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Origin {
    pub(crate) departures: usize,
    /// The position of the refactoring in the run.
    pub(crate) refactoring: usize,
    pub(crate) index: u128,
}

/// The failures of one signature. It does not depend on the order in which they come.
#[derive(Debug)]
pub(crate) struct Group {
    pub(crate) simplest: Origin,
    /// What was asked there, which in a sweep the index does not say.
    pub(crate) request: Request,
    cases: u64,
    /// No set contains another.
    causes: Vec<Vec<String>>,
}

#[derive(Debug, Default)]
pub(crate) struct Groups(pub(crate) BTreeMap<Signature, Group>);

impl Groups {
    pub(crate) fn add(
        &mut self,
        signature: Signature,
        origin: Origin,
        request: &Request,
        departures: Vec<String>,
    ) {
        let group = self.0.entry(signature).or_insert(Group {
            simplest: origin,
            request: request.clone(),
            cases: 0,
            causes: Vec::new(),
        });
        group.cases += 1;
        if origin < group.simplest {
            (group.simplest, group.request) = (origin, request.clone());
        }
        let contains =
            |large: &[String], small: &[String]| small.iter().all(|choice| large.contains(choice));
        if !group.causes.iter().any(|cause| contains(&departures, cause)) {
            group.causes.retain(|cause| !contains(cause, &departures));
            group.causes.push(departures);
        }
    }
}

/// A finding, with what its folder shows.
pub(crate) struct Exhibit {
    pub(crate) finding: Finding,
    pub(crate) case: Case,
    pub(crate) after: Option<Program>,
    pub(crate) evidence: String,
}

impl Exhibit {
    /// `judgement` is of the group's simplest `case`, judged again by itself. `flags` make
    /// `astgen check` judge as the run did.
    pub(crate) fn new(
        signature: &Signature,
        group: &Group,
        mut case: Case,
        judgement: &Judgement,
        folder: &Path,
        flags: &str,
    ) -> Exhibit {
        let repeated = judgement.objections.iter().find(|it| {
            let again = Signature::of(&case, &signature.engine, it);
            (again.class, again.verdict, again.operation.as_str())
                == (signature.class, signature.verdict, signature.operation.as_str())
        });
        let mut after =
            judgement.outcome.as_ref().ok().and_then(|outcome| outcome.program()).cloned();
        if let Some(step) = repeated.and_then(|objection| objection.culprit.as_ref()) {
            case = Case::new(step.program.clone(), step.request.clone());
            after = step.outcome.program().cloned();
        }
        let (class, reason) = match repeated {
            Some(_) => (signature.class, signature.excuse.clone()),
            None => (
                Class::Advisory,
                Some("flaky: it did not repeat alone, on a fresh worker".to_owned()),
            ),
        };
        let id = signature.id();
        let reproducer = format!("findings/{id}/repro.rs");
        let finding = Finding {
            refactoring: signature.operation.clone(),
            engine: signature.engine.clone(),
            verdict: signature.verdict,
            class,
            reason,
            detail: repeated.map_or(&signature.symptom, |it| &it.failure.detail).clone(),
            cases: group.cases,
            causes: group
                .causes
                .iter()
                .cloned()
                .sorted_by_key(|cause| (cause.len(), cause.clone()))
                .collect(),
            replay: format!(
                "astgen check {}{flags}",
                quoted(&folder.join(&reproducer).to_string_lossy())
            ),
            diff: after.as_ref().map(|after| diff(&case.program, after, 2)).unwrap_or_default(),
            id,
            reproducer,
        };
        let evidence = repeated.map(|it| it.failure.evidence.clone()).unwrap_or_default();
        Exhibit { finding, case, after, evidence }
    }
}

/// Defects first. Among them, what a user would not notice comes before what they would.
pub(crate) fn rank(finding: &Finding) -> impl Ord + use<> {
    (
        finding.class,
        finding.verdict != Verdict::BehaviourChanged,
        finding.verdict,
        finding.id.clone(),
    )
}

/// `word` as a shell takes it.
pub(crate) fn quoted(word: &str) -> String {
    if word.chars().all(|c| c.is_alphanumeric() || "-_./=,:".contains(c)) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
