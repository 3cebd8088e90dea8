//! Reduces failing cases and gathers the facts about them, in parallel.

use std::sync::Mutex;

use astgen_core::{Expectation, Fault, Verdict};
use itertools::Itertools;

use super::{
    probe::probe,
    project,
    reduce::Reducer,
    subject::{Subject, Trials},
};
use crate::{
    error::Error,
    judge::Judge,
    worker::{WorkerSet, in_parallel, lock},
};

/// How many subjects go through a round together, to share the compiler's start.
pub(super) const TOGETHER: usize = 64;
/// The same, for a compiler that stays and has no start to share. With so few, the jobs end together,
/// and a deadline leaves few subjects half done.
pub(super) const FEW_TOGETHER: usize = 8;
/// An offer's title may quote the code, and then changes with it. So where there are no more offers
/// than this, all of them are judged while a case is reduced.
const FEW_OFFERS: usize = 4;

/// How to examine subjects.
#[derive(Clone, Copy)]
pub(super) struct Examiner<'a> {
    pub(super) judge: &'a Judge<'a>,
    /// In a project, a judge whose compiler does not run the programs.
    pub(super) checking: Option<&'a Judge<'a>>,
    pub(super) reduces: bool,
    /// The most subjects that a job has going.
    pub(super) together: usize,
}

/// What to do with a subject in a project.
pub(super) type ProjectStep = fn(&mut Subject, &mut Trials<'_, '_>) -> Result<(), Fault>;

impl Examiner<'_> {
    /// With one job for each of `worker_sets`. If it is stopped, the subjects stay as far as they came.
    pub(super) fn examine(
        &self,
        subjects: Vec<&mut Subject>,
        worker_sets: &mut [WorkerSet],
    ) -> Result<(), Error> {
        if self.checking.is_some() {
            return self.in_project(subjects, worker_sets, project::slice);
        }
        let together = subjects.len().div_ceil(worker_sets.len().max(1)).clamp(1, self.together);
        self.share_out(subjects, worker_sets, |take, trials| {
            self.examine_all(take, together, trials)
        })
    }

    /// Gives each job a way to take subjects, for one list of engines after the other.
    fn share_out<'s>(
        &self,
        subjects: Vec<&'s mut Subject>,
        worker_sets: &mut [WorkerSet],
        job: impl Fn(&dyn Fn(usize) -> Vec<&'s mut Subject>, &mut Trials<'_, '_>) -> Result<(), Fault>
        + Sync,
    ) -> Result<(), Error> {
        let by_engines = subjects.into_iter().into_group_map_by(|it| it.engines.clone());
        for (engines, mut subjects) in by_engines.into_iter().sorted_by(|a, b| a.0.cmp(&b.0)) {
            // These must not use up the time of the others.
            subjects.sort_by_key(|it| it.is_slow_to_judge());
            let (engines, queue) = (
                engines.iter().map(String::as_str).collect_vec(),
                Mutex::new(subjects.into_iter()),
            );
            in_parallel(&mut *worker_sets, |workers| {
                let take = |count| lock(&queue).by_ref().take(count).collect();
                Ok(job(
                    &take,
                    &mut Trials { judge: self.judge, engines: &mut workers.named(&engines) },
                )?)
            })?;
        }
        Ok(())
    }

    /// Keeps up to `together` subjects going, and takes more as they finish.
    pub(super) fn examine_all<'s>(
        &self,
        take: &dyn Fn(usize) -> Vec<&'s mut Subject>,
        together: usize,
        trials: &mut Trials<'_, '_>,
    ) -> Result<(), Fault> {
        let language = self.judge.registry().language();
        let (mut active, mut finished) = (Vec::<(&mut Subject, Reducer)>::new(), Vec::new());
        loop {
            if active.len() <= together / 2 {
                let mut fresh = take(together - active.len());
                if active.is_empty() || finished.len() >= together {
                    probe(&mut finished, trials)?;
                    finished.clear();
                }
                if fresh.is_empty() && active.is_empty() {
                    return Ok(());
                }
                trials.first_look(&mut fresh)?;
                for subject in fresh.into_iter().filter(|it| it.failure.is_some()) {
                    if self.may_cut(subject) {
                        drop_expectation_and_offer(subject, trials)?;
                        let reducer = Reducer::new(subject);
                        active.push((subject, reducer));
                    } else {
                        finished.push(subject);
                    }
                }
            }
            let done =
                active.extract_if(.., |(subject, it)| !it.propose(subject, self.judge.registry()));
            finished.extend(done.map(|(subject, _)| subject));
            language.release();

            let tries = active
                .iter()
                .flat_map(|(subject, it)| it.proposed().map(|case| (&**subject, case)));
            let mut answers = trials.repeat(&tries.collect_vec())?.into_iter();
            for (subject, reducer) in &mut active {
                let own = answers.by_ref().take(reducer.proposed().count()).collect();
                reducer.accept(subject, own);
            }
        }
    }

    /// Takes `step` with each subject, one at a time.
    pub(super) fn in_project(
        &self,
        subjects: Vec<&mut Subject>,
        worker_sets: &mut [WorkerSet],
        step: ProjectStep,
    ) -> Result<(), Error> {
        self.share_out(subjects, worker_sets, |take, trials| {
            while let Some(subject) = take(1).pop() {
                if subject.failure.is_none() {
                    trials.first_look(&mut [subject])?;
                }
                if subject.failure.is_none() || !self.may_cut(subject) {
                    continue;
                }
                let whole = (subject.case.clone(), subject.failure.clone());
                let needs_runs = subject.signature.as_ref().is_some_and(|it| {
                    it.verdict == Verdict::BehaviourChanged || it.change.is_some()
                });
                let judge = self.checking.filter(|_| !needs_runs).unwrap_or(self.judge);
                step(subject, &mut Trials { judge, engines: trials.engines })?;
                // The checker accepts some inputs that a full build rejects.
                if trials.repeat(&[(subject, &subject.case)])?.iter().all(Option::is_none) {
                    (subject.case, subject.failure) = whole;
                }
            }
            Ok(())
        })
    }

    /// Not where the failure is an unmet expectation: a cut could remove what that rests on. That of a
    /// fault which is yet to be put in holds for any valid program.
    pub(super) fn may_cut(&self, subject: &Subject) -> bool {
        let is_expected = subject.failure.as_ref().is_some_and(|it| it.rests_on_expectation);
        self.reduces && (!is_expected || subject.case.request.break_with.is_some())
    }

    /// Gives facts to the subjects that were not probed, for lack of time or because builds are slow.
    pub(super) fn conclude<'s>(&self, subjects: impl Iterator<Item = &'s mut Subject>) {
        let language = self.judge.registry().language();
        for subject in subjects {
            if subject.facts.is_none() {
                subject.put_in_fault(self.judge.registry());
                subject.facts = subject.read_facts(language);
                language.release();
            }
            if let Some(failure) = &subject.failure {
                subject.case.request.offer.clone_from(&failure.offer);
            }
        }
    }
}

/// Drops from the case what would not hold for a smaller program.
fn drop_expectation_and_offer(
    subject: &mut Subject,
    trials: &mut Trials<'_, '_>,
) -> Result<(), Fault> {
    subject.case.expectation = Expectation::Unknown;
    let mut any_offer = subject.case.request.clone();
    // A request that names no offer gets the first of several.
    let is_one_of_several = any_offer.offer.take().is_some()
        || subject.failure.as_ref().is_some_and(|it| it.offer.is_some());
    if let Some((_, engine)) = trials.engines.last_mut().filter(|_| is_one_of_several) {
        let offers = engine.refactor_each_offer(&[(&subject.case.program, &any_offer)])?.concat();
        subject.other_offers = offers.len().saturating_sub(1);
        // A linter's offers are its suggestions all over the program, and a cut renumbers them.
        let is_of_rule = any_offer.rule.is_some();
        if is_of_rule {
            subject.other_offers = 0;
        }
        if offers.len() <= FEW_OFFERS || is_of_rule {
            subject.case.request = any_offer;
        }
    }
    Ok(())
}
