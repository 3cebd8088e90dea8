//! Takes a run through its stages: plan, search, triage and report.
//!
//! In: a [`Plan`], or for a merge the output folders of its shards.
//! Out: an output folder, and its [`Summary`].

mod merge;
mod options;
mod resume;

use std::{sync::Mutex, time::Instant};

use astgen_core::{Fault, Gen};
use itertools::Itertools;

use crate::{
    error::{Error, catch_bug},
    judge::Judge,
    plan::{
        Plan, PlannedRefactoring, ProgressEvent, RunTools, Shard, StageDeadlines, engine_names,
    },
    report::Report,
    search::{CaseQueue, FinishedSearch, Schedule, Search, SearchResults, TriageForecast},
    store::{FORMAT, OutputFolder, RunHeader, Summary},
    triage::{Triage, count_to_reduce},
    worker::{WorkerSet, in_parallel},
};
pub use merge::merge;
pub use options::RunOptions;
use resume::EarlierRun;

/// Carries out `plan` and writes the output folder. A run that is interrupted, or that meets a
/// fault on the way, still writes what it has.
pub fn run(plan: &Plan, options: &RunOptions, tools: RunTools<'_>) -> Result<Summary, Error> {
    let start = options.start.unwrap_or_else(Instant::now);
    tools.worker_options.deadline.set(StageDeadlines::new(start, options.budget).search);
    let planned = PlannedRefactoring::all(plan, tools)?;
    let judge = Judge::for_plan(plan, tools.registry, tools.batched)?;

    let mut results = SearchResults::new(&planned);
    let earlier = EarlierRun::read(options, &mut results)?;
    (tools.progress)(ProgressEvent::Starting);
    let queues = planned.iter().map(|it| {
        // Stop where the baseline's run stopped. A faster machine would otherwise meet defects that
        // were always there, and report them as new.
        let reached = options.baseline.as_ref().zip(options.reach_id(plan));
        let baseline_reach =
            reached.and_then(|(baseline, id)| baseline.reached(&id, it.refactoring.name()));
        let done = results.judged[it.position].clone();
        CaseQueue::new(
            it,
            plan,
            options.shard,
            baseline_reach,
            done,
            tools.has_slow_builds(),
            tools.registry.language(),
        )
    });
    let schedule = Schedule::new(queues.try_collect()?, options.jobs, options.budget, start);
    let mut worker_sets = start_workers(schedule.jobs(), &planned, tools)?;
    let header = describe_run(plan, options.shard, &planned, &worker_sets[0], tools)?;
    let rebuilt_engine = earlier.rebuilt_engine(&header);
    let (folder, journal) = earlier.continue_as(&header, &options.out)?;

    let found = Mutex::new((journal, results));
    let needs_forecast = tools.confirms_slowly && options.budget.is_some();
    let forecast = needs_forecast.then(|| Mutex::new(TriageForecast::new(count_to_reduce)));
    let search =
        Search { header: &header, planned: &planned, tools, judge, schedule, forecast, found };
    let (search, error) = search.run(&mut worker_sets);

    let summary =
        triage_and_report(&search, worker_sets, &folder, options, tools, rebuilt_engine, start);
    match error {
        None | Some(Error::Fault(Fault::Interrupted)) => summary,
        Some(error) => Err(error),
    }
}

/// A set of workers for each of `jobs`.
fn start_workers(
    jobs: usize,
    planned: &[PlannedRefactoring<'_>],
    tools: RunTools<'_>,
) -> Result<Vec<WorkerSet>, Error> {
    let engines = engine_names(planned);
    in_parallel(0..jobs, |_| Ok(WorkerSet::start(&engines, tools.worker_options)?))
}

/// The first line of the journal.
fn describe_run(
    plan: &Plan,
    shard: Shard,
    planned: &[PlannedRefactoring<'_>],
    workers: &WorkerSet,
    tools: RunTools<'_>,
) -> Result<RunHeader, Error> {
    let own = [("astgen", env!("CARGO_PKG_VERSION")), ("compiler", tools.compiler_version)];
    let versions = own
        .map(|(part, version)| (part.to_owned(), version.to_owned()))
        .into_iter()
        .chain(tools.source.map(|it| ("programs".to_owned(), it.digest.clone())))
        .chain(tools.seeds.map(|it| ("seeds".to_owned(), it.digest.clone())))
        .chain(tools.examples.map(|it| ("lint examples".to_owned(), it.digest.clone())))
        .chain(workers.versions());
    let sizes = planned
        .iter()
        .map(|it| Ok::<_, Error>((it.refactoring.name().to_owned(), it.cases.count()?.indices())));
    Ok(RunHeader {
        format: FORMAT,
        plan: plan.clone(),
        shard,
        versions: versions.collect(),
        builds: workers.builds().collect(),
        catalog: sizes.try_collect()?,
    })
}

/// The last two stages. The report is written even if triage fails.
fn triage_and_report(
    search: &FinishedSearch<'_>,
    worker_sets: Vec<WorkerSet>,
    folder: &OutputFolder,
    options: &RunOptions,
    tools: RunTools<'_>,
    rebuilt_engine: Option<String>,
    start: Instant,
) -> Result<Summary, Error> {
    let (baseline, deadlines) =
        (options.baseline.as_ref(), StageDeadlines::new(start, options.budget));
    let triage = Triage {
        search,
        tools,
        baseline,
        deadlines,
        reduces: !options.no_reduce,
        jobs: worker_sets.len(),
        folder: folder.path(),
    };
    let triaged = catch_bug(|| triage.run(worker_sets));

    let reach_id = options.reach_id(&search.header.plan);
    let report = Report { search, tools, baseline, reach_id, rebuilt_engine, start };
    let summary = report.write(folder, triaged.as_ref().ok())?;
    triaged.map(|_| summary)
}
