//! Cases from seed programs, for the refactorings that have no table of their own.

mod cases;
mod changed;
mod files;

use std::sync::atomic::Ordering;

use astgen_core::{
    Compiler, Fault,
    rayon::{ThreadPoolBuilder, prelude::*},
};
use astgen_hunt::{CaseSource, Error, Plan, Registry, worker::WorkerOptions};
use itertools::Itertools;

pub(crate) use changed::changed_assists;
use files::NamedSeed;

/// How many seeds are built at once. A stop is noticed between two such builds.
const BUILT_TOGETHER: usize = 128;

/// The seeds of a run.
pub(crate) struct Seeds {
    pub(crate) source: CaseSource,
    /// One line on what was found, and where.
    pub(crate) summary: String,
}

/// Finds the seeds that `plan` needs, and keeps those that `compiler` builds. `None` if it needs none.
pub(crate) fn for_plan(
    plan: &Plan,
    registry: &Registry,
    compiler: &dyn Compiler,
    jobs: usize,
    workers: &WorkerOptions,
) -> Result<Option<Seeds>, Error> {
    let seeded = plan.seeded_refactorings(registry)?;
    if seeded.is_empty() {
        return Ok(None);
    }
    let folders = files::folders(plan.seeds.as_deref().unwrap_or_default(), seeded[0].name())?;
    let found = files::read(&folders, registry.language())?;
    let marked = cases::marked_contexts(&found, registry.language());
    let count = found.len();
    let seeds = usable(found, compiler, jobs, workers)?;

    let places = folders.iter().map(|it| it.display()).join(", ");
    let summary = format!("seed programs: {} of {count} build, from {places}", seeds.len());
    let contents = seeds
        .iter()
        .map(|it| serde_json::json!([it.name, it.seed.program, it.seed.target]).to_string());
    let contents = contents.collect_vec();
    let index = cases::SeedIndex::new(seeds, marked, registry.language());
    let source = CaseSource::new(contents.iter().map(String::as_str), move |it| index.cases(it));
    Ok(Some(Seeds { source, summary }))
}

/// The seeds that build and come to an end.
fn usable(
    seeds: Vec<NamedSeed>,
    compiler: &dyn Compiler,
    jobs: usize,
    workers: &WorkerOptions,
) -> Result<Vec<NamedSeed>, Error> {
    let check = |seeds: &[NamedSeed]| {
        if workers.stop.load(Ordering::Relaxed) {
            return Err(Fault::Interrupted);
        }
        let executions =
            compiler.execute(&seeds.iter().map(|it| &it.seed.program).collect_vec())?;
        Ok(executions
            .iter()
            .map(|it| it.as_ref().is_ok_and(|run| !run.ending.is_cut_short()))
            .collect_vec())
    };
    // Parsing recurses as deep as the programs nest.
    let pool = ThreadPoolBuilder::new().num_threads(jobs).stack_size(64 << 20).build();
    let pool = pool.map_err(|error| Error::Bug(format!("cannot start a thread: {error}")))?;
    let checked: Result<Vec<_>, _> =
        pool.install(|| seeds.par_chunks(BUILT_TOGETHER).map(check).collect());
    Ok(seeds
        .into_iter()
        .zip(checked?.concat())
        .filter_map(|(it, is_usable)| is_usable.then_some(it))
        .collect())
}
