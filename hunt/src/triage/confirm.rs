//! Turns a group and the last judgement of its reproducer into a finding.

use std::path::Path;

use astgen_core::{Case, Class, Program, Verdict};
use itertools::Itertools;

use super::{Signature, census::Census, group::Group, shrink::UNSCHEDULED};
use crate::{Finding, Judgement, Registry, Standing, diff, fixture};

/// A finding, with what its folder shows.
pub(crate) struct Exhibit {
    pub(crate) finding: Finding,
    pub(crate) case: Case,
    pub(crate) after: Option<Program>,
    pub(crate) evidence: String,
    /// For the engine's own suite.
    pub(crate) test: Option<String>,
}

/// Writes findings up.
pub(crate) struct Clerk<'a> {
    pub(crate) registry: &'a Registry,
    pub(crate) census: Census<'a>,
    pub(crate) folder: &'a Path,
}

impl Clerk<'_> {
    /// `judgements` are those of `engines` on the reproducer `case`, built alone. `flags` make
    /// `astgen check` judge as the run did. `None` for a change between versions that turns out to be
    /// a step that fails in both.
    pub(crate) fn exhibit(
        &self,
        group: &Group<'_>,
        mut case: Case,
        engines: &[&str],
        judgements: &[&Judgement],
        flags: &str,
    ) -> Option<Exhibit> {
        let (seed, id) = (group.representative(), group.representative().id());
        let signature = &seed.failed.signature;
        let shown =
            Signature::shown(&case, engines, judgements, signature.change.is_some(), self.registry);
        if shown.is_none() && signature.is_step && judgements.iter().all(|it| it.has_defect()) {
            return None;
        }
        let judgement = shown.as_ref().map_or(*judgements.last()?, |(_, judgement, _)| judgement);
        // Alone, the compiler may name another of a program's errors first.
        let gist = |it: &Signature| (it.class, it.verdict, it.change);
        let repeated =
            shown.filter(|(it, ..)| gist(it) == gist(signature)).map(|(.., objection)| objection);
        let mut after =
            judgement.outcome.as_ref().ok().and_then(|outcome| outcome.program()).cloned();
        if let Some(step) = repeated.and_then(|objection| objection.culprit.as_ref()) {
            case = Case::new(step.program.clone(), step.request.clone());
            after = step.outcome.program().cloned();
        }
        let (class, reason) = match repeated {
            Some(objection) => (signature.class, objection.excuse.clone()),
            None => (
                Class::Advisory,
                Some("flaky: it did not repeat alone, on a fresh worker".to_owned()),
            ),
        };
        let writer = self
            .registry
            .engine(&signature.engine)
            .ok()
            .and_then(|it| it.test_writer)
            .filter(|_| class == Class::Defect && !fixture::is_of_crate(&case.program));
        let test = writer.and_then(|write| write(&id.replace('-', "_"), &case, after.as_ref()));
        let reproducer = format!("findings/{id}/repro.rs");
        let finding = Finding {
            aliases: group.ids().into_iter().filter(|alias| *alias != id).collect(),
            refactoring: case.request.refactoring.clone(),
            engine: signature.engine.clone(),
            verdict: signature.verdict,
            class,
            reason,
            flaky: repeated.is_none(),
            change: signature.change.filter(|_| repeated.is_some()),
            rule: case.request.rule.clone(),
            standing: Standing::New,
            oracles: judgement
                .objections
                .iter()
                .filter(|it| it.class == class)
                .map(|it| it.oracle.clone())
                .unique()
                .collect(),
            detail: repeated.map_or(&signature.symptom, |it| &it.failure.detail).clone(),
            cases: group
                .0
                .iter()
                .map(|it| it.cases - u64::from(it.failed.slot.0 == UNSCHEDULED))
                .sum(),
            causes: group.0.iter().map(|seed| self.census.cause(seed)).collect(),
            replay: format!(
                "astgen check {}{flags}",
                quoted(&self.folder.join(&reproducer).to_string_lossy())
            ),
            diff: after.as_ref().map(|after| diff(&case.program, after, 2)).unwrap_or_default(),
            id,
            reproducer,
        };
        let evidence = repeated.map(|it| it.failure.evidence.clone()).unwrap_or_default();
        Some(Exhibit { finding, case, after, evidence, test })
    }
}

/// Changes in their order. Defects first, new ones before known. What a user would not notice comes before what they would.
pub(crate) fn rank(finding: &Finding) -> impl Ord + use<> {
    (
        finding.change.is_none(),
        finding.change,
        finding.class,
        finding.standing,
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
