//! The compiler for versions of a user's crate. To build is to pass `cargo check`, and to run is to
//! run the tests.

use std::{
    collections::{BTreeSet, HashMap},
    fs,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
    time::{Duration, Instant},
};

use astgen_core::{CompileError, Compiler, Ending, Execution, Fault, Place, Program, Project, Run};
use astgen_process::{Finished, Limits};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use itertools::Itertools;

use crate::{CargoOutput, Error, Workspace, WorkspaceCopy, read_source};

const PASSED: &str = "the tests pass\n";
/// Tests count as never ending after this many times what they took at first, and this much more.
const PATIENCE: (u32, Duration) = (5, Duration::from_secs(20));

/// A Cargo workspace whose tests pass. As a [`Compiler`] it works in copies, one for each thread.
pub struct CrateCompiler {
    workspace: Workspace,
    project: Project,
    compiled: BTreeSet<String>,
    limits: Limits,
    /// How many tests pass in the crate as it is.
    passing: AtomicUsize,
    idle: Mutex<Vec<WorkspaceCopy>>,
    /// The copy that engines read.
    pristine: WorkspaceCopy,
}

impl CrateCompiler {
    /// Copies `workspace` and runs its tests twice. The inner error says why it is no fit input.
    /// Its builds keep to `limits`, with a time limit that follows from those first runs.
    pub fn open(
        workspace: Workspace,
        limits: Limits,
    ) -> Result<Result<CrateCompiler, String>, Fault> {
        let (pristine, scratch) =
            (workspace.copy().map_err(fault)?, workspace.copy().map_err(fault)?);
        let Some(program) = program(&workspace, &pristine) else {
            return Ok(Err("it has no Rust source that astgen can parse".to_owned()));
        };
        program.files().try_for_each(|(path, text)| pristine.write(path, text)).map_err(fault)?;
        let mut cargo = CrateCompiler {
            project: Project::new(pristine.root().to_owned(), pristine.builds(), program),
            workspace,
            compiled: BTreeSet::new(),
            limits,
            passing: AtomicUsize::new(usize::MAX),
            idle: Mutex::default(),
            pristine,
        };

        let start = Instant::now();
        for again in ["", " when they are run again"] {
            match cargo.execute_in(&scratch, &cargo.project.program, true)? {
                Ok(run) if run.output == PASSED => {}
                Ok(run) => {
                    return Ok(Err(format!(
                        "its tests do not pass{again}:\n{}",
                        run.output.trim()
                    )));
                }
                Err(error) => {
                    return Ok(Err(format!("it does not build:\n{}", error.rendered.trim())));
                }
            }
        }
        cargo.limits.time = Some(start.elapsed() * PATIENCE.0 + PATIENCE.1);
        cargo.compiled = compiled_files(&scratch);
        // Engines must see the versions that were built.
        if let Ok(lock) = fs::read_to_string(scratch.root().join("Cargo.lock")) {
            cargo.pristine.write("Cargo.lock", &lock).map_err(fault)?;
        }
        cargo.idle = Mutex::new(vec![scratch]);
        Ok(Ok(cargo))
    }

    /// The copy for engines, and the workspace's Rust files as a program.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// Whether the compiler reads the file `path`. A change to any other would go unjudged.
    pub fn compiles(&self, path: &str) -> bool {
        self.compiled.contains(path)
    }

    /// Whether any test ran. Without one, nothing shows what a version does.
    pub fn has_tests(&self) -> bool {
        self.passing.load(Ordering::Relaxed) > 0
    }

    /// The same compiler, but it runs no tests.
    pub fn checker(&self) -> impl Compiler {
        CheckOnlyCompiler(self)
    }

    fn execute_all(&self, programs: &[&Program], test: bool) -> Result<Vec<Execution>, Fault> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let execute = |program: &&Program| {
            if **program == self.project.program {
                return Ok(Ok(Run::new(PASSED.to_owned(), Ending::Exited(0))));
            }
            let spare = idle().pop();
            let scratch = spare.map_or_else(|| self.workspace.copy(), Ok).map_err(fault)?;
            let execution = self.execute_in(&scratch, program, test)?;
            idle().push(scratch);
            Ok(execution)
        };
        programs.iter().map(execute).collect()
    }

    fn execute_in(
        &self,
        scratch: &WorkspaceCopy,
        program: &Program,
        test: bool,
    ) -> Result<Execution, Fault> {
        let original = &self.project.program;
        let lacks = |program: &Program, path: &str| program.file(path).is_none();
        let remove = |path: &str| drop(fs::remove_file(scratch.root().join(path)));
        original
            .files()
            .filter(|(path, _)| lacks(program, path))
            .for_each(|(path, _)| remove(path));
        for (path, text) in program.files() {
            if !Program::is_inner_path(path) {
                return Err(Fault::Compiler(format!(
                    "the path `{path}` leaves the crate's folder"
                )));
            }
            scratch.write(path, text).map_err(fault)?;
        }
        let execution = self.check_and_test(scratch, test, program == original);
        program
            .files()
            .filter(|(path, _)| lacks(original, path))
            .for_each(|(path, _)| remove(path));
        execution
    }

    fn check_and_test(
        &self,
        scratch: &WorkspaceCopy,
        test: bool,
        is_original: bool,
    ) -> Result<Execution, Fault> {
        // Benchmarks often need a nightly compiler, and no engine edits the code in documentation.
        let cargo = |subcommand: &str, flags: &[&str]| {
            let mut command = scratch.cargo(subcommand);
            command.args(["--workspace", "--tests", "--message-format=json"]).args(flags);
            astgen_process::run(&mut command, &self.limits).map_err(|error| fault(error.into()))
        };
        let targets = self.workspace.packages().iter().flat_map(|package| &package.targets);
        let has_library =
            targets.clone().any(|it| it.is_lib() || it.is_rlib() || it.is_proc_macro());
        let checked =
            cargo("check", &["--bins", "--examples", "--lib"][..2 + usize::from(has_library)])?;
        if !checked.succeeded() {
            return rejection(&checked).map(Err);
        }
        if !test {
            return Ok(Ok(Run::new(PASSED.to_owned(), Ending::Exited(0))));
        }
        let tested = cargo("test", &["--no-fail-fast"])?;
        let passing = passing(&tested);
        if is_original {
            self.passing.fetch_min(passing, Ordering::Relaxed);
        }
        Ok(Ok(match tested.status {
            // A test was deleted or switched off, or its program left before the end.
            _ if tested.succeeded() && passing < self.passing.load(Ordering::Relaxed) => {
                Run::new("fewer tests run to their end\n".to_owned(), Ending::Exited(0))
            }
            _ if tested.succeeded() => Run::new(PASSED.to_owned(), Ending::Exited(0)),
            _ if !tested.build().succeeded => return rejection(&tested).map(Err),
            Some(_) => {
                let mut run = Run::new(failures(&tested), Ending::Exited(0));
                run.is_failing_suite = true;
                run
            }
            None => Run::new(String::new(), Ending::Never),
        }))
    }
}

impl Compiler for CrateCompiler {
    fn execute(&self, programs: &[&Program]) -> Result<Vec<Execution>, Fault> {
        self.execute_all(programs, true)
    }
}

struct CheckOnlyCompiler<'a>(&'a CrateCompiler);

impl Compiler for CheckOnlyCompiler<'_> {
    fn execute(&self, programs: &[&Program]) -> Result<Vec<Execution>, Fault> {
        self.0.execute_all(programs, false)
    }
}

/// Every Rust file that is within the limits and parses. The root is that of a library, if there is one.
fn program(workspace: &Workspace, copy: &WorkspaceCopy) -> Option<Program> {
    let read = |path: &String| {
        let text = astgen_rust::syntax::plain(&read_source(&copy.root().join(path)).ok()?);
        syn::parse_file(&text).is_ok().then(|| (path.clone(), text))
    };
    let files: HashMap<_, _> =
        copy.files().iter().filter(|it| it.ends_with(".rs")).filter_map(read).collect();
    let targets = workspace.packages().iter().flat_map(|package| &package.targets);
    let (root, target) = targets
        .filter_map(|target| Some((workspace.relative(&target.src_path)?, target)))
        .filter(|(path, _)| files.contains_key(path))
        .min_by_key(|(_, target)| (!target.is_lib(), !target.is_bin()))?;
    let mut program = Program::new(root, "", target.edition.as_str());
    files.into_iter().for_each(|(path, text)| program.set_file(path, text));
    Some(program)
}

/// The files that rustc's dependency lists name.
fn compiled_files(scratch: &WorkspaceCopy) -> BTreeSet<String> {
    let lists = walkdir::WalkDir::new(scratch.builds())
        .into_iter()
        .flatten()
        .map(walkdir::DirEntry::into_path);
    let lists = lists
        .filter(|path| path.extension().is_some_and(|it| it == "d"))
        .filter_map(|path| fs::read_to_string(path).ok());
    let named = |list: String| {
        let paths = list.lines().filter_map(|line| line.strip_suffix(".rs:"));
        paths.map(|path| format!("{}.rs", path.replace("\\ ", " "))).collect_vec()
    };
    lists.flat_map(named).collect()
}

/// The compiler's first error. A build that fails without one is the machine's fault, unless a
/// build script failed or hung.
fn rejection(build: &Finished) -> Result<CompileError, Fault> {
    let rendered = build.complaint();
    let placed = |error: &Diagnostic, rendered: String| {
        let line = error.message.lines().next().unwrap_or_default().to_owned();
        let place = error.spans.iter().find(|span| span.is_primary).map(|span| {
            let mut place = Place::new(&span.file_name, span.line_start);
            place.bytes = Some(span.byte_start as usize..span.byte_end as usize);
            place
        });
        CompileError::new(error.code.as_ref().map(|it| it.code.clone()), line, rendered).at(place)
    };
    let errors = build.build().errors;
    let is_placed = |error: &&Diagnostic| !error.spans.is_empty() || error.code.is_some();
    match errors.first() {
        Some(error) if is_placed(&error) => {
            let mut rejection = placed(error, rendered);
            let later = errors.iter().skip(1).filter(is_placed);
            rejection.later =
                later.map(|it| placed(it, it.rendered.clone().unwrap_or_default())).collect();
            let has_crashed = error.level == DiagnosticLevel::Ice;
            Ok(if has_crashed { rejection.unfinished() } else { rejection })
        }
        _ if rendered.contains("custom build command") => {
            Ok(CompileError::new(None, "a build script failed".to_owned(), rendered))
        }
        _ if build.status.is_none() => {
            Ok(CompileError::new(None, "the build does not end".to_owned(), rendered).unfinished())
        }
        _ if rendered.contains("(signal: ") || rendered.contains("failed: signal: ") => {
            Ok(CompileError::new(None, "the compiler died".to_owned(), rendered).unfinished())
        }
        _ => Err(Fault::Compiler(format!("cargo failed:\n{rendered}"))),
    }
}

/// By the summaries of the test programs.
fn passing(tested: &Finished) -> usize {
    let summaries = tested.stdout.split("test result: ok. ").skip(1);
    summaries.filter_map(|it| it.split_once(" passed;")?.0.parse::<usize>().ok()).sum()
}

/// The tests that failed, then what they printed.
fn failures(tested: &Finished) -> String {
    let failed = tested
        .stdout
        .lines()
        .filter_map(|it| it.strip_prefix("test ")?.strip_suffix(" ... FAILED"));
    let first =
        failed.min().map_or("a test program fails".to_owned(), |name| format!("{name} fails"));
    let said =
        tested.stdout.split_once("\nfailures:\n").map_or(tested.stderr.as_str(), |(_, said)| said);
    format!("{first}\n{}\n", said.trim())
}

fn fault(error: Error) -> Fault {
    match error {
        Error::Interrupted => Fault::Interrupted,
        Error::OutOfTime => Fault::OutOfTime,
        other => Fault::Compiler(other.to_string()),
    }
}
