//! Turns a group and the last judgement of its reproducer into a finding.

use std::path::Path;

use astgen_core::{Case, Class, Program, Verdict};
use itertools::Itertools;

use super::{FLAKY, Signature, census::Census, group::Group, shrink::UNSCHEDULED};
use crate::{Finding, Judgement, Objection, Registry, diff, fixture};

/// A case, judged again by fresh workers and built alone.
pub(crate) struct Replay {
    pub(crate) case: Case,
    pub(crate) engines: Vec<String>,
    /// One for each engine. None if the budget ran out first.
    pub(crate) judgements: Vec<Judgement>,
}

impl Replay {
    /// What it shows now, of a case that failed as `signature` says.
    pub(crate) fn shown(
        &self,
        signature: &Signature,
        registry: &Registry,
    ) -> Option<(Signature, &Judgement, &Objection)> {
        let engines = self.engines.iter().map(String::as_str).collect_vec();
        let (judgements, compare) =
            (self.judgements.iter().collect_vec(), signature.change.is_some());
        Signature::shown(&self.case, &engines, &judgements, compare, registry)
    }

    /// Whether what looked like a change between versions is a step that fails in both.
    fn is_shared_step(&self, signature: &Signature, registry: &Registry) -> bool {
        signature.is_step
            && self.shown(signature, registry).is_none()
            && !self.judgements.is_empty()
            && self.judgements.iter().all(Judgement::has_defect)
    }

    /// What the failure has to be filed under instead of `signature`, if that bears on the run's status.
    pub(crate) fn correction(
        &self,
        signature: &Signature,
        registry: &Registry,
    ) -> Option<Signature> {
        match self.shown(signature, registry).map(|(shown, ..)| shown) {
            _ if self.judgements.is_empty() || self.is_shared_step(signature, registry) => None,
            Some(shown) if signature.is_repeated_by(&shown) => None,
            Some(shown) if shown.class == Class::Defect => Some(shown),
            _ if !signature.fails_a_run() => None,
            Some(shown) if shown.verdict == Verdict::Inconclusive => Some(shown),
            _ => Some(signature.flaky()),
        }
    }
}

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
    /// `replay` is that of the group's reproducer. `flags` make `astgen check` judge as the run did.
    /// `None` for a change between versions that turns out to be a step that fails in both.
    pub(crate) fn exhibit(
        &self,
        group: &Group<'_>,
        replay: &Replay,
        flags: &str,
    ) -> Option<Exhibit> {
        let (signature, id) = (group.representative().signature(), group.id.clone());
        if replay.is_shared_step(signature, self.registry) {
            return None;
        }
        let shown = replay.shown(signature, self.registry);
        let judgement = shown.as_ref().map(|(_, it, _)| *it).or(replay.judgements.last());
        let repeated =
            shown.filter(|(it, ..)| signature.is_repeated_by(it)).map(|(.., objection)| objection);
        let mut case = replay.case.clone();
        let mut after = judgement.and_then(|it| it.outcome.as_ref().ok()?.program()).cloned();
        // An edit that did not fail this time would be taken for the one that did.
        after.take_if(|_| repeated.is_none() && signature.change.is_none());
        if let Some(step) = repeated.and_then(|objection| objection.culprit.as_ref()) {
            case = Case::new(step.program.clone(), step.request.clone());
            after = step.outcome.program().cloned();
        }
        let (verdict, class, reason) = match (repeated, judgement) {
            (Some(objection), _) => (signature.verdict, signature.class, objection.excuse.clone()),
            (None, Some(_)) => (signature.verdict, Class::Advisory, Some(FLAKY.to_owned())),
            (None, None) if signature.fails_a_run() => {
                let reason =
                    format!("the budget ran out before its {} was confirmed", signature.verdict);
                (Verdict::Inconclusive, Class::Advisory, Some(reason))
            }
            (None, None) => (signature.verdict, signature.class, signature.excuse.clone()),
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
            verdict,
            class,
            flaky: reason.as_deref() == Some(FLAKY),
            reason,
            change: signature.change.filter(|_| repeated.is_some() || class == Class::Defect),
            rule: case.request.rule.clone(),
            offer: case.request.offer.clone(),
            standing: group.standing,
            oracles: judgement
                .iter()
                .flat_map(|it| &it.objections)
                .filter(|it| it.class == class)
                .map(|it| it.oracle.clone())
                .unique()
                .collect(),
            detail: repeated.map_or(&signature.symptom, |it| &it.failure.detail).clone(),
            cases: group
                .seeds
                .iter()
                .map(|it| it.members.len() as u64 - u64::from(it.failed.slot.0 == UNSCHEDULED))
                .sum(),
            causes: group.seeds.iter().map(|seed| self.census.cause(seed)).collect(),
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

/// Changes in their order. Defects first, new ones before known. What a user would not notice
/// comes before what they would.
pub(crate) fn rank(finding: &Finding) -> impl Ord + use<> {
    (
        finding.change.is_none(),
        finding.change,
        finding.class != Class::Defect,
        !finding.is_inconclusive(),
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
