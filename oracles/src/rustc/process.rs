//! rustc and the programs that it builds, as child processes under limits.

use std::{
    io::{self, Read, Seek, Write},
    os::unix::process::{CommandExt, ExitStatusExt},
    path::Path,
    process::{Child, Command, ExitStatus, Stdio},
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use astgen_cargo::Group;
use astgen_core::{Ending, Fault, Run};

use super::unusable;

/// CPU time, so that a busy machine does not turn into a program that never ends.
const CPU_SECONDS: u64 = 2;
/// For a program that waits instead of computing.
pub(super) const WALL_SECONDS: u32 = 20;
const MEMORY_BYTES: u64 = 1 << 30;
const OUTPUT_BYTES: u64 = 1 << 20;
const PROBE_BYTES: usize = 8 << 10;
const RUSTC_CPU_SECONDS: u64 = 300;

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

fn limit((resource, value): (i32, u64)) {
    // SAFETY: a plain system call. It fails only where the limit is lower already.
    unsafe {
        libc::setrlimit(resource as _, &libc::rlimit { rlim_cur: value, rlim_max: value + 1 })
    };
}

/// Whether rustc succeeded, and its standard error.
pub(super) fn compile(mut rustc: Command) -> io::Result<(bool, Vec<u8>)> {
    // SAFETY: between fork and exec, the closure only makes a system call.
    unsafe {
        rustc.pre_exec(|| {
            limit((libc::RLIMIT_CPU as i32, RUSTC_CPU_SECONDS));
            Ok(())
        });
    }
    let (group, mut child) =
        Group::spawn(rustc.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()))?;
    let mut stderr = Vec::new();
    child.stderr.iter_mut().try_for_each(|pipe| pipe.read_to_end(&mut stderr).map(drop))?;
    Ok((finish((group, child), &BUILDING)?.success(), stderr))
}

/// Runs `executable` in its own folder, under the limits.
pub(super) fn run(executable: &Path) -> Result<Run, Fault> {
    let mut command = Command::new(executable);
    // SAFETY: between fork and exec, the closure only makes system calls.
    unsafe {
        command.pre_exec(|| {
            LIMITS.into_iter().for_each(limit);
            libc::alarm(WALL_SECONDS);
            Ok(())
        });
    }
    capture(command, executable)
        .and_then(|(status, output)| outcome(status, || Ok(output)))
        .map_err(unusable)
}

/// Runs a batch's executable, which sets the limits of its programs itself, and gives its output.
pub(super) fn dispatch(executable: &Path) -> io::Result<String> {
    capture(Command::new(executable), executable)
        .map(|(_, output)| String::from_utf8_lossy(&output).into_owned())
}

pub(super) fn outcome(
    status: ExitStatus,
    output: impl FnOnce() -> io::Result<Vec<u8>>,
) -> io::Result<Run> {
    let ending = match (status.code(), status.signal().unwrap_or_default()) {
        (Some(code), _) => Ending::Exited(code),
        (_, libc::SIGXCPU | libc::SIGXFSZ | libc::SIGALRM) => {
            return Ok(Run::new(String::new(), Ending::Never));
        }
        (_, signal) => Ending::Killed(signal),
    };
    Ok(Run::new(String::from_utf8_lossy(&output()?).into_owned(), ending))
}

fn capture(mut command: Command, executable: &Path) -> io::Result<(ExitStatus, Vec<u8>)> {
    let folder = executable.parent().unwrap_or(executable);
    let (mut stdout, mut output) = (tempfile::tempfile_in(folder)?, Vec::new());
    // Standard error is left out because panics write line numbers and source text to it.
    command.arg0(super::EXECUTABLE).current_dir(folder).env_clear();
    command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(Stdio::null());
    let status = finish(Group::spawn(&mut command)?, &RUNNING)?;
    // A program that met a full disk has panicked in `print!`, which is not its behaviour.
    tempfile::tempfile_in(folder)?.write_all(&[0; PROBE_BYTES])?;
    stdout.rewind()?;
    stdout.read_to_end(&mut output).map(|_| (status, output))
}

/// Waits for `child`, ends whatever it has started, and adds its CPU time to `account`.
fn finish((_group, child): (Group, Child), account: &AtomicU64) -> io::Result<ExitStatus> {
    let (id, mut status) = (child.id().cast_signed(), 0);
    // SAFETY: `usage` is plain data, and nothing else waits for the child.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        while libc::wait4(id, &mut status, 0, &mut usage) != id {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        usage
    };
    let microseconds =
        [usage.ru_utime, usage.ru_stime].map(|it| it.tv_sec as u64 * 1_000_000 + it.tv_usec as u64);
    account.fetch_add(microseconds.iter().sum(), Ordering::Relaxed);
    Ok(ExitStatus::from_raw(status))
}
