//! Turns a group and the last judgement of its reproducer into a finding.

use std::path::Path;

use astgen_core::{Case, Class, Program, Symptom, Verdict};
use itertools::Itertools;

use super::{
    cause_stats::CauseStats,
    diff::diff,
    facts::{Facts, fault_of, subject_of},
    group::FailureGroup,
    replay::Replay,
    subject::SeenFailure,
    unreached::UNSCHEDULED,
};
use crate::{
    fixture,
    judge::FLAKY,
    plan::{CaseOrigin, Plan, RunTools},
    store::Finding,
    text::shell_word,
};

/// A finding, with what its folder shows.
pub(crate) struct FindingFiles {
    pub(crate) finding: Finding,
    pub(crate) case: Case,
    pub(crate) after: Option<Program>,
    pub(crate) evidence: String,
    /// For the engine's own suite.
    pub(crate) test: Option<String>,
    /// The place of the engine's panic.
    pub(super) frame: Option<String>,
}

/// Builds the finding of each group.
pub(super) struct FindingBuilder<'a> {
    pub(super) plan: &'a Plan,
    pub(super) tools: RunTools<'a>,
    pub(super) stats: CauseStats<'a>,
    pub(super) folder: &'a Path,
}

impl FindingBuilder<'_> {
    /// `replay` is that of the group's reproducer.
    /// `None` for a change between versions that turns out to be a step that fails in both.
    pub(super) fn build(
        &self,
        group: &FailureGroup<'_>,
        facts: Option<&Facts>,
        replay: &Replay,
    ) -> Option<FindingFiles> {
        let (registry, files) = (self.tools.registry, self.tools.registry.source_files());
        let (signature, id) = (group.representative().signature(), group.id.clone());
        if replay.is_shared_step(signature, registry) {
            return None;
        }
        let shown = replay.failure(signature, registry);
        let judgement = shown.as_ref().map(|(_, it, _)| *it).or(replay.judgements.last());
        let repeated =
            shown.filter(|(it, ..)| signature.is_repeated_by(it)).map(|(.., objection)| objection);
        let mut case = replay.case.clone();
        let mut after = judgement.and_then(|it| it.outcome.as_ref().ok()?.program()).cloned();
        // Do not show an edit that passed this time: a reader would take it for the failing one.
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
        let name = &case.request.refactoring;
        let own_family = &signature.family;
        let others =
            group.minimal.iter().map(|it| &it.signature().family).filter(|it| *it != own_family);
        let is_parser = registry.refactoring(name).is_ok_and(|it| it.judges_parser());
        let shared_with = others.filter(|_| !is_parser).unique().sorted().cloned().collect_vec();
        let alike = replay.engines.iter().zip(&replay.judgements).filter(|(engine, it)| {
            is_parser
                && **engine != signature.engine
                && verdict != Verdict::EnginesDiffer
                && it.verdict() == Some(verdict)
        });
        let other_engines = alike.map(|(engine, _)| engine.clone()).collect_vec();
        let subject = subject_of(name, 1 + other_engines.len(), registry);
        let unexamined =
            judgement.zip(repeated).filter(|_| facts.is_none()).map(|(judgement, objection)| {
                let seen =
                    SeenFailure { after: after.clone(), ..SeenFailure::of(judgement, objection) };
                Facts::of(&case, signature, &seen, false, registry.language())
            });
        let title = match (
            facts.filter(|_| repeated.is_some()).or(unexamined.as_ref()),
            &case.request.rule,
        ) {
            (Some(facts), Some(rule)) if *rule == signature.symptom => {
                facts.title(&format!("{name} of `{rule}`"))
            }
            (Some(facts), _) => facts.title(subject),
            (None, _) if is_parser => format!("{subject} {}", signature.symptom),
            (None, _) => format!("{subject} {}", fault_of(verdict)),
        };
        let frame = repeated.and_then(|it| match &it.failure.observed {
            Symptom::Crash { frame, .. } => frame.as_deref(),
            _ => None,
        });
        let locator = registry.engine(&signature.engine).ok().and_then(|it| it.locator);
        let location = locator.map_or(frame.map(str::to_owned), |locate| locate(name, frame));
        let reproducer = format!("findings/{id}/repro{}", files.suffix());
        let finding = Finding {
            aliases: group.ids().into_iter().filter(|alias| *alias != id).collect(),
            title,
            location,
            shared_with,
            other_engines,
            test: None,
            no_test: None,
            refactoring: case.request.refactoring.clone(),
            engine: signature.engine.clone(),
            verdict,
            class,
            flaky: repeated.is_none() && (judgement.is_some() || signature.is_flaky),
            reason,
            change: signature.change.filter(|_| repeated.is_some() || class == Class::Defect),
            rule: case.request.rule.clone(),
            offer: case.request.offer.clone(),
            standing: group.status,
            oracles: judgement
                .iter()
                .flat_map(|it| &it.objections)
                .filter(|it| it.class == class)
                .map(|it| it.oracle.clone())
                .unique()
                .collect(),
            detail: repeated.map_or(&signature.symptom, |it| &it.failure.detail).clone(),
            cases: group
                .minimal
                .iter()
                .map(|it| {
                    it.members.len() as u64 - u64::from(it.failed.case_ref.order == UNSCHEDULED)
                })
                .sum(),
            causes: group.minimal.iter().map(|failure| self.stats.cause(failure)).collect(),
            replay: format!(
                "astgen check {}{}",
                shell_word(&self.folder.join(&reproducer).to_string_lossy()),
                self.replay_flags(&replay.engines, &case)
            ),
            diff: (after.as_ref().filter(|_| !files.is_exact))
                .map(|after| diff(&case.program, after, 2))
                .unwrap_or_default(),
            id,
            reproducer,
        };
        let why_invalid = judgement.and_then(|it| it.outcome.as_ref().err());
        let evidence = repeated.map(|it| &it.failure.evidence).or(why_invalid);
        let evidence = evidence.cloned().unwrap_or_default();
        Some(FindingFiles {
            finding,
            case,
            after,
            evidence,
            test: None,
            frame: frame.map(str::to_owned),
        })
    }

    /// The flags with which `astgen check` judges as this run does.
    fn replay_flags(&self, engines: &[String], case: &Case) -> String {
        let plan = self.plan;
        let same_output = match plan.origin {
            Some(CaseOrigin::Grammar { compares_output: true, .. }) if engines.len() > 1 => {
                " --same-output"
            }
            _ => "",
        };
        let is_default = matches!(engines, [only] if self.tools.registry.default_engine() == Some(only.as_str()));
        let engines = engines.iter().filter(|_| !is_default).map(|name| ("engine", name.clone()));
        let oracles = (!plan.oracles.is_empty()).then(|| ("oracles", plan.oracles.join(",")));
        let contract = plan.promise.map(|promise| ("contract", promise.to_string()));
        let project = match (&plan.origin, &self.tools.worker_options.setup.project) {
            (Some(CaseOrigin::Code(path)), Some(_))
                if fixture::is_of_project(&case.program, self.tools.registry.source_files()) =>
            {
                Some(("on", path.display().to_string()))
            }
            _ => None,
        };
        let flags = engines.chain(project).chain(oracles).chain(contract);
        flags.map(|(flag, value)| format!(" --{flag} {}", shell_word(&value))).join("")
            + same_output
    }
}
