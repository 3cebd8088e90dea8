//! `astgen run`.

mod generated;

use std::{
    env,
    io::Write,
    num::NonZero,
    path::PathBuf,
    thread,
    time::{Duration, Instant},
};

use astgen_cargo::CrateCompiler;
use astgen_core::{Compiler, Scope};
use astgen_hunt::{
    Baseline, CaseOrigin, Error, Plan, Registry, RunOptions, RunTools, Shard, Summary,
};
use astgen_oracles::Cache;
use clap::Args;

use super::{
    CommandError, ExitStatus, fixers,
    grammar::{BoundFlags, ReadFlags},
    java,
    options::{JudgeFlags, SelectionFlags, WorkerFlags, duration},
    parsers::{self, ParserRun},
    progress::Progress,
    summary, tell,
};
use crate::{around, compilers::Compilers, lints::Lints, real_code, seeds};
use generated::generated_cases;

#[derive(Args)]
pub(super) struct Arguments {
    /// What to test; `astgen list` shows the names
    #[arg(value_name = "REFACTORING", required_unless_present_any = ["all", "changed", "around", "lint"])]
    refactorings: Vec<String>,
    /// Test every refactoring and quick fix, but no tool for whole programs: on tables, seed programs, nested programs and variations
    #[arg(long, conflicts_with = "refactorings")]
    all: bool,
    /// With --all, read no seed programs
    #[arg(long, requires = "all", conflicts_with_all = ["refactorings", "seeds", "changed", "around"])]
    no_seeds: bool,
    /// With --all, try only the cases of the refactorings' tables
    #[arg(long, requires = "all", conflicts_with_all = ["refactorings", "seeds", "changed", "around"])]
    tables_only: bool,
    /// Try the variations of one reproducer, to see whether a fix is complete
    #[arg(long, value_name = "FIXTURE", conflicts_with_all = ["refactorings", "all", "changed", "seeds", "on", "generator", "limit"])]
    around: Option<PathBuf>,
    /// In a checkout of rust-analyzer, test the assists whose handlers have changed since this revision
    #[arg(long, value_name = "REV", conflicts_with_all = ["refactorings", "all", "generator"])]
    changed: Option<String>,
    /// Where to find seed programs; a refactoring with a table then gets those and variations too [default: Cargo's copy of rust-analyzer's tests, and Rust's own examples]
    #[arg(long, value_name = "PATH", num_args = 0.., conflicts_with_all = ["on", "generator"])]
    seeds: Option<Vec<PathBuf>>,
    /// Test the fix of only this lint of clippy or rustc, such as needless_bool
    #[arg(long, value_name = "NAME", conflicts_with_all = ["all", "changed", "around", "seeds"])]
    lint: Option<String>,
    #[command(flatten)]
    selecting: SelectionFlags,
    /// Test on real code: a folder of standalone programs, or a crate, whose code is then run
    #[arg(long, value_name = "PATH")]
    on: Option<PathBuf>,
    /// Take the cases from this generator file or grammar
    #[arg(long, visible_alias = "grammar", value_name = "FILE", conflicts_with_all = ["on", "all"])]
    generator: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadFlags,
    #[command(flatten)]
    bounding: BoundFlags,
    /// Stop after this many cases of each refactoring, not counting their variations
    #[arg(long, value_name = "N")]
    limit: Option<NonZero<u64>>,
    /// Finish within this time, such as 10m; the scope is then large unless you set it
    #[arg(long, value_name = "TIME", value_parser = duration)]
    budget: Option<Duration>,
    /// Take one of N equal parts of the cases, with K from 0; `astgen merge` joins them
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Go on with the run in the output folder; give the flags that it was started with
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    judging: JudgeFlags,
    #[command(flatten)]
    reporting: ReportFlags,
}

#[derive(Args)]
pub(super) struct MergeArguments {
    /// The shards' output folders
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    reporting: ReportFlags,
}

#[derive(Args)]
struct ReportFlags {
    /// The defects that are known, and so do not fail the run
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// The output folder; an earlier run in it moves to DIR.old
    #[arg(long, value_name = "DIR", default_value = super::show::OUT)]
    out: PathBuf,
    /// Build every program anew, and keep nothing for later runs
    #[arg(long)]
    no_cache: bool,
    /// Leave reproducers as they were generated, which is quicker and leaves more duplicates
    #[arg(long)]
    no_reduce: bool,
    /// How many batches to judge at once [default: the number of cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    #[command(flatten)]
    workers: WorkerFlags,
}

pub(super) fn run(
    arguments: Arguments,
    own_registry: Registry,
    out: &mut dyn Write,
) -> Result<ExitStatus, CommandError> {
    let own_registry = java::registry_for(&arguments.judging.engines, &[], own_registry)?;
    let (mut plan, registry) = (Plan::default(), &own_registry);
    java::check_names(&arguments.refactorings, registry)?;
    let judges_parsers =
        parsers::are_asked(arguments.refactorings.iter().map(String::as_str), registry)?;
    let generated = arguments.generated_origin(judges_parsers)?;
    plan.selection = arguments.selecting.selection(if arguments.budget.is_some() {
        Scope::Large
    } else {
        Scope::Medium
    });
    (plan.refactorings, plan.seeds) = (arguments.refactorings, arguments.seeds);
    if let Some(revision) = &arguments.changed {
        let changed = seeds::changed_assists(revision, registry)?;
        for name in changed.unknown {
            tell(format_args!(
                "warning: `{name}` has changed too, but astgen has no contract for it"
            ));
        }
        plan.refactorings = changed.known;
        tell(format_args!("changed since {revision}: {}", plan.refactorings.join(", ")));
        // The checkout's own tests include those of the change.
        plan.seeds.get_or_insert_with(|| vec![".".into()]);
    }
    plan.engines = arguments.judging.engines;
    // Two engines are taken for two versions of one, unless one of them is astgen's own.
    plan.compare = !judges_parsers
        && matches!(&plan.engines[..], [old, new] if old != new && !plan.engines.contains(&"reference".to_owned()));
    plan.origin = arguments.on.map(CaseOrigin::Code).or(generated);
    if let Some(path) = arguments.around {
        plan.refactorings = vec![around::read(&path, registry)?.request.refactoring];
        plan.origin = Some(CaseOrigin::Around(path));
    }
    if plan.origin.is_some() {
        plan.seeds = None;
    }
    let has_members =
        |name: &String| registry.refactoring(name).is_ok_and(|it| !it.members().is_empty());
    plan.explores =
        plan.seeds.is_some() || plan.origin.is_none() && plan.refactorings.iter().any(has_members);
    if arguments.all && plan.origin.is_none() && !plan.explores && !arguments.tables_only {
        plan.explores = !arguments.reporting.continues_tables_only(arguments.resume, registry)?;
        let is_rust = registry.language().toolchain()?.is_none();
        plan.seeds = (plan.explores && is_rust && !arguments.no_seeds).then(Vec::new);
    }
    plan.oracles = arguments.judging.oracles;
    plan.promise = arguments.judging.contract;
    plan.limit = arguments.limit.map(NonZero::get);
    let earlier =
        arguments.resume.then(|| astgen_hunt::plan_of_run(&arguments.reporting.out).ok()).flatten();
    fixers::extend_plan(
        &mut plan,
        arguments.lint.as_deref(),
        arguments.budget,
        earlier.as_ref(),
        registry,
    )?;

    let mut options = RunOptions::default();
    (options.budget, options.shard, options.resume) =
        (arguments.budget, arguments.shard.unwrap_or_default(), arguments.resume);
    arguments.reporting.carry_out(&plan, options, own_registry, out, |options, tools| {
        astgen_hunt::run(&plan, options, tools)
    })
}

pub(super) fn merge(
    arguments: &MergeArguments,
    registry: Registry,
    out: &mut dyn Write,
) -> Result<ExitStatus, CommandError> {
    let plan = astgen_hunt::plan_of_run(&arguments.shards[0])?;
    let registry = java::registry_for(&plan.engines, &[], registry)?;
    arguments.reporting.carry_out(&plan, RunOptions::default(), registry, out, |options, tools| {
        astgen_hunt::merge(&arguments.shards, options, tools)
    })
}

impl ReportFlags {
    fn baseline(&self, registry: &Registry) -> Result<Option<Baseline>, Error> {
        self.baseline.as_deref().map(|it| Baseline::read(it, registry.source_files())).transpose()
    }

    /// Whether the run goes on from one that kept to the tables. It must then do so too, or it would
    /// fail a nightly job with defects that were always there.
    fn continues_tables_only(&self, resumes: bool, registry: &Registry) -> Result<bool, Error> {
        if resumes && let Ok(earlier) = astgen_hunt::plan_of_run(&self.out) {
            return Ok(!earlier.explores);
        }
        let is_narrow = self.baseline(registry)?.is_some_and(|it| it.is_of_tables_only());
        if is_narrow {
            tell(
                "warning: the baseline is from a run of the tables alone, so this run keeps to them\n  add --seeds for the whole search and write the baseline again, or add --tables-only",
            );
        }
        Ok(is_narrow)
    }

    /// A cache that cannot be opened only costs time.
    fn cache(&self) -> Result<Cache, Error> {
        let kept = astgen_process::cache_folder().filter(|_| !self.no_cache).and_then(|folder| {
            let warn = |error: &_| {
                tell(format_args!("warning: no cache in {}: {error}", folder.display()))
            };
            Cache::open(&folder).inspect_err(warn).ok()
        });
        kept.map_or_else(Cache::temporary, Ok).map_err(Error::output(env::temp_dir()))
    }

    fn carry_out(
        &self,
        plan: &Plan,
        mut options: RunOptions,
        registry: Registry,
        out: &mut dyn Write,
        work: impl FnOnce(&RunOptions, RunTools<'_>) -> Result<Summary, Error>,
    ) -> Result<ExitStatus, CommandError> {
        options.start = Some(Instant::now());
        let (registry, parsers) = &ParserRun::prepare(plan, registry)?;
        options.baseline = self.baseline(registry)?;
        options.jobs = self.jobs.or(thread::available_parallelism().ok()).map_or(1, NonZero::get);
        options.out.clone_from(&self.out);
        options.no_reduce = self.no_reduce;

        let compilers = Compilers::find(registry.language(), options.jobs)?;
        let mut worker_options = self.workers.options(registry, &compilers, &plan.engines)?;
        worker_options.deadline.set(options.first_deadline());
        worker_options.setup.may_take_shortcuts = true;
        worker_options.setup.is_cache_off = self.no_cache;
        if let Some(parsers) = parsers {
            parsers.check_engines(&plan.engines, &worker_options)?;
        } else if plan.origin.is_some() || plan.seeds.is_some() {
            compilers.require_rust("--on, --generator, --around and --seeds")?;
        }
        let alone = &*compilers.alone;
        let (project, source) = match &plan.origin {
            Some(CaseOrigin::Code(path)) => {
                plan.refactorings
                    .iter()
                    .try_for_each(|name| registry.refactoring(name).map(drop))?;
                tell(format_args!("building and running {} as it is", path.display()));
                let project = real_code::open_crate(path, &worker_options)?;
                let source = match &project {
                    Some(project) => project.source(
                        plan.selection.seed,
                        fixers::lints_to_try(plan, project.cargo.project(), registry)?,
                    ),
                    None => real_code::files(path, alone, plan.selection.seed)?,
                };
                (project.map(|it| it.cargo), Some(source))
            }
            Some(CaseOrigin::Around(path)) => (None, Some(around::source(path, registry, alone)?)),
            _ if parsers.is_some() => (None, None),
            _ => (None, generated_cases(plan)?),
        };
        let standalone_options = worker_options.clone();
        worker_options.setup.project = project.as_ref().map(|it| it.project().clone());
        let checker = project.as_ref().map(CrateCompiler::checker);
        let cache = self.cache()?;
        // Another language's version need not change with its compiler, so only rustc is cached.
        let cached = compilers.rustc.as_ref().map(|rustc| {
            let identity =
                |how: &str| format!("{how} {} {}", rustc.version(), rustc.sysroot().display());
            (cache.over(rustc, &identity("batched")), cache.over(alone, &identity("alone")))
        });
        let of_files: [&dyn Compiler; 2] = cached
            .as_ref()
            .map_or([compilers.batched(), alone], |(batched, alone)| [batched, alone]);
        let batched_and_alone = project.as_ref().map_or(of_files, |cargo| [cargo, cargo]);

        let std_source = worker_options.setup.std_source.as_deref();
        let seeds = match &compilers.rustc {
            Some(rustc) => seeds::for_plan(plan, registry, rustc, std_source)?,
            None => None,
        };
        seeds.iter().for_each(|it| tell(&it.summary));
        let examples =
            match compilers.rustc.as_ref().filter(|_| fixers::tests_clippy(plan, registry)) {
                Some(rustc) => {
                    plan.example_rounds
                        .iter()
                        .for_each(|_| tell("completing the examples of clippy's lints"));
                    Some(Lints::find()?.examples(plan, rustc)?)
                }
                None => None,
            };

        let progress = Progress::new(options.budget, options.baseline.is_some());
        let report = |event| progress.show(event);
        let standalone =
            RunTools::new(registry, of_files, &compilers.version, &standalone_options, &report);
        let mut tools = RunTools::new(
            registry,
            batched_and_alone,
            &compilers.version,
            &worker_options,
            &report,
        );
        (tools.source, tools.checker) = (
            source.as_ref().or(parsers.as_ref().map(|it| &it.source)),
            checker.as_ref().map(|it| it as &dyn Compiler),
        );
        tools.standalone = project.is_some().then_some(&standalone);
        tools.seeds = seeds.as_ref().map(|it| &it.source);
        tools.examples = examples.as_ref();
        tools.confirms_slowly = compilers.confirms_slowly();
        let summary = work(&options, tools);
        drop(progress);

        let summary = summary?;
        summary::write(&summary, &options.out, out)?;
        Ok(status(&summary))
    }
}

/// A defect counts for more than a case that could not be judged, since it is certain.
fn status(summary: &Summary) -> ExitStatus {
    if !summary.complete {
        return ExitStatus::Interrupted;
    }
    summary.untested.iter().for_each(|what| tell(format_args!("error: {what}")));
    let inconclusive = summary.new_inconclusive().count();
    if !summary.untested.is_empty() {
        ExitStatus::Unable
    } else if summary.new_defects().next().is_some() {
        ExitStatus::Defects
    } else if inconclusive > 0 {
        tell(format_args!("error: findings whose results could not be judged: {inconclusive}"));
        ExitStatus::Unable
    } else {
        ExitStatus::Clean
    }
}
