//! Child processes under limits.
//!
//! Each has a process group of its own, so that Ctrl-C cannot pass for a program's behaviour and
//! so that whatever it starts can be ended with it.

use std::{
    io::{self, Read, Seek},
    os::unix::process::{CommandExt, ExitStatusExt},
    path::Path,
    process::{Command, Output, Stdio},
};

use astgen_core::{Ending, Fault, Run};

use super::unwritable;

/// CPU time, so that a busy machine does not turn into a program that never ends.
const CPU_SECONDS: u64 = 2;
/// For a program that waits instead of computing.
const WALL_SECONDS: u32 = 20;
const MEMORY_BYTES: u64 = 1 << 30;
const OUTPUT_BYTES: u64 = 1 << 20;
const RUSTC_CPU_SECONDS: u64 = 300;

macro_rules! limit {
    ($resource:expr, $value:expr) => {{
        let limit = libc::rlimit { rlim_cur: $value, rlim_max: $value + 1 };
        // It fails only where the limit is lower already.
        libc::setrlimit($resource, &limit);
    }};
}

pub(super) fn compile(mut rustc: Command) -> io::Result<Output> {
    // SAFETY: between fork and exec, the closure only makes system calls.
    unsafe {
        rustc.pre_exec(|| {
            limit!(libc::RLIMIT_CPU, RUSTC_CPU_SECONDS);
            Ok(())
        });
    }
    rustc.process_group(0).stdin(Stdio::null()).output()
}

/// Runs `executable` under the name `name`, in its own folder.
pub(super) fn run(executable: &Path, name: &str) -> Result<Run, Fault> {
    try_run(executable, name).map_err(unwritable)
}

fn try_run(executable: &Path, name: &str) -> io::Result<Run> {
    let folder = executable.parent().unwrap_or(executable);
    let mut stdout = tempfile::tempfile_in(folder)?;
    let mut command = Command::new(executable);
    // Standard error is left out because panics write line numbers and source text to it.
    command.arg0(name).current_dir(folder).env_clear().process_group(0);
    command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(Stdio::null());
    // SAFETY: between fork and exec, the closure only makes system calls.
    unsafe {
        command.pre_exec(|| {
            limit!(libc::RLIMIT_CPU, CPU_SECONDS);
            limit!(libc::RLIMIT_AS, MEMORY_BYTES);
            limit!(libc::RLIMIT_FSIZE, OUTPUT_BYTES);
            limit!(libc::RLIMIT_CORE, 0);
            libc::alarm(WALL_SECONDS);
            Ok(())
        });
    }
    let mut child = command.spawn()?;
    let group = child.id().cast_signed();
    // SAFETY: `info` is plain data. The child is waited for but not reaped, so that its id cannot
    // pass to another process before its group is killed.
    unsafe {
        let mut info = std::mem::zeroed();
        while libc::waitid(libc::P_PID, child.id(), &mut info, libc::WEXITED | libc::WNOWAIT) != 0
            && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
        {}
        libc::killpg(group, libc::SIGKILL);
    }
    let status = child.wait()?;

    let ending = match (status.code(), status.signal().unwrap_or_default()) {
        (Some(code), _) => Ending::Exited(code),
        (_, libc::SIGXCPU | libc::SIGXFSZ | libc::SIGALRM) => {
            return Ok(Run::new(String::new(), Ending::Never));
        }
        (_, signal) => Ending::Killed(signal),
    };
    let mut output = Vec::new();
    stdout.rewind()?;
    stdout.read_to_end(&mut output)?;
    Ok(Run::new(String::from_utf8_lossy(&output).into_owned(), ending))
}
