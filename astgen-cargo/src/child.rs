//! A command under limits, in a process group that ends with it.

use std::{
    fs::File,
    io::{self, Read, Seek},
    os::unix::process::CommandExt,
    process::{Child, Command, ExitStatus, Stdio},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use crate::Error;

const OUTPUT_BYTES: u64 = 256 << 20;
const POLL_TIME: Duration = Duration::from_millis(4);

/// When a command is cut off.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// After this long.
    pub time: Option<Duration>,
    /// Once this is set, which is an [`Error::Interrupted`].
    pub stop: Arc<AtomicBool>,
}

/// What a command did.
#[derive(Clone, Debug)]
pub struct Finished {
    /// `None` if it reached the limit on time or output.
    pub status: Option<ExitStatus>,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

impl Finished {
    /// Whether it ended by itself, with status 0.
    pub fn succeeded(&self) -> bool {
        self.status.is_some_and(|status| status.success())
    }
}

/// Runs `command`, and ends whatever it leaves running.
pub fn run(command: &mut Command, limits: &Limits) -> Result<Finished, Error> {
    let program = command.get_program().to_owned();
    try_run(command, limits).map_err(Error::at(program))?.ok_or(Error::Interrupted)
}

fn try_run(command: &mut Command, limits: &Limits) -> io::Result<Option<Finished>> {
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let (start, mut child) = (Instant::now(), command.process_group(0).spawn()?);
    let is_stopped = || limits.stop.load(Ordering::Relaxed);
    let is_cut_off = || {
        limits.time.is_some_and(|time| start.elapsed() > time)
            || [&stdout, &stderr]
                .iter()
                .any(|it| it.metadata().is_ok_and(|it| it.len() > OUTPUT_BYTES))
    };
    while !has_ended(&child) && !is_stopped() && !is_cut_off() {
        thread::sleep(POLL_TIME);
    }
    let ended = has_ended(&child);
    // SAFETY: a plain system call. The child has not been reaped, so its id is still its own.
    unsafe { libc::killpg(child.id().cast_signed(), libc::SIGKILL) };
    let status = Some(child.wait()?).filter(|_| ended);
    if is_stopped() {
        return Ok(None);
    }
    Ok(Some(Finished { status, stdout: text(stdout)?, stderr: text(stderr)? }))
}

fn has_ended(child: &Child) -> bool {
    // SAFETY: `info` is plain data, and `WNOWAIT` leaves the child to be reaped later.
    unsafe {
        let mut info: libc::siginfo_t = std::mem::zeroed();
        let flags = libc::WEXITED | libc::WNOWAIT | libc::WNOHANG;
        libc::waitid(libc::P_PID, child.id(), &mut info, flags) == 0 && info.si_pid() != 0
    }
}

fn text(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
