//! Builds and runs one program as a person would: with the commands `javac` and `java`.

use std::{
    fs::{self, File},
    io,
    os::unix::process::ExitStatusExt,
    path::Path,
    process::Stdio,
};

use astgen_core::{CompileError, Ending, Execution, Fault, Program, Run};
use astgen_process::{Process, ScratchFolder};

use super::settings::{
    BUILD_TIME, JAVAC_OPTIONS, JVM_OPTIONS, MOST_OUTPUT_BYTES, RUN_TIME, command, of_two_runs,
    within,
};
use crate::jdk::Jdk;

/// Not a name that a package can have.
const CLASSES: &str = "class-files";
/// With which `-XX:+ExitOnOutOfMemoryError` ends a JVM.
const OUT_OF_MEMORY: i32 = 3;

pub(super) fn execute(jdk: &Jdk, program: &Program) -> Result<Execution, Fault> {
    let unwritable = |error| Fault::Compiler(ScratchFolder::explain(&error));
    let folder = ScratchFolder::holding(program.files()).map_err(unwritable)?;
    let mut javac = command(&jdk.javac(), folder.path());
    javac.args(JVM_OPTIONS.map(|it| format!("-J{it}"))).args(JAVAC_OPTIONS);
    javac.args(["-encoding", "UTF-8", "-cp", CLASSES, "-d", CLASSES]);
    // So that no path is taken for an option.
    javac.args(program.files().map(|(path, _)| format!("./{path}")));
    let built = astgen_process::run(&mut javac, &within(BUILD_TIME))
        .map_err(|it| Fault::Compiler(it.to_string()))?;
    if !built.succeeded() {
        let first = built.stderr.lines().next().unwrap_or("javac did not finish").to_owned();
        let error = CompileError::new(None, first, built.stderr);
        let is_rejection = built.status.and_then(|it| it.code()) == Some(1);
        return Ok(Err(if is_rejection { error } else { error.unfinished() }));
    }
    let main = main_class(&folder.path().join(CLASSES)).unwrap_or_else(|| "Main".to_owned());
    let once = || {
        let unusable =
            |error| Fault::Compiler(format!("cannot use {}: {error}", jdk.java().display()));
        run(jdk, folder.path(), &main).map_err(unusable)
    };
    let first = once()?;
    Ok(Ok(if first.ending.is_cut_short() { first } else { of_two_runs(first, &once()?) }))
}

/// The full name of the class `Main` below `folder`.
fn main_class(folder: &Path) -> Option<String> {
    if folder.join("Main.class").is_file() {
        return Some("Main".to_owned());
    }
    let within = |entry: fs::DirEntry| {
        Some(format!("{}.{}", entry.file_name().display(), main_class(&entry.path())?))
    };
    fs::read_dir(folder).ok()?.flatten().filter_map(within).min()
}

fn run(jdk: &Jdk, folder: &Path, main: &str) -> io::Result<Run> {
    let path = folder.join("output.log");
    let (mut java, output) = (command(&jdk.java(), folder), File::create(&path)?);
    java.args(JVM_OPTIONS).args(["-XX:+ExitOnOutOfMemoryError", "-cp", CLASSES, main]);
    java.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(Stdio::null());
    let is_too_long = || output.metadata().is_ok_and(|it| it.len() > MOST_OUTPUT_BYTES as u64);
    let status = Process::spawn(&mut java)?.wait_unless(&within(RUN_TIME), is_too_long)?.status;
    let Some(status) = status.ok().filter(|_| !is_too_long()) else {
        return Ok(Run::new(String::new(), Ending::Never));
    };
    let run = Run::from_bytes(
        fs::read(&path)?,
        status.code().map_or(Ending::Killed(status.signal().unwrap_or(0)), Ending::Exited),
    );
    let has_run_out =
        run.ending == Ending::Exited(OUT_OF_MEMORY) && run.output.contains("OutOfMemoryError");
    Ok(if has_run_out { Run::new(String::new(), Ending::OutOfMemory) } else { run })
}
