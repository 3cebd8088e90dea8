//! The second stage: judges the planned cases, in batches and in parallel.
//!
//! In: a [`Schedule`] of the planned cases, and a set of workers for each job.
//! Out: a record of each batch in the journal, and the [`SearchResults`] that they add up to.

mod cases;
mod edit_shape;
mod effort;
mod forecast;
mod record;
mod results;
mod schedule;
mod vary;

use std::{sync::Mutex, time::Duration};

use astgen_core::{Class, Fault};
use itertools::Itertools;

use crate::{
    error::{Error, catch_bug},
    fixture,
    judge::{FailureSignature, Judge},
    plan::{CaseKind, PlannedRefactoring, ProgressEvent, RunTools},
    store::{BatchRecord, FailedCase, JournalLine, JournalWriter, RunHeader},
    worker::{WorkerSet, in_parallel, lock},
};
use cases::{BatchCase, UntriedCases, build_cases, discard_invalid};
pub(crate) use forecast::TriageForecast;
pub(crate) use record::failures_of_case;
use record::{add_judgements, empty_record};
pub(crate) use results::SearchResults;
use schedule::{CaseBatch, TriageTime};
pub(crate) use schedule::{CaseQueue, Schedule};
use vary::VariationRounds;

/// Beyond the tables, a case is judged in at most this many offers. An assist that delegates to a field
/// has one for each method of its type, and they fail alike.
const MOST_OFFERS: usize = 6;

/// What a search, or a merge of several, hands to triage and to the report.
pub(crate) struct FinishedSearch<'a> {
    pub(crate) header: &'a RunHeader,
    pub(crate) planned: &'a [PlannedRefactoring<'a>],
    pub(crate) results: SearchResults,
    /// Whether it reached its end, its limit or its budget, and was not stopped.
    pub(crate) is_complete: bool,
    /// How many cases were being judged when the budget ran out.
    pub(crate) cut_off: usize,
    /// How long to leave for confirming, at least.
    pub(crate) confirming_time: Duration,
}

/// A search that is under way.
pub(crate) struct Search<'a, 's> {
    pub(crate) header: &'a RunHeader,
    pub(crate) planned: &'a [PlannedRefactoring<'a>],
    pub(crate) tools: RunTools<'a>,
    pub(crate) judge: Judge<'a>,
    pub(crate) schedule: Schedule<'s>,
    /// With a budget, where confirming is slow.
    pub(crate) forecast: Option<Mutex<TriageForecast>>,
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
        let confirming_time = self.forecast.map(|it| lock(&it).confirming_time());
        let finished = FinishedSearch {
            header: self.header,
            planned: self.planned,
            results,
            is_complete: error.is_none(),
            cut_off: cases_cut_off,
            confirming_time: confirming_time.unwrap_or_default() / self.schedule.jobs() as u32,
        };
        (finished, error)
    }

    /// Judges batches until there are none left. Gives the number of cases that it was judging if
    /// the budget cut it off.
    fn job(&self, workers: &mut WorkerSet) -> Result<usize, Error> {
        while let Some(batch) = self.schedule.take(self.triage_time()?) {
            if self.tools.is_interrupted() {
                return Err(Fault::Interrupted.into());
            }
            match self.judge_batch(&batch, workers) {
                Err(Error::Fault(Fault::OutOfTime)) => return Ok(batch.cases.len()),
                cost => self.schedule.finish(batch, cost?),
            }
        }
        Ok(0)
    }

    /// How long one job would take over the triage of what has been found so far.
    fn triage_time(&self) -> Result<TriageTime, Error> {
        let (spent, (_, results)) = (self.schedule.spent(), &*lock(&self.found));
        let Some(mut forecast) = self.forecast.as_ref().map(lock) else {
            return Ok(TriageTime::Rough(results.triage_time(spent, self.tools.has_slow_builds())));
        };
        match forecast.update(results, self.planned, self.tools.alone) {
            Ok(()) | Err(Error::Fault(Fault::OutOfTime)) => {}
            Err(error) => return Err(error),
        }
        Ok(TriageTime::Measured(forecast.triage_time(self.schedule.case_time())))
    }

    /// Tells of the first defect in `record`, unless the `earlier` batches had one.
    fn show_first_defect(
        &self,
        earlier: &SearchResults,
        record: &BatchRecord,
    ) -> Result<(), Error> {
        let is_defect =
            |it: &&FailedCase| it.signature.class == Class::Defect && it.signature.fails_a_run();
        let first = record.failures.iter().find(is_defect);
        let Some(failed) = first.filter(|_| !earlier.failures.iter().any(|it| is_defect(&it)))
        else {
            return Ok(());
        };
        let planned = &self.planned[record.refactoring];
        let FailureSignature { family, engine, verdict, .. } = &*failed.signature;
        (self.tools.progress)(ProgressEvent::FirstDefect {
            description: format!("{family} in {engine}: {verdict}"),
            fixture: fixture::render(&failed.case(planned)?, planned.files),
        });
        Ok(())
    }

    /// Gives how many times its time counts against its refactoring's share.
    fn judge_batch(&self, batch: &CaseBatch, workers: &mut WorkerSet) -> Result<f64, Error> {
        let (planned, language) =
            (&self.planned[batch.refactoring], self.tools.registry.language());
        let mut engines = workers.named(&planned.engines);
        let mut untried = UntriedCases::default();
        let cases = build_cases(planned, batch, &self.judge, &mut engines, &mut untried)?;

        let mut record = empty_record(batch, planned);
        // Gives the judgements of the last engine, which of two versions is the newer.
        let mut judge = |cases: &[BatchCase]| {
            let plain = cases.iter().map(|it| it.case.clone()).collect_vec();
            let mut judgements = match planned.kind {
                CaseKind::Plain => self.judge.judge(planned.refactoring, &plain, &mut engines)?,
                _ => self
                    .judge
                    .clone()
                    .with_most_offers(MOST_OFFERS)
                    .judge_each(&plain, &mut engines)?,
            };
            add_judgements(&mut record, planned, cases, &judgements, &self.judge);
            Ok::<_, Error>(judgements.pop().unwrap_or_default())
        };
        let judgements = judge(&cases)?;
        if planned.kind == CaseKind::Listed {
            let mut listed = vary::listed(&cases, &judgements, self.tools.registry);
            discard_invalid(&mut listed, &self.judge, &mut untried)?;
            judge(&listed)?;
        } else if planned.kind != CaseKind::Plain {
            let mut rounds = VariationRounds::new(
                self.tools.registry,
                planned.kind,
                self.header.plan.selection.seed,
            );
            let mut first = rounds.first(&cases, &judgements);
            discard_invalid(&mut first, &self.judge, &mut untried)?;
            let mut second = rounds.second(&first, &judge(&first)?);
            discard_invalid(&mut second, &self.judge, &mut untried)?;
            judge(&second)?;
        }
        language.release();
        record::fold_into_unvaried(&mut record);
        record::add_untried(&mut record, untried);
        record.milliseconds = batch.taken.elapsed().as_millis() as u64;

        let (journal, results) = &mut *lock(&self.found);
        journal.append(&JournalLine::Batch(record.clone()))?;
        let cost = results.cost(&record, planned.kind);
        self.show_first_defect(results, &record)?;
        results.add(&record);
        (self.tools.progress)(ProgressEvent::Judged(batch.cases.len() as u64));
        Ok(if self.header.plan.explores { cost } else { 1.0 })
    }
}
