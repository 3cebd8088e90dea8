//! The real compiler. Starting rustc and linking cost twenty times as much as a small program
//! does, so programs are built together wherever that cannot change their fate.

mod batch;
mod diagnostic;
mod dispatcher;
mod extension;
mod harness;
mod linter;
mod needs;
mod outline;
mod process;
mod screen;
mod sharing;

use std::{
    env, io,
    panic::resume_unwind,
    path::{Path, PathBuf},
    process::Command,
    thread,
};

use astgen_core::{CompileError, Compiler, Ending, Execution, Fault, Program, Run};
use astgen_process::{Deadline, HUGE_PAGES, Limits, ScratchFolder};
use astgen_rust::{ROOT, syntax::has_tests};

use diagnostic::Diagnostic;
pub use linter::{Linted, Linter, Remark, apply_fixes};

const EXECUTABLE: &str = "program";
const TEST_EXECUTABLE: &str = "program-tests";
/// The code of the error that stands for a crash of rustc on one program.
const CRASH: &str = "rustc-crash";
/// A program that names this can print the time of day.
const CLOCK: &str = "UNIX_EPOCH";

/// A working rustc. As a [`Compiler`] it builds in batches.
#[derive(Clone, Debug)]
pub struct Rustc {
    path: PathBuf,
    sysroot: PathBuf,
    version: String,
    deadline: Deadline,
}

/// What rustc is to make of a crate.
#[derive(Clone, Copy)]
enum BuildTarget {
    Program,
    Tests,
    /// A program that loads std from the toolchain, which takes less linking.
    Batch,
}

impl Rustc {
    /// Finds `$RUSTC`, or `rustc` on the path, and checks that it builds a program that runs.
    pub fn find() -> Result<Rustc, Fault> {
        let named = PathBuf::from(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
        let sysroot = PathBuf::from(ask(&named, "--print=sysroot")?);
        // The rustup proxy is slow, and picks its toolchain by the working folder.
        let real = sysroot.join("bin/rustc");
        let path = match env::var_os("RUSTC") {
            None if real.is_file() => real,
            _ if named.components().count() > 1 => std::path::absolute(named).map_err(unusable)?,
            _ => named,
        };
        let version = ask(&path, "--version")?;
        let rustc = Rustc { version, path, sysroot, deadline: Deadline::default() };
        rustc.check_works()?;
        Ok(rustc)
    }

    /// Once `deadline` has passed, builds and runs end with [`Fault::OutOfTime`].
    #[doc(hidden)]
    pub fn with_deadline(self, deadline: Deadline) -> Rustc {
        Rustc { deadline, ..self }
    }

    /// The executable.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The toolchain's folder.
    pub fn sysroot(&self) -> &Path {
        &self.sysroot
    }

    /// What `rustc --version` says.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// The compiler for results that will be reported. It builds each program by itself and runs
    /// it several times, and a program that does not repeat itself ends in [`Ending::Varies`].
    /// It builds up to `jobs` programs at once.
    pub fn alone(&self, jobs: usize) -> impl Compiler + use<> {
        AloneCompiler { rustc: self.clone(), jobs: jobs.max(1) }
    }

    /// The CPU time that this process has had rustc take so far, and that the programs took to run.
    #[doc(hidden)]
    pub fn cpu_time() -> [std::time::Duration; 2] {
        process::spent()
    }

    fn check_works(&self) -> Result<(), Fault> {
        let program = Program::new(ROOT, "fn main() { print!(\"{}\", 6 * 7); }", "2021");
        let folder = ScratchFolder::holding(program.files()).map_err(unusable)?;
        let problem = match self.build(folder.path(), ROOT, "2021", BuildTarget::Program)? {
            Ok(executable) if process::run(&executable, &[], &self.deadline)?.output == "42" => {
                return Ok(());
            }
            Ok(_) => "a trivial program that it built does not run".to_owned(),
            Err(errors) => {
                let report = errors.first().map_or("it gave no reason", |error| error.rendered());
                format!("it cannot build a trivial program:\n{report}")
            }
        };
        Err(Fault::Compiler(problem))
    }

    fn execute_alone(&self, program: &Program, runs: usize) -> Result<Execution, Fault> {
        let folder = ScratchFolder::holding(program.files()).map_err(unusable)?;
        let build = |artifact| self.build_alone(folder.path(), program, artifact);
        let main = match build(BuildTarget::Program)? {
            Ok(executable) => executable,
            Err(error) => return Ok(Err(error)),
        };
        let tests = has_tests(program).then(|| build(BuildTarget::Tests)).transpose()?;
        let tests = match tests.transpose() {
            Ok(executable) => executable,
            Err(error) => return Ok(Err(error)),
        };
        let run_once = || {
            let mut run = process::run(&main, &[], &self.deadline)?;
            if let Some(tests) = &tests {
                run.tests = harness::run_tests(tests, &self.deadline)?;
            }
            Ok::<_, Fault>(run)
        };
        let run = run_once()?;
        let parts = || [&run].into_iter().chain(run.tests.iter().map(|(_, test)| test));
        // Wait, or a program that prints the time in seconds would seem to repeat itself.
        if runs > 1 && program.files().any(|(_, text)| text.contains(CLOCK)) {
            thread::sleep(std::time::Duration::from_secs(1));
        }
        for _ in 1..runs {
            if !parts().any(|it| it.ending.is_cut_short()) && run_once()? != run {
                return Ok(Ok(Run::new(String::new(), Ending::Varies)));
            }
        }
        Ok(Ok(run))
    }

    /// The executable or the first error. A build that dies is tried once more, since the cause may
    /// have been the machine's.
    fn build_alone(
        &self,
        folder: &Path,
        program: &Program,
        artifact: BuildTarget,
    ) -> Result<Result<PathBuf, CompileError>, Fault> {
        let attempt = || {
            let built = self.build(folder, program.root(), program.edition(), artifact)?;
            Ok::<_, Fault>(built.map_err(|errors| match errors.first() {
                Some(error) if error.is_about_program() => {
                    let placed = |it: &Diagnostic| {
                        it.to_error(str::to_owned).at(it.place(program, str::to_owned))
                    };
                    let mut first = placed(error);
                    first.later =
                        errors.iter().skip(1).take(diagnostic::MOST_LATER).map(placed).collect();
                    first
                }
                Some(error) => error.to_error(str::to_owned).unfinished(),
                None => {
                    let (code, message) = (CRASH.to_owned(), "rustc crashed".to_owned());
                    CompileError::new(Some(code), message, String::new()).unfinished()
                }
            }))
        };
        match attempt()? {
            Err(error) if error.is_unfinished => {
                // If even a trivial program fails, the machine is at fault and the run has to stop.
                self.check_works()?;
                attempt()
            }
            built => Ok(built),
        }
    }

    /// The executable, or the errors. There are none if rustc crashed before it found one.
    fn build(
        &self,
        folder: &Path,
        root: &str,
        edition: &str,
        artifact: BuildTarget,
    ) -> Result<Result<PathBuf, Vec<Diagnostic>>, Fault> {
        let (executable, flags): (_, &[&str]) = match artifact {
            BuildTarget::Program => (EXECUTABLE, &[]),
            BuildTarget::Tests => (TEST_EXECUTABLE, &["--test"]),
            BuildTarget::Batch => (EXECUTABLE, &["-Cprefer-dynamic", "-Crpath"]),
        };
        // Only a full build without `--cap-lints` reports deny-by-default lints, errors after
        // monomorphisation, and link errors.
        let mut command = Command::new(&self.path);
        command
            .current_dir(folder)
            .args(["--edition", edition, "--crate-name", EXECUTABLE, "-o", executable])
            .args(["-Awarnings", "--error-format=json", "-Ccodegen-units=1", "-Cstrip=symbols"])
            .args(flags)
            .args(["-Cembed-bitcode=no", "--", root])
            .env_remove("RUSTC_BOOTSTRAP")
            .env("RUSTC_ICE", "0")
            .envs(HUGE_PAGES);
        let stderr = tempfile::tempfile().map_err(unusable)?;
        let (status, said) = process::compile(command, &stderr, &self.deadline)
            .map_err(|error| missing(&self.path, &error))?
            .ok_or(Fault::OutOfTime)?;
        Ok(if status.success() {
            Ok(folder.join(executable))
        } else {
            Err(diagnostic::errors(&said))
        })
    }
}

impl Compiler for Rustc {
    fn execute(&self, programs: &[&Program]) -> Result<Vec<Execution>, Fault> {
        batch::execute(self, programs)
    }
}

struct AloneCompiler {
    rustc: Rustc,
    jobs: usize,
}

impl Compiler for AloneCompiler {
    fn execute(&self, programs: &[&Program]) -> Result<Vec<Execution>, Fault> {
        const RUNS: usize = 4;
        let AloneCompiler { rustc, jobs } = self;
        let share = |programs: &[&Program]| {
            programs.iter().map(|it| rustc.execute_alone(it, RUNS)).collect::<Vec<_>>()
        };
        thread::scope(|scope| {
            let shares = programs.chunks(programs.len().div_ceil(*jobs).max(1));
            let threads: Vec<_> =
                shares.map(|programs| scope.spawn(move || share(programs))).collect();
            threads
                .into_iter()
                .flat_map(|it| it.join().unwrap_or_else(|panic| resume_unwind(panic)))
                .collect()
        })
    }
}

fn ask(rustc: &Path, flag: &str) -> Result<String, Fault> {
    let output = match astgen_process::run(Command::new(rustc).arg(flag), &Limits::default()) {
        Ok(output) => output,
        Err(astgen_process::Error::Io { cause, .. }) => return Err(missing(rustc, &cause)),
        Err(other) => return Err(Fault::Compiler(other.to_string())),
    };
    if !output.succeeded() {
        return Err(Fault::Compiler(format!(
            "`{} {flag}` failed: {}",
            rustc.display(),
            output.stderr.trim()
        )));
    }
    Ok(output.stdout.trim().to_owned())
}

fn missing(rustc: &Path, error: &io::Error) -> Fault {
    Fault::Compiler(format!(
        "cannot run `{}`: {error}\n  install Rust, or set RUSTC",
        rustc.display()
    ))
}

fn unusable(error: io::Error) -> Fault {
    Fault::Compiler(ScratchFolder::explain(&error))
}
