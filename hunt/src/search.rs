//! The second stage: judges the planned cases, in batches and in parallel.
//!
//! In: a [`Schedule`] of the planned cases, and a set of workers for each job.
//! Out: a record of each batch in the journal, and the [`SearchResults`] that they add up to.

mod cases;
mod edit_shape;
mod record;
mod results;
mod schedule;

use std::sync::Mutex;

use astgen_core::Fault;

use crate::{
    error::{Error, catch_bug},
    judge::Judge,
    plan::{PlannedRefactoring, ProgressEvent, RunTools},
    store::{JournalLine, JournalWriter, RunHeader},
    worker::{WorkerSet, in_parallel, lock},
};
use cases::build_cases;
use record::batch_record;
pub(crate) use record::failures_of_case;
pub(crate) use results::SearchResults;
use schedule::CaseBatch;
pub(crate) use schedule::{CaseQueue, Schedule};

/// What a search, or a merge of several, hands to triage and to the report.
pub(crate) struct FinishedSearch<'a> {
    pub(crate) header: &'a RunHeader,
    pub(crate) planned: &'a [PlannedRefactoring<'a>],
    pub(crate) results: SearchResults,
    /// Whether it reached its end, its limit or its budget, and was not stopped.
    pub(crate) is_complete: bool,
    /// How many cases were being judged when the budget ran out.
    pub(crate) cut_off: usize,
}

/// A search that is under way.
pub(crate) struct Search<'a, 's> {
    pub(crate) header: &'a RunHeader,
    pub(crate) planned: &'a [PlannedRefactoring<'a>],
    pub(crate) tools: RunTools<'a>,
    pub(crate) judge: Judge<'a>,
    pub(crate) schedule: Schedule<'s>,
    /// Under one lock, so that the results never hold what the journal does not.
    pub(crate) found: Mutex<(JournalWriter, SearchResults)>,
}

impl<'a> Search<'a, '_> {
    /// Runs one job on each of `worker_sets`. Gives what was found, and the error that stopped the
    /// search early, if any.
    pub(crate) fn run(self, worker_sets: &mut [WorkerSet]) -> (FinishedSearch<'a>, Option<Error>) {
        (self.tools.progress)(ProgressEvent::Searching(self.schedule.total()));
        let cut_off = in_parallel(worker_sets, |workers| {
            catch_bug(|| self.job(workers)).inspect_err(|_| self.schedule.abandon())
        });
        let (mut journal, results) = self.found.into_inner().unwrap_or_else(|it| it.into_inner());
        let cases_cut_off = cut_off.iter().flatten().sum();
        let error = cut_off.and_then(|_| journal.append(&JournalLine::End)).err();
        let finished = FinishedSearch {
            header: self.header,
            planned: self.planned,
            results,
            is_complete: error.is_none(),
            cut_off: cases_cut_off,
        };
        (finished, error)
    }

    /// Judges batches until there are none left. Gives the number of cases that it was judging if
    /// the budget cut it off.
    fn job(&self, workers: &mut WorkerSet) -> Result<usize, Error> {
        let triage_time = || lock(&self.found).1.triage_time(self.tools.has_slow_builds());
        while let Some(batch) = self.schedule.take(triage_time()) {
            if self.tools.is_interrupted() {
                return Err(Fault::Interrupted.into());
            }
            match self.judge_batch(&batch, workers) {
                Err(Error::Fault(Fault::OutOfTime)) => return Ok(batch.cases.len()),
                judged => judged?,
            }
            self.schedule.finish(batch);
        }
        Ok(0)
    }

    fn judge_batch(&self, batch: &CaseBatch, workers: &mut WorkerSet) -> Result<(), Error> {
        let planned = &self.planned[batch.refactoring];
        let mut engines = workers.named(&planned.engines);
        let (refs, cases): (Vec<_>, Vec<_>) =
            build_cases(planned, &batch.cases, &mut engines)?.into_iter().unzip();
        let judgements = self.judge.judge(planned.refactoring, &cases, &mut engines)?;
        self.tools.registry.language().release();

        let record = batch_record(batch, planned, &refs, &cases, &judgements, &self.judge);
        let (journal, results) = &mut *lock(&self.found);
        journal.append(&JournalLine::Batch(record.clone()))?;
        results.add(&record);
        (self.tools.progress)(ProgressEvent::Judged(batch.cases.len() as u64));
        Ok(())
    }
}
