//! What the commands that take fixtures share: reading them, and the tools that judge them.

use std::path::{Path, PathBuf};

use astgen_core::{Case, Engine, Scope};
use astgen_grammar::ParserJudge;
use astgen_hunt::{Error, Judge, NamedEngine, Registry, fixture, worker::RemoteEngine};
use clap::Args;
use itertools::Itertools;

use super::{
    CommandError,
    grammar::{self, ReadFlags},
    java,
    options::{JudgeFlags, WorkerFlags},
    parsers, tell,
};
use crate::{compilers::Compilers, grammar_file::unusable, real_code};

#[derive(Args)]
pub(super) struct FixtureFlags {
    /// The crate that the fixtures are versions of, whose code is then run
    #[arg(long, value_name = "CRATE")]
    pub(super) on: Option<PathBuf>,
    /// For a fixture of `accept` or `reject`: the grammar, which reducing needs
    #[arg(long, visible_alias = "generator", value_name = "FILE")]
    pub(super) grammar: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadFlags,
    #[command(flatten)]
    pub(super) judging: JudgeFlags,
    #[command(flatten)]
    workers: WorkerFlags,
}

/// Started engines, and the judges of their answers.
pub(super) struct FixtureTools<'a> {
    /// Builds each program by itself, which has the last word.
    pub(super) alone: Judge<'a>,
    /// Builds many programs at once.
    pub(super) batched: Judge<'a>,
    pub(super) engines: Vec<NamedEngine<'a>>,
}

impl FixtureFlags {
    /// `registry`, or the one for Java or for parsers if the fixtures at `paths` are theirs.
    pub(super) fn registry_for(
        &self,
        paths: &[PathBuf],
        registry: Registry,
    ) -> Result<Registry, Error> {
        let registry = java::registry_for(&self.judging.engines, paths, registry)?;
        let name_in = |path: &PathBuf| {
            let text = astgen_hunt::text::read(path).ok()?;
            Some(fixture::parse(&text, registry.source_files()).ok()?.request.refactoring)
        };
        let names = paths.iter().filter_map(name_in).collect_vec();
        let (options, same_output) =
            (self.reading.options(self.grammar.as_deref())?, self.judging.same_output);
        if !parsers::are_asked(names.iter().map(String::as_str), &registry)? {
            let is_misplaced = !names.is_empty() && (self.grammar.is_some() || same_output);
            let problem = "--grammar and --same-output are for a fixture of `accept` or `reject`";
            return if is_misplaced { Err(Error::Usage(problem.to_owned())) } else { Ok(registry) };
        }
        let file = self.grammar.as_deref().map(|it| grammar::read(it, &options)).transpose()?;
        parsers::registry(
            registry,
            file.as_ref().map(|it| &it.syntax),
            &self.judging.engines,
            same_output,
        )
    }

    /// Refuses a parser that accepts no string of the grammar. Without a grammar, it can only warn.
    pub(super) fn check_parser(&self, name: &str, engine: &mut dyn Engine) -> Result<(), Error> {
        let Some(path) = &self.grammar else {
            tell(format_args!(
                "warning: `{name}` accepted nothing, like a command that is broken; --grammar FILE tells the two apart"
            ));
            return Ok(());
        };
        let syntax = grammar::read(path, &self.reading.options(Some(path))?)?.syntax;
        let valid = syntax.valid_strings(Scope::Small, 0).map_err(unusable)?;
        Ok(ParserJudge::check_parser(engine, &valid, false)?)
    }

    /// The engines that the user named, or else the tool for whole programs that `case` asks for, or else
    /// the default one.
    pub(super) fn engines_for<'a>(
        &'a self,
        case: &Case,
        registry: &'a Registry,
    ) -> Result<Vec<&'a str>, Error> {
        let refactoring = registry.refactoring(&case.request.refactoring)?;
        match &self.judging.engines[..] {
            [] if refactoring.is_whole_program() => {
                registry.engines_or_default(refactoring.default_engines())
            }
            named => registry.engines_or_default(named),
        }
    }

    /// Does `work` with the tools for the crate `on`, or for programs that stand alone. All `cases` have
    /// the same engines. Each first gets those of the crate's files that it leaves out, empty.
    pub(super) fn with_tools<T>(
        &self,
        registry: &Registry,
        on: Option<&Path>,
        cases: &mut [Case],
        work: impl FnOnce(&[Case], FixtureTools<'_>) -> Result<T, CommandError>,
    ) -> Result<T, CommandError> {
        let names = self.engines_for(&cases[0], registry)?;
        let compilers = Compilers::find(registry.language(), 2)?;
        let mut worker_options =
            self.workers.options(registry, &compilers, &self.judging.engines)?;
        let open = |path: &Path| {
            compilers.require_rust("--on")?;
            real_code::open_crate(path, &worker_options)?
                .ok_or_else(|| Error::Usage(format!("{} has no Cargo.toml", path.display())))
        };
        let opened = on.map(open).transpose()?;
        if let Some(warning) = opened.as_ref().and_then(|it| it.no_tests_warning()) {
            tell(format_args!("warning: {warning}"));
        }
        let cargo = opened.map(|it| it.cargo);
        worker_options.setup.project = cargo.as_ref().map(|it| it.project().clone());
        for (path, _) in worker_options.setup.project.iter().flat_map(|it| it.program.files()) {
            let lacking = cases.iter_mut().filter(|case| case.program.file(path).is_none());
            lacking.for_each(|case| case.program.set_file(path, ""));
        }
        let alone = cargo.as_ref().map_or(&*compilers.alone, |it| it);
        let batched = if cargo.is_none() { compilers.batched() } else { alone };
        let [alone, batched] = [alone, batched].map(|it| {
            let judge = Judge::new(registry, it).with_oracles(&self.judging.oracles);
            judge.map(|it| it.with_promise(self.judging.contract))
        });
        let (alone, batched) = (alone?, batched?);
        let mut remotes: Vec<_> =
            names.iter().map(|name| RemoteEngine::start(name, &worker_options)).try_collect()?;
        let engines =
            names.iter().zip(&mut remotes).map(|(name, it)| (*name, it as &mut dyn Engine));
        work(cases, FixtureTools { alone, batched, engines: engines.collect() })
    }
}

/// The fixture at `path`, after that path as it is shown.
pub(super) fn read(
    path: &Path,
    registry: &Registry,
    has_crate: bool,
) -> Result<(String, Case), String> {
    let (file, text) =
        (path.display().to_string(), astgen_hunt::text::read(path).map_err(|it| it.to_string())?);
    let (files, fixture) = (registry.source_files(), path.with_file_name("repro.txt"));
    if path.ends_with("input.txt") && fixture.is_file() {
        return Err(format!("{file} is the bare string; its fixture is {}", fixture.display()));
    }
    let (case, warnings) =
        fixture::parse_with_warnings(&text, files).map_err(|error| format!("{file}, {error}"))?;
    warnings.iter().for_each(|warning| tell(format_args!("warning: {file}, {warning}")));
    match (fixture::is_of_project(&case.program, files), has_crate) {
        (true, false) => {
            return Err(format!(
                "{file} has no `/{}`; if it is a version of a crate, give --on",
                files.root
            ));
        }
        (false, true) => return Err(format!("{file} stands alone; leave out --on")),
        _ => {}
    }
    registry
        .refactoring(&case.request.refactoring)
        .map_err(|error: Error| format!("{file}: {error}"))?;
    Ok((file, case))
}
