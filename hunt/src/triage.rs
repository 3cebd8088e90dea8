//! The third stage: turns many failing cases into a short list.
//!
//! In: a [`FinishedSearch`], and the baseline if there is one.
//! Out: the findings in their order, each with its reproducer, and what became of the known ones.
//!
//! The steps are: `unreached` judges some cases that the search did not get to, `group`
//! keeps one failure for each id, and `known` marks those that the baseline lists. `examine` reduces
//! each and probes it, and `join` finds those with one cause. `replayer` confirms each reproducer on
//! fresh workers, `finding` writes it up, and `rank` puts the findings in order.

mod cause_stats;
mod cut;
mod diff;
mod evidence;
mod examine;
mod facts;
mod finding;
mod fixtures;
mod group;
mod history;
mod join;
mod known;
mod layout;
mod minimal;
mod probe;
mod project;
mod rank;
mod reduce;
mod replay;
mod replayer;
mod subject;
mod suite_test;
#[cfg(test)]
mod tests;
mod unreached;

use std::{collections::HashMap, path::Path, sync::Arc};

use astgen_core::{Case, Verdict};
use itertools::{Itertools, izip};

use crate::{
    error::Error,
    judge::{FailureSignature, Judge, MemoisedCompiler, broken},
    plan::{ProgressEvent, RunTools, StageDeadlines},
    search::FinishedSearch,
    store::{Baseline, FailedCase, KnownFinding},
    worker::{WorkerOptions, WorkerSet, meanwhile},
};
use cause_stats::CauseStats;
pub use diff::diff;
use evidence::{Evidence, unless_stopped};
use finding::FindingBuilder;
pub(crate) use finding::FindingFiles;
pub use fixtures::{ExaminedCase, as_one_file, examine_cases};
pub(crate) use group::count_to_reduce;
use group::{FailureGroup, group_failures};
pub(crate) use history::RunHistory;
use known::split_known;
use replay::Replay;
use replayer::Replayer;
use suite_test::write_tests;
use unreached::{add_simpler_failures, known_failures};

/// The inputs of triage.
pub(crate) struct Triage<'a> {
    pub(crate) search: &'a FinishedSearch<'a>,
    pub(crate) tools: RunTools<'a>,
    pub(crate) baseline: Option<&'a Baseline>,
    pub(crate) deadlines: StageDeadlines,
    pub(crate) reduces: bool,
    pub(crate) jobs: usize,
    /// The output folder, for the commands that replay a finding.
    pub(crate) folder: &'a Path,
}

/// The result of triage.
#[derive(Default)]
pub(crate) struct TriagedFindings {
    /// The most important first.
    pub(crate) findings: Vec<FindingFiles>,
    /// What became of each entry of the baseline, if there is one.
    pub(crate) known: Option<Vec<KnownFinding>>,
    /// How many reproducers the budget left unreduced.
    pub(crate) unreduced: usize,
}

/// The last replay of some failures, by their positions among all.
type Replays = HashMap<usize, Replay>;

impl Triage<'_> {
    /// If a group's reproducer does not fail in the same way again, that says nothing of the
    /// group's other members. So those are replayed too, and the failures are grouped anew.
    pub(crate) fn run(&self, mut worker_sets: Vec<WorkerSet>) -> Result<TriagedFindings, Error> {
        let RunTools { registry, batched, worker_options, .. } = self.tools;
        let FinishedSearch { header, results, .. } = self.search;
        let confirming_time = results.confirming_time(self.tools.has_slow_builds());
        let reducing = self.deadlines.reducing(confirming_time.max(self.search.confirming_time));
        worker_options.deadline.set(reducing);
        let judge = Judge::for_plan(&header.plan, registry, batched)?;
        let workers = &mut worker_sets[0];
        // Without a budget, the user has chosen which cases to leave out.
        let baseline = self.baseline.filter(|_| reducing.is_some() && !header.plan.is_on_code());
        let known = baseline.map(|it| known_failures(self.search, it, &judge, workers));
        let mut unreached = unless_stopped(known.transpose())?.unwrap_or_default();
        unless_stopped(add_simpler_failures(&mut unreached, self.search, &judge, workers))?;
        let mut failures = [results.failures.clone(), unreached].concat();

        // An interrupted run still confirms what it has found, so these workers ignore Ctrl-C.
        let for_confirming = |options: &WorkerOptions| {
            let mut options = WorkerOptions { stop: Arc::default(), ..options.clone() };
            options.setup.may_take_shortcuts = false;
            options
        };
        let uninterrupted = for_confirming(worker_options);
        let (alone, together) =
            (MemoisedCompiler::new(self.tools.alone), MemoisedCompiler::new(batched));
        let standalone = (self.tools.standalone)
            .map(|it| (MemoisedCompiler::new(it.alone), for_confirming(it.worker_options)));
        let (mut replays, mut evidence) =
            (Replays::new(), Evidence::new(self.search, self.tools, self.reduces));
        loop {
            let groups = self.groups(&failures);
            worker_options.deadline.set(reducing);
            let (mut fresh, early) = (WorkerSet::default(), self.early_engines(&groups, &replays));
            meanwhile(
                // Whatever keeps them from starting is met again in confirming.
                || fresh.start_missing(&early, &uninterrupted).or(Ok(())),
                || evidence.gather(&groups, self.baseline, std::mem::take(&mut worker_sets)),
            )?;
            let groups = evidence.join(groups);

            let pending =
                groups.iter().filter(|it| !replays.contains_key(&it.representative().position()));
            let pending = pending.map(|group| {
                let shown = group.representative();
                let reduced = evidence.subject(group).map(|it| Ok(it.case.clone()));
                let case = reduced.unwrap_or_else(|| self.case_of(shown.failed))?;
                Ok::<_, Error>((shown.position(), self.replay_of(shown.failed, case)))
            });
            let (positions, pending): (Vec<_>, Vec<_>) =
                pending.process_results(|it| it.unzip())?;
            (self.tools.progress)(ProgressEvent::Confirming(positions.len()));
            worker_options.deadline.set(self.deadlines.confirming);
            let compiler = if self.tools.is_interrupted() { &together } else { &alone };
            let judge = Judge::for_plan(&header.plan, registry, compiler)?;
            // Each fresh engine would load and build the project once more.
            let jobs = if self.tools.has_slow_builds() { 1 } else { self.jobs };
            let mut replayer = Replayer::new(judge, &uninterrupted, jobs);
            replayer.adopt(fresh);
            if let Some((compiler, options)) = &standalone {
                replayer
                    .add_standalone(Judge::for_plan(&header.plan, registry, compiler)?, options);
            }
            replays.extend(izip!(positions, replayer.replay(pending)?));

            let unconfirmed = groups.iter().filter(|group| {
                let shown = group.representative();
                replays[&shown.position()].correction(shown.signature(), registry).is_some()
            });
            let unconfirmed = unconfirmed.filter(|_| !self.tools.is_interrupted()).collect_vec();
            if unconfirmed.is_empty() {
                return self.write_up(&groups, &evidence, &replays, &mut replayer);
            }
            let mut corrections = Vec::new();
            for group in unconfirmed {
                corrections.extend(self.replay_members(
                    group,
                    &failures,
                    &mut replays,
                    &mut replayer,
                )?);
            }
            for (at, signature) in corrections {
                failures[at].signature = Arc::new(signature);
                evidence.forget(at);
            }
        }
    }

    /// The engines to start for confirming while reducing still goes on. With few `groups`, both leave
    /// cores idle. Engines that load a project or a JVM would take too much memory beside the others.
    fn early_engines<'s>(&'s self, groups: &'s [FailureGroup<'_>], done: &Replays) -> Vec<&'s str> {
        let is_light = !self.tools.has_slow_builds() && !self.tools.confirms_slowly;
        let is_worthwhile =
            is_light && self.jobs > 1 && done.is_empty() && groups.len() <= replayer::TOGETHER;
        let failed = groups.first().filter(|_| is_worthwhile).map(|it| it.representative().failed);
        failed.map(|it| it.engines(&self.search.planned[it.refactoring])).unwrap_or_default()
    }

    fn groups<'f>(&self, failures: &'f [FailedCase]) -> Vec<FailureGroup<'f>> {
        let groups = group_failures(failures.iter().enumerate(), self.search.planned);
        match self.baseline {
            Some(baseline) => {
                split_known(groups, failures, baseline, &RunHistory::of(self.search, self.tools))
            }
            None => groups,
        }
    }

    /// Replays the members of `group` as they were generated, the simplest first, until one fails as
    /// it did in the search. Gives the new signatures of those that did not.
    fn replay_members(
        &self,
        group: &FailureGroup<'_>,
        failures: &[FailedCase],
        replays: &mut Replays,
        replayer: &mut Replayer<'_>,
    ) -> Result<Vec<(usize, FailureSignature)>, Error> {
        let members = group.minimal.iter().flat_map(|it| &it.members).copied().collect_vec();
        let (mut corrections, mut done) = (Vec::new(), 0);
        while done == corrections.len() && done < members.len() {
            let next = &members[done..members.len().min(2 * done + 1)];
            let pending = |&at: &usize| {
                Ok::<_, Error>(self.replay_of(&failures[at], self.case_of(&failures[at])?))
            };
            for (&at, replay) in
                izip!(next, replayer.replay(next.iter().map(pending).try_collect()?)?)
            {
                let correction = replay.correction(&failures[at].signature, self.tools.registry);
                // Leave out any other member that repeats, so that the next round reduces it.
                if correction.is_some() || at == members[0] {
                    replays.insert(at, replay);
                }
                corrections.extend(correction.map(|signature| (at, signature)));
            }
            done += next.len();
        }
        Ok(corrections)
    }

    /// Makes the findings, and says what became of the baseline's entries.
    fn write_up(
        &self,
        groups: &[FailureGroup<'_>],
        evidence: &Evidence<'_>,
        replays: &Replays,
        replayer: &mut Replayer<'_>,
    ) -> Result<TriagedFindings, Error> {
        let FinishedSearch { header, planned, results, is_complete, .. } = self.search;
        let stats = CauseStats::count(groups, planned, results);
        let builder =
            FindingBuilder { plan: &header.plan, tools: self.tools, stats, folder: self.folder };
        let build = |group: &FailureGroup<'_>| {
            let facts = evidence.facts(group);
            let built =
                builder.build(group, facts, &replays[&group.representative().position()])?;
            Some((rank::order(&built.finding, rank::score(&built.finding, facts)), built))
        };
        let findings = groups.iter().filter_map(build).sorted_by(|a, b| a.0.cmp(&b.0));
        let mut findings = findings.map(|(_, it)| it).collect_vec();
        write_tests(&mut findings, self.tools, self.jobs)?;

        let known = self.baseline.map(|baseline| {
            baseline.compare(findings.iter().map(|it| &it.finding), |engine, cases| {
                if !header.versions.contains_key(engine) || !is_complete {
                    return Ok(Vec::new());
                }
                let pending =
                    cases.iter().map(|case| Replay::pending(case.clone(), &[engine], true));
                let replays = replayer.replay(pending.collect())?;
                Ok(replays.into_iter().map(|mut it| it.judgements.pop()).collect())
            })
        });
        let unreduced = groups.iter().filter(|it| evidence.is_cut_short(it)).count();
        Ok(TriagedFindings { known: known.transpose()?, findings, unreduced })
    }

    fn case_of(&self, failed: &FailedCase) -> Result<Case, Error> {
        failed.case(&self.search.planned[failed.refactoring])
    }

    /// `case`, which stands for `failed`, ready to be replayed.
    fn replay_of(&self, failed: &FailedCase, case: Case) -> Replay {
        // A hang takes long to repeat, and must not use up the time of the others.
        let is_urgent = failed.signature.fails_a_run() && failed.signature.verdict != Verdict::Hang;
        let case = broken(&case, self.tools.registry).unwrap_or(case);
        Replay::pending(case, &failed.engines(&self.search.planned[failed.refactoring]), is_urgent)
    }
}
