//! Turns a group and the last judgement of its reproducer into a finding.

use std::{collections::HashSet, path::Path};

use astgen_core::{Case, Choices, Class, Gen, Program, Verdict};
use itertools::Itertools;

use super::{
    Signature,
    group::{Group, Seed},
    shrink::UNSCHEDULED,
};
use crate::{
    Cause, Finding, Judgement, Origin, Registry, Standing, diff, fixture, quarry::Quarry,
    tally::Tally,
};

/// A finding, with what its folder shows.
pub(crate) struct Exhibit {
    pub(crate) finding: Finding,
    pub(crate) case: Case,
    pub(crate) after: Option<Program>,
    pub(crate) evidence: String,
    /// For the engine's own suite.
    pub(crate) test: Option<String>,
}

/// Explains findings in terms of the cases that were judged.
pub(crate) struct Clerk<'a> {
    registry: &'a Registry,
    quarries: &'a [Quarry<'a>],
    /// For each refactoring, the choices of each case.
    judged: Vec<Vec<(u128, Choices)>>,
    /// The refactoring, the index, the engine and the verdict of each failure.
    failed: HashSet<(usize, u128, &'a str, Verdict)>,
    folder: &'a Path,
}

impl<'a> Clerk<'a> {
    pub(crate) fn new(
        registry: &'a Registry,
        quarries: &'a [Quarry<'a>],
        tally: &'a Tally,
        folder: &'a Path,
    ) -> Self {
        let judged = quarries.iter().zip(&tally.judged).map(|(quarry, indices)| {
            indices
                .iter()
                .filter_map(|&index| Some((index, quarry.cases.choices(index)?)))
                .collect()
        });
        let failed = tally
            .failures
            .iter()
            .map(|(at, it)| (*at, it.slot.1, it.signature.engine.as_str(), it.signature.verdict));
        Clerk { registry, quarries, judged: judged.collect(), failed: failed.collect(), folder }
    }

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
            causes: group.0.iter().map(|seed| self.cause(seed)).collect(),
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

    fn cause(&self, seed: &Seed<'_>) -> Cause {
        let signature = &seed.failed.signature;
        let refactoring = self.quarries[seed.refactoring].refactoring.name().to_owned();
        if seed.failed.request.is_some() {
            return Cause {
                refactoring,
                choices: seed
                    .choices
                    .iter()
                    .filter(|it| it.dimension() == Origin::SITE)
                    .map(ToString::to_string)
                    .collect(),
                failed: seed.cases,
                of: seed.cases,
                whatever: Vec::new(),
            };
        }
        let alike = self.judged[seed.refactoring]
            .iter()
            .filter(|(_, choices)| seed.is_within(choices))
            .collect_vec();
        let fails = |index: u128| {
            self.failed.contains(&(
                seed.refactoring,
                index,
                signature.engine.as_str(),
                signature.verdict,
            ))
        };
        // The dimensions that were varied, and never to any effect.
        let varied = alike.iter().flat_map(|(index, choices)| {
            choices.departures().map(|it| (it.dimension(), fails(*index)))
        });
        let idle = varied
            .into_grouping_map()
            .min()
            .into_iter()
            .filter(|(_, always)| *always)
            .map(|(dimension, _)| dimension);
        Cause {
            refactoring,
            choices: seed.needs().iter().map(ToString::to_string).collect(),
            failed: alike.iter().filter(|(index, _)| fails(*index)).count() as u64,
            of: alike.len() as u64,
            whatever: idle
                .filter(|it| !seed.needs().iter().any(|need| need.dimension() == *it))
                .map(str::to_owned)
                .sorted()
                .collect(),
        }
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
