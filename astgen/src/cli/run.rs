//! `astgen run`.

use std::{io::Write, num::NonZero, path::PathBuf, thread, time::Duration};

use astgen_core::{Class, Scope};
use astgen_hunt::{Plan, Registry, Summary, Tools};
use astgen_oracles::Rustc;
use clap::Args;
use itertools::Itertools;

use super::{
    Status, Stop,
    options::{Judging, Selecting, Workers, duration},
    progress::Progress,
    summary, tell,
};

#[derive(Args)]
pub(super) struct Arguments {
    /// What to test; `astgen list` shows the names
    #[arg(value_name = "REFACTORING", required_unless_present = "all")]
    refactorings: Vec<String>,
    /// Test every refactoring that has a generator
    #[arg(long, conflicts_with = "refactorings")]
    all: bool,
    #[command(flatten)]
    selecting: Selecting,
    /// Stop after this many cases of each refactoring
    #[arg(long, value_name = "N")]
    limit: Option<NonZero<u64>>,
    /// Stop after this time, such as 10m; the scope is then large unless you set it
    #[arg(long, value_name = "TIME", value_parser = duration)]
    budget: Option<Duration>,
    /// How many batches to judge at once [default: the number of cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// The output folder; an earlier run in it moves to DIR.old
    #[arg(long, value_name = "DIR", default_value = "astgen.out")]
    out: PathBuf,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    workers: Workers,
}

pub(super) fn run(
    arguments: Arguments,
    registry: &Registry,
    out: &mut dyn Write,
) -> Result<Status, Stop> {
    let mut plan = Plan::default();
    plan.selection = arguments.selecting.selection(if arguments.budget.is_some() {
        Scope::Large
    } else {
        Scope::Medium
    });
    plan.refactorings = arguments.refactorings;
    plan.engines = arguments.judging.engines;
    plan.oracles = arguments.judging.oracles;
    plan.promise = arguments.judging.contract;
    plan.limit = arguments.limit.map(NonZero::get);
    plan.budget = arguments.budget;
    plan.jobs = arguments.jobs.or(thread::available_parallelism().ok()).map_or(1, NonZero::get);
    plan.out = arguments.out;

    let rustc = Rustc::find()?;
    let (alone, launch) = (rustc.alone(), arguments.workers.launch(&rustc)?);
    let progress = Progress::new(plan.budget);
    let tools = Tools::new(registry, [&rustc, &alone], rustc.version(), &launch);
    let summary = astgen_hunt::run(&plan, tools, &|event| progress.show(event));
    drop(progress);

    let summary = summary?;
    summary::write(&summary, &plan.out, out)?;
    Ok(status(&summary))
}

fn status(summary: &Summary) -> Status {
    let engines = summary.refactorings.iter().into_grouping_map_by(|row| &row.engine);
    let applied = engines.fold(0, |applied, _, row| applied + row.counts.applied);
    let idle = applied
        .into_iter()
        .filter(|(_, applied)| *applied == 0)
        .map(|(engine, _)| engine)
        .sorted()
        .join(" and ");
    if !summary.complete {
        Status::Interrupted
    } else if summary.findings.iter().any(|finding| finding.class == Class::Defect) {
        Status::Defects
    } else if !idle.is_empty() {
        tell(format_args!("error: {idle} applied nothing, so nothing was tested"));
        Status::Unable
    } else {
        Status::Clean
    }
}
