//! One worker, as the parent sees it.

use std::{
    fs::File,
    io::{self, BufReader, ErrorKind},
    os::{
        fd::OwnedFd,
        unix::{fs::FileExt, net::UnixStream},
    },
    process::{Command, Stdio},
    time::Duration,
};

use astgen_core::{Fault, Outcome};
use astgen_process::{Cutoff, Limits, Process, ScratchFolder};
use tracing::{Level, level_filters::LevelFilter};

use super::{
    options::WorkerOptions,
    protocol::{SUBCOMMAND, WorkerReply, WorkerRequest, receive, send},
};

/// How often a wait looks whether the user has asked to stop.
const POLL_TIME: Duration = Duration::from_millis(100);
/// A worker is replaced once it is larger than this, and half as large again as when it started.
const LARGE_BYTES: u64 = 460 << 20;
/// Reading its size is slow, so that is done once in this many messages.
const MESSAGES_PER_SIZE_CHECK: u32 = 16;

pub(super) struct WorkerProcess {
    process: Process,
    channel: BufReader<UnixStream>,
    stderr: File,
    messages: u32,
    /// The names of the engines that have started in it.
    engines: Vec<String>,
    /// Its resident bytes once the first had started.
    first_size: u64,
    /// Its `TMPDIR`, since a worker that is killed cannot clean up.
    _scratch: ScratchFolder,
}

impl WorkerProcess {
    pub(super) fn spawn() -> io::Result<WorkerProcess> {
        let (ours, theirs) = UnixStream::pair()?;
        let (stderr, scratch) = (tempfile::tempfile()?, ScratchFolder::new()?);
        let mut command = Command::new(astgen_process::own_executable()?);
        command
            .arg(SUBCOMMAND)
            .env("TMPDIR", scratch.path())
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(stderr.try_clone()?);
        // Standard error is kept for the report of a crash, so a worker logs to standard output.
        if tracing::enabled!(Level::DEBUG) {
            command.arg(LevelFilter::current().to_string()).stdout(io::stderr());
        }
        let process = Process::spawn(command.env("RUST_BACKTRACE", "0"))?;
        ours.set_read_timeout(Some(POLL_TIME))?;
        Ok(WorkerProcess {
            process,
            channel: BufReader::new(ours),
            stderr,
            messages: 0,
            engines: Vec::new(),
            first_size: 0,
            _scratch: scratch,
        })
    }

    /// The reply, or the crash or hang that took its place.
    pub(super) fn ask(
        &mut self,
        message: &WorkerRequest,
        timeout: Duration,
        options: &WorkerOptions,
    ) -> Result<Result<WorkerReply, Outcome>, Fault> {
        let limits = Limits {
            time: None,
            working_time: Some(timeout),
            memory_bytes: Some(options.memory_bytes),
            stop: options.stop.clone(),
            deadline: options.deadline.clone(),
        };
        let mut line = Vec::new();
        let mut alive = send(self.channel.get_ref(), message).is_ok();
        let mut monitor = self.process.monitor(&limits);
        while alive && line.last() != Some(&b'\n') {
            match monitor.check() {
                None => {}
                Some(Cutoff::Interrupted) => return Err(Fault::Interrupted),
                Some(Cutoff::Deadline) => return Err(Fault::OutOfTime),
                Some(Cutoff::Memory) => {
                    let most = options.memory_bytes >> 20;
                    let message = format!("the engine took more than {most} MiB of memory");
                    return Ok(Err(Outcome::Crashed { message, site: None }));
                }
                Some(Cutoff::Time | Cutoff::Caller) => return Ok(Err(Outcome::Hung)),
            }
            alive = match io::BufRead::read_until(&mut self.channel, b'\n', &mut line) {
                Ok(read) => read > 0,
                Err(error) => matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut),
            };
        }
        match receive(&mut line.as_slice()) {
            Ok(WorkerReply::Fault(fault)) => Err(fault),
            Ok(reply) => Ok(Ok(reply)),
            Err(_) => Ok(Err(self.cause_of_death())),
        }
    }

    pub(super) fn has_started(&self, engine: &str) -> bool {
        self.engines.iter().any(|it| it == engine)
    }

    pub(super) fn note_start(&mut self, engine: &str) {
        if self.engines.is_empty() {
            self.first_size = self.process.resident_bytes();
        }
        self.engines.push(engine.to_owned());
    }

    pub(super) fn has_grown_too_large(&mut self) -> bool {
        self.messages += 1;
        self.messages.is_multiple_of(MESSAGES_PER_SIZE_CHECK)
            && self.process.resident_bytes() > LARGE_BYTES.max(self.first_size / 2 * 3)
    }

    fn cause_of_death(&mut self) -> Outcome {
        const TAIL_BYTES: u64 = 2000;
        let status = self.process.kill().map_or("unknown".to_owned(), |status| status.to_string());
        let length = self.stderr.metadata().map_or(0, |it| it.len());
        let mut tail = vec![0; length.min(TAIL_BYTES) as usize];
        let _ = self.stderr.read_exact_at(&mut tail, length.saturating_sub(TAIL_BYTES));
        let tail = String::from_utf8_lossy(&tail);
        let cause =
            if tail.contains("overflowed its stack") { "overflowed its stack" } else { "died" };
        let status = status.trim_end_matches(" (core dumped)");
        Outcome::Crashed {
            message: format!("the engine {cause} ({status})\n{}", tail.trim()),
            site: None,
        }
    }
}
