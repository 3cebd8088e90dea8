//! The third stage: turns many failing cases into a short list.
//!
//! In: a [`FinishedSearch`], and the baseline if there is one.
//! Out: the findings in their order, each with its reproducer, and what became of the known ones.
//!
//! The steps are: `shrink` looks for simpler failing cases that the search did not reach, `group`
//! sorts the failures by cause, `known` splits known groups from new ones, `reduce` makes each
//! group's reproducer small, `replayer` confirms it on fresh workers, and `finding` writes it up.

mod cause_stats;
mod cut;
mod diff;
mod finding;
mod group;
mod history;
mod known;
mod minimal;
mod reduce;
mod replay;
mod replayer;
mod shrink;
#[cfg(test)]
mod tests;

use std::{collections::HashMap, path::Path, sync::Arc};

use astgen_core::{Case, Class, Fault, Verdict};
use itertools::{Itertools, izip};

use crate::{
    error::Error,
    judge::{FailureSignature, Judge, MemoisedCompiler},
    plan::{ProgressEvent, RunTools, StageDeadlines, engine_names},
    search::FinishedSearch,
    store::{Baseline, FailedCase, KnownFinding},
    worker::{WorkerOptions, WorkerSet},
};
use cause_stats::CauseStats;
pub use diff::diff;
pub(crate) use finding::FindingFiles;
use finding::{FindingBuilder, importance};
use group::{FailureGroup, group_failures};
pub(crate) use history::RunHistory;
use known::split_known;
use reduce::reduce_in_parallel;
use replay::Replay;
use replayer::Replayer;
use shrink::simpler_failures;

/// The inputs of triage.
pub(crate) struct Triage<'a> {
    pub(crate) search: &'a FinishedSearch<'a>,
    pub(crate) tools: RunTools<'a>,
    pub(crate) baseline: Option<&'a Baseline>,
    pub(crate) deadlines: StageDeadlines,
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
}

/// The last replay of some failures, by their positions among all.
type Replays = HashMap<usize, Replay>;

impl Triage<'_> {
    /// If a group's reproducer does not fail in the same way again, that says nothing of the
    /// group's other members. So those are replayed too, and the failures are grouped anew.
    pub(crate) fn run(&self, mut worker_sets: Vec<WorkerSet>) -> Result<TriagedFindings, Error> {
        let RunTools { registry, batched, worker_options, .. } = self.tools;
        let FinishedSearch { header, results, .. } = self.search;
        let reducing =
            self.deadlines.reducing(results.confirming_time(self.tools.has_slow_builds()));
        worker_options.deadline.set(reducing);
        let judge = Judge::for_plan(&header.plan, registry, batched)?;
        let simpler = simpler_failures(self.search, &judge, &mut worker_sets[0]);
        let mut failures = [results.failures.clone(), unless_stopped(simpler)?].concat();

        // An interrupted run still confirms what it has found, so these workers ignore Ctrl-C.
        let uninterrupted = WorkerOptions { stop: Arc::default(), ..worker_options.clone() };
        let (alone, together) =
            (MemoisedCompiler::new(self.tools.alone), MemoisedCompiler::new(batched));
        let mut replays = Replays::new();
        loop {
            let groups = self.groups(&failures);
            let positions = groups.iter().map(|it| it.representative().position());
            let positions = positions.filter(|it| !replays.contains_key(it)).collect_vec();
            let mut cases: Vec<_> =
                positions.iter().map(|&at| self.case_of(&failures[at])).try_collect()?;
            worker_options.deadline.set(reducing);
            let failed = positions.iter().map(|&at| &failures[at]);
            self.reduce(izip!(failed, &mut cases), &judge, std::mem::take(&mut worker_sets))?;

            (self.tools.progress)(ProgressEvent::Confirming(positions.len()));
            worker_options.deadline.set(self.deadlines.confirming);
            let compiler = if self.tools.is_interrupted() { &together } else { &alone };
            let mut replayer =
                Replayer::new(Judge::for_plan(&header.plan, registry, compiler)?, &uninterrupted);
            let pending =
                izip!(&positions, cases).map(|(&at, case)| self.replay_of(&failures[at], case));
            replays.extend(izip!(positions.iter().copied(), replayer.replay(pending.collect())?));

            let unconfirmed = groups.iter().filter(|group| {
                let shown = group.representative();
                replays[&shown.position()].correction(shown.signature(), registry).is_some()
            });
            let unconfirmed = unconfirmed.filter(|_| !self.tools.is_interrupted()).collect_vec();
            if unconfirmed.is_empty() {
                return self.write_up(&groups, &replays, &mut replayer);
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
            corrections.into_iter().for_each(|(at, it)| failures[at].signature = Arc::new(it));
        }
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

    /// Reduces the case of each defect among `subjects`, in place.
    fn reduce<'s>(
        &'s self,
        subjects: impl Iterator<Item = (&'s FailedCase, &'s mut Case)>,
        judge: &Judge<'_>,
        mut worker_sets: Vec<WorkerSet>,
    ) -> Result<(), Error> {
        let defects = subjects.filter(|(failed, _)| failed.signature.class == Class::Defect);
        let by_engines = defects
            .map(|(failed, case)| (self.engines_for(failed), (&*failed.signature, case)))
            .into_group_map();
        let count = by_engines.values().map(Vec::len).sum();
        (self.tools.progress)(ProgressEvent::Reducing(count));
        if worker_sets.is_empty() && count > 0 {
            let started =
                WorkerSet::start(&engine_names(self.search.planned), self.tools.worker_options);
            worker_sets = unless_stopped(started.map(|it| vec![it]).map_err(Error::from))?;
        }
        let checking =
            |checker| Judge::for_plan(&self.search.header.plan, self.tools.registry, checker);
        let checking = self.tools.checker.map(checking).transpose()?;
        unless_stopped(reduce_in_parallel(by_engines, judge, checking.as_ref(), worker_sets))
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
        replays: &Replays,
        replayer: &mut Replayer<'_>,
    ) -> Result<TriagedFindings, Error> {
        let FinishedSearch { header, planned, results, is_complete, .. } = self.search;
        let stats = CauseStats::count(groups, planned, results);
        let builder =
            FindingBuilder { plan: &header.plan, tools: self.tools, stats, folder: self.folder };
        let build = |group: &FailureGroup<'_>| {
            builder.build(group, &replays[&group.representative().position()])
        };
        let mut findings = groups.iter().filter_map(build).collect_vec();
        findings.sort_by_key(|it| importance(&it.finding));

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
        Ok(TriagedFindings { known: known.transpose()?, findings })
    }

    fn case_of(&self, failed: &FailedCase) -> Result<Case, Error> {
        failed.case(&self.search.planned[failed.refactoring])
    }

    /// `case`, which stands for `failed`, ready to be replayed.
    fn replay_of(&self, failed: &FailedCase, case: Case) -> Replay {
        // A hang takes long to repeat, and must not use up the time of the others.
        let is_urgent = failed.signature.fails_a_run() && failed.signature.verdict != Verdict::Hang;
        Replay::pending(case, &self.engines_for(failed), is_urgent)
    }

    /// The failure's engine, after the one that it is compared with if that matters.
    fn engines_for<'s>(&'s self, failed: &'s FailedCase) -> Vec<&'s str> {
        let (engines, signature) =
            (&self.search.planned[failed.refactoring].engines, &failed.signature);
        if signature.change.is_some() {
            return engines.clone();
        }
        let peer = engines.first().filter(|_| signature.verdict == Verdict::EnginesDiffer);
        peer.into_iter().copied().chain([signature.engine.as_str()]).collect()
    }
}

/// For shrinking and reducing, which a run can do without if it is interrupted or out of time.
fn unless_stopped<T: Default>(result: Result<T, Error>) -> Result<T, Error> {
    match result {
        Err(Error::Fault(Fault::Interrupted | Fault::OutOfTime)) => Ok(T::default()),
        other => other,
    }
}
