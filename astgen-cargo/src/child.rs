//! A command under limits, in a process group that ends with it.

use std::{
    fs::File,
    io::{self, Read, Seek},
    process::{Command, ExitStatus, Stdio},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use crate::{Deadline, Error, Group};

const OUTPUT_BYTES: u64 = 256 << 20;
const POLL_TIME: Duration = Duration::from_millis(4);

/// When a command is cut off.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// After this long.
    pub time: Option<Duration>,
    /// Once this is set, which is an [`Error::Interrupted`].
    pub stop: Arc<AtomicBool>,
    /// Once this has passed, which is an [`Error::OutOfTime`].
    pub deadline: Deadline,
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
    try_run(command, limits).map_err(Error::at(program))?.ok_or_else(|| {
        if limits.stop.load(Ordering::Relaxed) { Error::Interrupted } else { Error::OutOfTime }
    })
}

fn try_run(command: &mut Command, limits: &Limits) -> io::Result<Option<Finished>> {
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let (start, (group, mut child)) = (Instant::now(), Group::spawn(command)?);
    let is_stopped = || limits.stop.load(Ordering::Relaxed) || limits.deadline.has_passed();
    let is_cut_off = || {
        limits.time.is_some_and(|time| start.elapsed() > time)
            || [&stdout, &stderr]
                .iter()
                .any(|it| it.metadata().is_ok_and(|it| it.len() > OUTPUT_BYTES))
    };
    while child.try_wait()?.is_none() && !is_stopped() && !is_cut_off() {
        thread::sleep(POLL_TIME);
    }
    let status = child.try_wait()?;
    drop(group);
    child.wait()?;
    if is_stopped() {
        return Ok(None);
    }
    Ok(Some(Finished { status, stdout: text(stdout)?, stderr: text(stderr)? }))
}

fn text(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
