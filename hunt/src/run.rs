//! `astgen run`: generate, refactor, judge, triage, write.

mod crew;
mod quarry;
mod schedule;
mod tally;

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Mutex, PoisonError, atomic::Ordering},
    thread,
    time::{Duration, Instant},
};

use astgen_core::{Compiler, Fault, Outcome, Promise, Verdict, catch_crash};
use itertools::Itertools;

use crate::{
    Error, Judge, Registry, Selection, Summary,
    folder::Folder,
    summary::FORMAT,
    triage::{self, Exhibit, Groups, quoted},
    worker::Launch,
};
use crew::Crew;
use quarry::Quarry;
use schedule::Schedule;
use tally::Tally;

/// What a run is to do.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Plan {
    /// The refactorings. Empty for all that have cases.
    pub refactorings: Vec<String>,
    /// The engines. Empty for each refactoring's own.
    pub engines: Vec<String>,
    /// The oracles. Empty for all.
    pub oracles: Vec<String>,
    /// A promise to hold the refactorings to, in place of their own.
    pub promise: Option<Promise>,
    /// The cases.
    pub selection: Selection,
    /// The most cases of each refactoring.
    pub limit: Option<u64>,
    /// The most time, which the refactorings share evenly.
    pub budget: Option<Duration>,
    /// How many batches are judged at once.
    pub jobs: usize,
    /// The output folder.
    pub out: PathBuf,
}

/// What a run works with.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Tools<'a> {
    /// The parts that the plan names.
    pub registry: &'a Registry,
    /// The compiler for the search.
    pub batched: &'a dyn Compiler,
    /// The compiler for what is reported.
    pub alone: &'a dyn Compiler,
    /// The compiler's version.
    pub compiler_version: &'a str,
    /// How workers are started.
    pub launch: &'a Launch,
}

impl<'a> Tools<'a> {
    /// Gathers the tools. The compilers are the batched one, then the one that builds alone.
    pub fn new(
        registry: &'a Registry,
        [batched, alone]: [&'a dyn Compiler; 2],
        compiler_version: &'a str,
        launch: &'a Launch,
    ) -> Self {
        Tools { registry, batched, alone, compiler_version, launch }
    }
}

/// News from a run, for a progress display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The engines are being started.
    Starting,
    /// The search begins, over at most this many cases.
    Searching(u64),
    /// This many more cases were judged.
    Judged(u64),
    /// This many findings are being judged again, alone.
    Confirming(usize),
}

/// Carries out `plan` and writes the output folder. A run that is interrupted, or that meets a
/// fault on the way, still writes what it has.
pub fn run(
    plan: &Plan,
    tools: Tools<'_>,
    report: &(dyn Fn(Event) + Sync),
) -> Result<Summary, Error> {
    let start = Instant::now();
    let quarries = quarry::gather(plan, tools.registry)?;
    let judge = |compiler| {
        Ok::<_, Error>(
            Judge::new(tools.registry, compiler)
                .with_oracles(&plan.oracles)?
                .with_promise(plan.promise),
        )
    };
    let (searching, confirming) = (judge(tools.batched)?, judge(tools.alone)?);
    Folder::check(&plan.out)?;

    report(Event::Starting);
    let schedule = Schedule::new(plan, &quarries, start)?;
    let engines =
        quarries.iter().flat_map(|quarry| quarry.engines.iter().copied()).unique().collect_vec();
    let crews: Vec<_> = in_parallel(0..schedule.jobs(), |_| Crew::start(&engines, tools.launch))
        .into_iter()
        .try_collect()?;
    let mut versions = BTreeMap::from([
        ("astgen".to_owned(), env!("CARGO_PKG_VERSION").to_owned()),
        ("compiler".to_owned(), tools.compiler_version.to_owned()),
    ]);
    versions.extend(crews.iter().take(1).flat_map(Crew::versions));
    let folder = Folder::claim(&plan.out)?;

    report(Event::Searching(schedule.total()));
    let tally = Mutex::new(Tally::new(&quarries));
    let search = Search {
        tools,
        judge: &searching,
        quarries: &quarries,
        schedule: &schedule,
        tally: &tally,
        report,
    };
    let searched: Result<(), Error> =
        in_parallel(crews, |crew| search.work(crew)).into_iter().collect();
    let tally = tally.into_inner().unwrap_or_else(PoisonError::into_inner);

    report(Event::Confirming(tally.groups.0.len()));
    let confirmed = confirm(plan, tools, &confirming, &quarries, &tally.groups, &folder);
    let exhibits = confirmed.as_deref().unwrap_or_default();
    exhibits.iter().try_for_each(|exhibit| folder.write_finding(exhibit, &versions))?;
    let summary = Summary {
        format: FORMAT,
        complete: searched.is_ok() && confirmed.is_ok(),
        counts: tally.counts(),
        refactorings: tally.rows(&quarries),
        findings: exhibits
            .iter()
            .map(|exhibit| exhibit.finding.clone())
            .sorted_by_key(triage::rank)
            .collect(),
        versions,
        seconds: start.elapsed().as_secs_f64(),
    };
    folder.write_summary(&summary)?;
    match searched {
        Ok(()) | Err(Error::Fault(Fault::Interrupted)) => confirmed.map(|_| summary),
        Err(error) => Err(error),
    }
}

fn in_parallel<I: Send, T: Send>(
    inputs: impl IntoIterator<Item = I>,
    work: impl Fn(I) -> T + Sync,
) -> Vec<T> {
    // Parsing and walking syntax trees recurses as deep as the programs nest.
    const STACK_BYTES: usize = 64 << 20;
    thread::scope(|scope| {
        let spawn = |input| {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || work(input))
        };
        let threads = inputs
            .into_iter()
            .map(|input| spawn(input).expect("the system has no thread to spare"))
            .collect_vec();
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}

/// Runs code that users may have added, and turns its panic into an error.
fn guarded<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_crash(work).unwrap_or_else(|crash| {
        let Outcome::Crashed { message, site } = crash else { unreachable!("a panic is a crash") };
        Err(Error::Bug(format!("{message} ({})", site.unwrap_or_default())))
    })
}

struct Search<'a, 'q> {
    tools: Tools<'a>,
    judge: &'a Judge<'a>,
    quarries: &'a [Quarry<'a>],
    schedule: &'a Schedule<'q>,
    tally: &'a Mutex<Tally>,
    report: &'a (dyn Fn(Event) + Sync),
}

impl Search<'_, '_> {
    /// One job: judges batches until there are none left.
    fn work(&self, mut crew: Crew) -> Result<(), Error> {
        let worked = guarded(|| {
            while let Some(lot) = self.schedule.take() {
                if self.tools.launch.stop.load(Ordering::Relaxed) {
                    return Err(Fault::Interrupted.into());
                }
                let quarry = &self.quarries[lot.refactoring];
                let mut engines = crew.named(&quarry.engines);
                let (indices, cases): (Vec<_>, Vec<_>) =
                    quarry.expand(&lot.indices, &mut engines)?.into_iter().unzip();
                let judgements = self.judge.judge(quarry.refactoring, &cases, &mut engines)?;
                self.tools.registry.language().release();
                self.tally.lock().unwrap_or_else(PoisonError::into_inner).add(
                    lot.refactoring,
                    &indices,
                    &cases,
                    &judgements,
                );
                (self.report)(Event::Judged(lot.indices.len() as u64));
                self.schedule.finish(lot);
            }
            Ok(())
        });
        worked.inspect_err(|_| self.schedule.abandon())
    }
}

/// Judges each group's simplest case again, with fresh workers and each program built alone.
fn confirm(
    plan: &Plan,
    tools: Tools<'_>,
    judge: &Judge<'_>,
    quarries: &[Quarry<'_>],
    groups: &Groups,
    folder: &Folder,
) -> Result<Vec<Exhibit>, Error> {
    // An interrupted run still owes its report, so these workers do not hear of it.
    let launch = Launch::new(tools.launch.setup.clone(), tools.launch.timeout);
    let mut crew = Crew::default();
    let exhibits = groups.0.iter().map(|(signature, group)| {
        let quarry = &quarries[group.simplest.refactoring];
        let peer =
            quarry.engines.first().copied().filter(|_| signature.verdict == Verdict::EnginesDiffer);
        let engines = peer.into_iter().chain([signature.engine.as_str()]).collect_vec();
        crew.hire(&engines, &launch)?;
        let mut case = quarry.case(group.simplest.index)?;
        case.request = group.request.clone();
        let judgements = judge.judge(
            quarry.refactoring,
            std::slice::from_ref(&case),
            &mut crew.named(&engines),
        )?;
        let judgement = &judgements[engines.len() - 1][0];
        Ok(Exhibit::new(
            signature,
            group,
            case,
            judgement,
            folder.path(),
            &replay_flags(plan, tools, &engines),
        ))
    });
    guarded(|| exhibits.collect())
}

/// The flags with which `astgen check` judges as this run does.
fn replay_flags(plan: &Plan, tools: Tools<'_>, engines: &[&str]) -> String {
    let is_default = matches!(engines, [only] if tools.registry.engines().next().is_some_and(|it| it.name() == *only));
    let engines = engines.iter().filter(|_| !is_default).map(|name| ("engine", (*name).to_owned()));
    let oracles = (!plan.oracles.is_empty()).then(|| ("oracles", plan.oracles.join(",")));
    let contract = plan.promise.map(|promise| ("contract", promise.to_string()));
    engines
        .chain(oracles)
        .chain(contract)
        .map(|(flag, value)| format!(" --{flag} {}", quoted(&value)))
        .join("")
}
