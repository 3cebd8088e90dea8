//! Cases from seed programs, for the refactorings that have no table of their own.

mod changed;
mod files;

use std::{collections::BTreeSet, sync::atomic::Ordering};

use astgen_core::{
    BoxGen, Case, Compiler, Fault, Gen, Refactoring, Request, Shuffled, Target, choices,
    rayon::{ThreadPoolBuilder, prelude::*},
};
use astgen_generators::seeds::Seed;
use astgen_hunt::{CaseOrigin, CaseSource, Error, Plan, Registry, worker::WorkerOptions};
use itertools::Itertools;

pub(crate) use changed::changed_refactorings;
use files::NamedSeed;

use crate::real_code::SiteNames;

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
    let mut found = files::read(&folders, registry.language())?;
    if !seeded.iter().any(|it| it.sweep().is_some()) {
        let names: BTreeSet<_> = seeded.iter().map(|it| it.name().to_owned()).collect();
        found.retain(|it| !it.seed.tests_of.is_disjoint(&names));
    }
    let count = found.len();
    let seeds = usable(found, compiler, jobs, workers)?;

    let places = folders.iter().map(|it| it.display()).join(", ");
    let summary = format!("seed programs: {} of {count} build, from {places}", seeds.len());
    let contents = seeds
        .iter()
        .map(|it| serde_json::json!([it.name, it.seed.program, it.seed.target]).to_string());
    let contents = contents.collect_vec();
    let source = CaseSource::new(contents.iter().map(String::as_str), move |it| cases(&seeds, it));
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

/// The order does not depend on `--seed`, so that a baseline knows which of these cases passed.
fn cases(seeds: &[NamedSeed], refactoring: &dyn Refactoring) -> BoxGen<Case> {
    let request = |target: &Target| Request::new(refactoring.name(), target.clone());
    let rows = if refactoring.sweep().is_some() {
        let whole = |NamedSeed { name, seed: Seed { program, target, .. } }: &NamedSeed| {
            let start = Target::cursor(program.root(), 0);
            (name.clone(), Case::new(program.clone(), request(target.as_ref().unwrap_or(&start))))
        };
        seeds.iter().map(whole).collect_vec()
    } else {
        let own = seeds.iter().filter(|it| it.seed.tests_of.contains(refactoring.name()));
        let marked = own.clone().filter_map(|it| Some((it, request(it.seed.target.as_ref()?))));
        let sites = own.flat_map(|it| {
            let program = &it.seed.program;
            program
                .files()
                .flat_map(|(path, _)| refactoring.sites(program, path))
                .map(move |site| (it, site))
        });
        let sites = sites.collect_vec();
        // The places that the tests mark come first, since the refactoring is offered there.
        let others = Shuffled::new(sites.len() as u128, 0).map(|at| sites[at as usize].clone());
        let row = |(it, request): (&NamedSeed, Request)| {
            let (program, target) = (&it.seed.program, &request.target);
            let site = SiteNames::new(program.file(&target.file).unwrap_or_default()).of(target);
            let name = format!("{}/{}:{site}", it.name, target.file);
            (name, Case::new(program.clone(), request))
        };
        marked.chain(others).map(row).unique_by(|(name, _)| name.clone()).collect_vec()
    };
    choices(CaseOrigin::SITE, rows).boxed()
}
