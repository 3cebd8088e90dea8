//! `astgen run`: the search. What it finds goes to the journal, and from there to triage.

mod schedule;

use std::{
    sync::{Mutex, atomic::Ordering},
    time::Instant,
};

use astgen_core::Fault;

use crate::{
    Error, Event, Job, Judge, Plan, Summary, Tools,
    budget::Cutoffs,
    conclude::Conclusion,
    crew::Crew,
    folder::Folder,
    jobs::{guarded, in_parallel, lock},
    journal::{Journal, Line, Reader},
    quarry::{self, Quarry},
    tally::{self, Tally},
};
pub(crate) use schedule::Lot;
use schedule::Schedule;

/// Carries out `plan` and writes the output folder. A run that is interrupted, or that meets a
/// fault on the way, still writes what it has.
pub fn run(plan: &Plan, job: &Job, tools: Tools<'_>) -> Result<Summary, Error> {
    let start = job.start.unwrap_or_else(Instant::now);
    tools.launch.deadline.set(Cutoffs::new(start, job.budget).search);
    let quarries = quarry::gather(plan, tools)?;
    let judge = tools.judge(plan, tools.batched)?;
    let resumed = if job.resume { Folder::reopen(&job.out)? } else { None };
    if resumed.is_none() {
        Folder::check(&job.out)?;
    }
    let mut earlier = resumed.as_ref().map(|it| Reader::open(it.path())).transpose()?.flatten();
    let mut tally = Tally::new(&quarries);
    let add = |record| {
        tally.add(&record);
        Ok(())
    };
    let extent = earlier.as_mut().map(|it| it.replay(add)).transpose()?.unwrap_or_default();

    (tools.report)(Event::Starting);
    let schedule = Schedule::new(plan, job, &quarries, &tally, start, tools.is_slow())?;
    let mut crews = in_parallel(0..schedule.jobs(), |_| {
        Ok(Crew::start(&quarry::engines(&quarries), tools.launch)?)
    })?;
    let header = quarry::header(plan, job.shard, &quarries, &crews[0], tools)?;
    let rebuilt = earlier.as_ref().and_then(|it| it.header.rebuilt_engine(&header));
    let mismatch = earlier.and_then(|it| {
        it.header.mismatch(&header).or((it.header.shard != job.shard).then(|| "--shard".to_owned()))
    });
    // A stopped run may go on with a mended engine. A finished one would pass without testing it.
    let untried = rebuilt.as_ref().filter(|_| extent.ended).map(|it| format!("build of {it}"));
    if let Some(what) = mismatch.or(untried) {
        let folder = job.out.display();
        return Err(Error::Usage(format!(
            "the run in {folder} had another {what}\n  resume it as it was started, or leave out --resume"
        )));
    }
    let folder = resumed.map_or_else(|| Folder::claim(&job.out), Ok)?;
    let books = Mutex::new((Journal::open(folder.path(), &header, extent)?, tally));

    (tools.report)(Event::Searching(schedule.total()));
    let search =
        Search { tools, judge: &judge, quarries: &quarries, schedule: &schedule, books: &books };
    let searched = in_parallel(&mut crews, |crew| {
        let worked = guarded(|| search.work(crew));
        worked.inspect_err(|_| schedule.abandon())
    });
    let (journal, tally) = &mut *lock(&books);
    let cut_off = searched.iter().flatten().sum();
    let searched = searched.and_then(|_| journal.append(&Line::End));

    let conclusion = Conclusion {
        header: &header,
        job,
        tools,
        quarries: &quarries,
        tally,
        complete: searched.is_ok(),
        cut_off,
        rebuilt,
        start,
    };
    let concluded = conclusion.write(&folder, crews);
    match searched {
        Ok(()) | Err(Error::Fault(Fault::Interrupted)) => concluded,
        Err(error) => Err(error),
    }
}

struct Search<'a, 'q> {
    tools: Tools<'a>,
    judge: &'a Judge<'a>,
    quarries: &'a [Quarry<'a>],
    schedule: &'a Schedule<'q>,
    books: &'a Mutex<(Journal, Tally)>,
}

impl Search<'_, '_> {
    /// One job: judges batches until there are none left. Gives the number of cases that it had in
    /// hand if the budget cut it off.
    fn work(&self, crew: &mut Crew) -> Result<usize, Error> {
        let triage_time = || lock(self.books).1.triage_time(self.tools.is_slow());
        while let Some(lot) = self.schedule.take(triage_time()) {
            if self.tools.launch.stop.load(Ordering::Relaxed) {
                return Err(Fault::Interrupted.into());
            }
            match self.judge(&lot, crew) {
                Err(Error::Fault(Fault::OutOfTime)) => return Ok(lot.slots.len()),
                judged => judged?,
            }
            self.schedule.finish(lot);
        }
        Ok(0)
    }

    fn judge(&self, lot: &Lot, crew: &mut Crew) -> Result<(), Error> {
        let quarry = &self.quarries[lot.refactoring];
        let mut engines = crew.named(&quarry.engines);
        let (slots, cases): (Vec<_>, Vec<_>) =
            quarry.expand(&lot.slots, &mut engines)?.into_iter().unzip();
        let judgements = self.judge.judge(quarry.refactoring, &cases, &mut engines)?;
        self.tools.registry.language().release();

        let record = tally::record(lot, quarry, &slots, &cases, &judgements, self.judge);
        let (journal, tally) = &mut *lock(self.books);
        journal.append(&Line::Batch(record.clone()))?;
        tally.add(&record);
        (self.tools.report)(Event::Judged(lot.slots.len() as u64));
        Ok(())
    }
}
