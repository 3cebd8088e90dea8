//! rustc and the programs that it builds, as child processes under limits.

use std::{
    fs::File,
    io::{self, Write},
    os::unix::process::{CommandExt, ExitStatusExt},
    path::Path,
    process::{Command, ExitStatus, Stdio},
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use astgen_core::{Ending, Fault, Run};
use astgen_process::{Deadline, Limits, Process, contents, limit_resources};

use super::unusable;

/// CPU time, so that a busy machine does not turn into a program that never ends.
pub(super) const CPU_SECONDS: u64 = 2;
/// For a program that waits instead of computing.
pub(super) const WALL_SECONDS: u32 = 20;
const MEMORY_BYTES: u64 = 1 << 30;
const OUTPUT_BYTES: u64 = 1 << 20;
const PROBE_BYTES: usize = 8 << 10;
const RUSTC_CPU_SECONDS: u64 = 300;
/// What std says before it aborts for want of memory or stack.
const OUT_OF_MEMORY: [&str; 2] = ["memory allocation of", "has overflowed its stack"];

/// On a program under test.
pub(super) const LIMITS: [(i32, u64); 4] = [
    (libc::RLIMIT_CPU as i32, CPU_SECONDS),
    (libc::RLIMIT_AS as i32, MEMORY_BYTES),
    (libc::RLIMIT_FSIZE as i32, OUTPUT_BYTES),
    (libc::RLIMIT_CORE as i32, 0),
];

/// Microseconds of CPU time.
static BUILDING: AtomicU64 = AtomicU64::new(0);
static RUNNING: AtomicU64 = AtomicU64::new(0);

pub(super) fn spent() -> [Duration; 2] {
    [&BUILDING, &RUNNING].map(|it| Duration::from_micros(it.load(Ordering::Relaxed)))
}

/// How rustc ended, and its standard error. `None` if the deadline came first.
pub(super) fn compile(
    mut rustc: Command,
    stderr: &File,
    deadline: &Deadline,
) -> io::Result<Option<(ExitStatus, Vec<u8>)>> {
    rustc.stdin(Stdio::null()).stdout(Stdio::null()).stderr(stderr.try_clone()?);
    let process = Process::spawn_with_cpu_limit(&mut rustc, RUSTC_CPU_SECONDS)?;
    let status = finish(process, &BUILDING, deadline)?;
    status.map(|status| Ok((status, contents(stderr)?))).transpose()
}

/// Runs `executable` under the limits, in a new and empty folder.
pub(super) fn run(
    executable: &Path,
    arguments: &[&str],
    deadline: &Deadline,
) -> Result<Run, Fault> {
    let attempt = |stderr: Stdio| {
        let mut command = Command::new(executable);
        limit_resources(&mut command, &LIMITS, Some(WALL_SECONDS));
        let folder = tempfile::tempdir_in(executable.parent().unwrap_or(executable));
        command.args(arguments).stderr(stderr);
        capture(command, folder.map_err(unusable)?.path(), deadline)
    };
    // Standard error is left out because panics write line numbers and source text to it.
    let (status, output) = attempt(Stdio::null())?;
    let run = outcome(status, || Ok(output)).map_err(unusable)?;
    if !may_be_out_of_memory(&run) {
        return Ok(run);
    }
    let stderr = tempfile::tempfile().map_err(unusable)?;
    attempt(stderr.try_clone().map_err(unusable)?.into())?;
    let said = contents(&stderr).map_err(unusable)?;
    let said = String::from_utf8_lossy(&said);
    let is_out_of_memory = OUT_OF_MEMORY.iter().any(|words| said.contains(words));
    Ok(if is_out_of_memory { Run::new(String::new(), Ending::OutOfMemory) } else { run })
}

/// Only its standard error tells a program that ran out of memory from one that chose to abort.
pub(super) fn may_be_out_of_memory(run: &Run) -> bool {
    run.ending == Ending::Killed(libc::SIGABRT)
}

/// Runs a batch's executable, which sets the limits of its programs itself, and gives its output.
pub(super) fn dispatch(executable: &Path, deadline: &Deadline) -> Result<String, Fault> {
    let mut command = Command::new(executable);
    command.stderr(Stdio::null());
    let (_, output) = capture(command, executable.parent().unwrap_or(executable), deadline)?;
    Ok(String::from_utf8_lossy(&output).into_owned())
}

pub(super) fn outcome(
    status: ExitStatus,
    output: impl FnOnce() -> io::Result<Vec<u8>>,
) -> io::Result<Run> {
    let ending = match (status.code(), status.signal().unwrap_or_default()) {
        (Some(code), _) => Ending::Exited(code),
        // The last comes from the hard limit on CPU time, or from a machine that is short of memory.
        (_, libc::SIGXCPU | libc::SIGPROF | libc::SIGXFSZ | libc::SIGALRM | libc::SIGKILL) => {
            return Ok(Run::new(String::new(), Ending::Never));
        }
        (_, signal) => Ending::Killed(signal),
    };
    Ok(Run::from_bytes(output()?, ending))
}

fn capture(
    mut command: Command,
    folder: &Path,
    deadline: &Deadline,
) -> Result<(ExitStatus, Vec<u8>), Fault> {
    let mut captured = || {
        let stdout = tempfile::tempfile()?;
        command.arg0(super::EXECUTABLE).current_dir(folder).env_clear();
        // Relative, so that it is each program's own folder, in a batch too.
        command.env("TMPDIR", ".");
        command.stdin(Stdio::null()).stdout(stdout.try_clone()?);
        let status = finish(Process::spawn(&mut command)?, &RUNNING, deadline)?;
        // A program that met a full disk has panicked in `print!`, which is not its behaviour.
        tempfile::tempfile()?.write_all(&[0; PROBE_BYTES])?;
        status.map(|status| Ok((status, contents(&stdout)?))).transpose()
    };
    captured().map_err(unusable)?.ok_or(Fault::OutOfTime)
}

/// Waits for `process`, ends whatever it has started, and adds its CPU time to `total`. `None` if the
/// deadline came first.
fn finish(
    process: Process,
    total: &AtomicU64,
    deadline: &Deadline,
) -> io::Result<Option<ExitStatus>> {
    let limits = Limits { deadline: deadline.clone(), ..Limits::default() };
    let exit = process.wait(&limits)?;
    total.fetch_add(exit.cpu_time.as_micros() as u64, Ordering::Relaxed);
    Ok(exit.status.ok())
}
