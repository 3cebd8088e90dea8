//! `--on`: cases from a crate, or from files that stand alone.

use std::path::{Path, PathBuf};

use astgen_cargo::CrateCompiler;
use astgen_cargo::{Workspace, read_source};
use astgen_core::{
    BoxGen, Case, Compiler, Ending, Gen, Program, Refactoring, Request, Run, Shuffled, Target,
    choices,
};
use astgen_hunt::{CaseOrigin, CaseSource, Error, SkipReason, worker::WorkerOptions};
use astgen_process::Limits;
use astgen_rust::{ROOT, syntax::plain};
use itertools::Itertools;
use walkdir::WalkDir;

const MANIFEST: &str = "Cargo.toml";
/// Tried in this order.
const EDITIONS: [&str; 3] = ["2021", "2024", "2015"];

/// A file to look for sites in.
struct SourceFile {
    /// As the user knows it.
    name: String,
    program: Program,
    path: String,
}

/// The crate at `path`, once its tests have passed, or `None` if `path` has no manifest.
pub(crate) fn open_crate(
    path: &Path,
    worker_options: &WorkerOptions,
) -> Result<Option<UserCrate>, Error> {
    let manifest = if path.ends_with(MANIFEST) { path.to_owned() } else { path.join(MANIFEST) };
    if !manifest.is_file() {
        return Ok(None);
    }
    let workspace = Workspace::open(&manifest).map_err(|error| Error::Usage(error.to_string()))?;
    let folder = manifest.canonicalize().ok().and_then(|it| workspace.relative(it.parent()?));
    let limits = Limits {
        stop: worker_options.stop.clone(),
        deadline: worker_options.deadline.clone(),
        ..Limits::default()
    };
    let cargo = CrateCompiler::open(workspace, limits)?
        .map_err(|why| Error::Usage(format!("cannot test on {}: {why}", path.display())))?;
    Ok(Some(UserCrate { cargo, folder: folder.unwrap_or_default().into() }))
}

pub(crate) struct UserCrate {
    pub(crate) cargo: CrateCompiler,
    /// The part of the workspace that the user named.
    folder: PathBuf,
}

impl UserCrate {
    /// A linter gets a case for each of `lints`, since each of its results takes a run of the tests.
    pub(crate) fn source(&self, seed: u64, lints: Vec<String>) -> CaseSource {
        let program = &self.cargo.project().program;
        let paths = program.files().map(|(path, _)| path);
        let subjects = paths
            .filter(|path| self.cargo.compiles(path) && Path::new(path).starts_with(&self.folder))
            .map(|path| SourceFile {
                name: path.to_owned(),
                program: program.clone(),
                path: path.to_owned(),
            })
            .collect_vec();
        let contents = program.files().flat_map(<[_; 2]>::from);
        let whole = program.clone();
        let mut source =
            CaseSource::new(contents, move |it| match it.has_rules() && !lints.is_empty() {
                true => of_each_lint(&whole, it, &lints, seed),
                false => cases(&subjects, it, seed),
            });
        source.warnings.extend(self.no_tests_warning().map(str::to_owned));
        source
    }

    pub(crate) fn no_tests_warning(&self) -> Option<&'static str> {
        (!self.cargo.has_tests()).then_some("the crate has no tests, so behaviour was not compared")
    }
}

/// The Rust files at or below `path` that build, end, and do the same each time.
pub(crate) fn files(path: &Path, alone: &dyn Compiler, seed: u64) -> Result<CaseSource, Error> {
    let (mut pending, mut aside, mut subjects) = (Vec::new(), Vec::new(), Vec::new());
    for entry in WalkDir::new(path)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|it| !it.path().join(".astgen").exists())
    {
        let file = entry
            .map_err(|error| Error::Usage(format!("cannot read {}: {error}", path.display())))?
            .into_path();
        if file.is_file() && file.extension().is_some_and(|it| it == "rs") {
            let name = file.display().to_string();
            match read_source(&file) {
                Ok(text) => pending.push((name, plain(&text), None)),
                Err(error) => aside.push((name, SkipReason::Invalid, error.to_string())),
            }
        }
    }
    let mut stopping = Vec::new();
    for edition in EDITIONS {
        let programs =
            pending.iter().map(|(_, text, _)| Program::new(ROOT, text, edition)).collect_vec();
        let executions = alone.execute(&programs.iter().collect_vec())?;
        for ((name, text, first), program, execution) in
            itertools::izip!(std::mem::take(&mut pending), programs, executions)
        {
            if execution.as_ref().is_ok_and(stops_at_once) {
                stopping.push(name.clone());
            }
            match execution.map(|run| run.ending) {
                Ok(ending @ Ending::Varies) => {
                    aside.push((name, SkipReason::Nondeterministic, format!("it {ending}")))
                }
                Ok(ending) if ending.is_cut_short() => {
                    aside.push((name, SkipReason::Invalid, format!("it {ending}")))
                }
                Ok(_) => subjects.push(SourceFile { name, program, path: ROOT.to_owned() }),
                Err(error) => pending.push((name, text, first.or(Some(error.to_string())))),
            }
        }
    }
    aside.extend(
        pending
            .into_iter()
            .map(|(name, _, error)| (name, SkipReason::Invalid, error.unwrap_or_default())),
    );
    aside.sort_by(|a, b| a.0.cmp(&b.0));
    if subjects.is_empty() {
        let reasons =
            aside.iter().take(5).map(|(name, _, why)| format!("\n  {name}: {why}")).join("");
        return Err(Error::Usage(format!(
            "{} has no {MANIFEST}, and no Rust program that builds and repeats itself{reasons}",
            path.display()
        )));
    }

    let contents = subjects
        .iter()
        .map(|it| format!("{} {}", it.name, it.program.file(ROOT).unwrap_or_default()))
        .collect_vec();
    let mut source =
        CaseSource::new(contents.iter().map(String::as_str), move |it| cases(&subjects, it, seed));
    aside.into_iter().for_each(|(name, reason, detail)| source.skip(name, reason, detail));
    source.warnings.extend(stopping.iter().sorted().map(|name| {
        format!(
            "{name} fails before it prints anything, so its behaviour was hardly compared; \
             programs run in an empty folder, with no arguments or input"
        )
    }));
    Ok(source)
}

fn stops_at_once(run: &Run) -> bool {
    matches!(run.ending, Ending::Exited(1..)) && run.bytes().is_empty() && run.tests.is_empty()
}

/// Every site, in an order that `seed` decides, so that the first n are a sample.
fn cases(subjects: &[SourceFile], refactoring: &dyn Refactoring, seed: u64) -> BoxGen<Case> {
    let sites = subjects.iter().flat_map(|SourceFile { name, program, path }| {
        let text = program.file(path).unwrap_or_default();
        let names = SiteNames::new(text);
        let case = move |request: Request| {
            (format!("{name}:{}", names.of(&request.target)), Case::new(program.clone(), request))
        };
        refactoring.sites(program, path).into_iter().map(case)
    });
    let sites = sites.collect_vec();
    choices(
        CaseOrigin::SITE,
        Shuffled::new(sites.len() as u128, seed).map(|at| sites[at as usize].clone()),
    )
    .boxed()
}

fn of_each_lint(
    program: &Program,
    linter: &dyn Refactoring,
    lints: &[String],
    seed: u64,
) -> BoxGen<Case> {
    let request = Request::new(linter.name(), Target::cursor(program.root(), 0));
    let case =
        |lint: &String| (lint.clone(), Case::new(program.clone(), request.clone().with_rule(lint)));
    choices(
        CaseOrigin::SITE,
        Shuffled::new(lints.len() as u128, seed).map(|at| case(&lints[at as usize])),
    )
    .boxed()
}

/// Names the places of one file by line and column.
pub(crate) struct SiteNames<'t> {
    text: &'t str,
    line_starts: Vec<usize>,
}

impl<'t> SiteNames<'t> {
    pub(crate) fn new(text: &'t str) -> Self {
        let later = text.match_indices('\n').map(|(at, _)| at + 1);
        SiteNames { text, line_starts: [0].into_iter().chain(later).collect() }
    }

    /// `12:5` for a cursor, and `12:5-13:2` for a selection.
    pub(crate) fn of(&self, target: &Target) -> String {
        let place = |offset: usize| {
            let line = self.line_starts.partition_point(|&start| start <= offset);
            format!("{line}:{}", self.text[self.line_starts[line - 1]..offset].chars().count() + 1)
        };
        [target.range.start, target.range.end].into_iter().dedup().map(place).join("-")
    }
}
