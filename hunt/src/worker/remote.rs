//! The parent's side.

use std::{
    fs::File,
    io::{self, BufReader, ErrorKind},
    os::{
        fd::OwnedFd,
        unix::{fs::FileExt, net::UnixStream, process::CommandExt},
    },
    process::{Child, Command, Stdio},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use astgen_core::{Engine, EngineSetup, Fault, Offers, Outcome, Program, Request, Target};
use itertools::Itertools;
use tempfile::TempDir;

use super::{
    Order, Reply, SCRATCH_PREFIX, SUBCOMMAND, receive, send,
    vitals::{Clock, Vitals},
};

/// A start may take this long, or as long as this many requests.
const START_TIME: (Duration, u32) = (Duration::from_secs(300), 10);
/// How often a wait looks whether the user has asked to stop.
const POLL_TIME: Duration = Duration::from_millis(100);
/// Requests a message. When a message kills the worker, its requests are sent again one by one.
const CHUNK: usize = 16;
/// A machine can be so busy that a request takes this many times its time limit.
const MOST_STARVED: u32 = 20;
/// Every so many messages, a worker that has grown past this size and doubled is replaced.
const RENEWAL: (u32, u64) = (32, 640 << 20);

/// How workers are started and how long they may take.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Launch {
    /// What each engine is given.
    pub setup: EngineSetup,
    /// How long one request may take before the engine counts as hung.
    pub timeout: Duration,
    /// How much memory an engine may take over a request before it counts as crashed.
    pub memory_bytes: u64,
    /// Once set, requests fail with [`Fault::Interrupted`].
    pub stop: Arc<AtomicBool>,
}

impl Launch {
    /// Workers that are never asked to stop.
    pub fn new(mut setup: EngineSetup, timeout: Duration) -> Self {
        setup.timeout = Some(timeout);
        Launch { setup, timeout, memory_bytes: 8 << 30, stop: Arc::default() }
    }
}

/// An engine in a child process, which is started anew after an abort or a time-out.
pub struct Remote {
    name: String,
    launch: Launch,
    process: Option<Process>,
    version: String,
}

impl Remote {
    /// Starts the registry's engine `name`, and waits until it is ready.
    pub fn start(name: &str, launch: &Launch) -> Result<Remote, Fault> {
        let mut remote = Remote {
            name: name.to_owned(),
            launch: launch.clone(),
            process: None,
            version: String::new(),
        };
        remote.process = Some(remote.revive()?);
        Ok(remote)
    }

    /// Takes the worker, or starts one.
    fn revive(&mut self) -> Result<Process, Fault> {
        if let Some(process) = self.process.take() {
            return Ok(process);
        }
        let failed =
            |reason: String| Fault::Engine(format!("`{}` did not start: {reason}", self.name));
        let mut process = Process::spawn().map_err(|error| failed(error.to_string()))?;
        let order =
            Order::Start { engine: self.name.clone(), setup: Box::new(self.launch.setup.clone()) };
        let patience = START_TIME.0.max(self.launch.timeout.saturating_mul(START_TIME.1));
        match process.ask(&order, patience, &self.launch)? {
            Ok(Reply::Ready { version }) => {
                (self.version, process.first_size) =
                    (version, Vitals::of(process.child.id()).resident_bytes)
            }
            Err(Outcome::Crashed { message, .. }) => return Err(failed(message)),
            _ => return Err(failed("it did not answer".to_owned())),
        }
        Ok(process)
    }

    /// The reply, or the crash or hang that took its place.
    fn ask(&mut self, order: &Order) -> Result<Result<Reply, Outcome>, Fault> {
        let mut process = self.revive()?;
        let answer = process.ask(order, self.launch.timeout, &self.launch);
        if matches!(answer, Ok(Ok(_))) && !process.is_bloated() {
            self.process = Some(process);
        }
        answer
    }

    /// A death counts only when it repeats in a new process: the first may have been the doing of
    /// an earlier request, or of something outside.
    fn ask_twice(&mut self, order: &Order) -> Result<Result<Reply, Outcome>, Fault> {
        let is_fresh = self.process.is_none();
        match self.ask(order)? {
            Err(_) if !is_fresh => self.ask(order),
            answer => Ok(answer),
        }
    }

    fn refactor_chunk(&mut self, chunk: &[(&Program, &Request)]) -> Result<Vec<Outcome>, Fault> {
        let order = Order::Refactor(
            chunk.iter().map(|&(program, request)| (program.clone(), request.clone())).collect(),
        );
        let answer = if chunk.len() == 1 { self.ask_twice(&order) } else { self.ask(&order) };
        match answer? {
            Ok(Reply::Outcomes(outcomes)) if outcomes.len() == chunk.len() => Ok(outcomes),
            Ok(_) => Err(self.confused()),
            Err(outcome) if chunk.len() == 1 => Ok(vec![outcome]),
            Err(_) => {
                chunk.chunks(1).map(|single| self.refactor_chunk(single)).flatten_ok().collect()
            }
        }
    }

    fn confused(&self) -> Fault {
        Fault::Engine(format!("`{}` did not give one answer for each request", self.name))
    }
}

impl Engine for Remote {
    fn version(&self) -> String {
        self.version.clone()
    }

    fn refactor(&mut self, program: &Program, request: &Request) -> Result<Outcome, Fault> {
        self.refactor_chunk(&[(program, request)])?.pop().ok_or_else(|| self.confused())
    }

    fn refactor_batch(&mut self, batch: &[(&Program, &Request)]) -> Result<Vec<Outcome>, Fault> {
        batch.chunks(CHUNK).map(|chunk| self.refactor_chunk(chunk)).flatten_ok().collect()
    }

    fn offers(&mut self, program: &Program, target: &Target) -> Result<Offers, Fault> {
        match self.ask_twice(&Order::Offers(program.clone(), target.clone()))? {
            Ok(Reply::Offers(offers)) => Ok(offers),
            Ok(_) => Err(self.confused()),
            Err(outcome) => Ok(Offers::Failed(outcome)),
        }
    }
}

struct Process {
    child: Child,
    channel: BufReader<UnixStream>,
    stderr: File,
    reaped: bool,
    messages: u32,
    /// Its resident bytes once it had started.
    first_size: u64,
    /// Its `TMPDIR`, since a worker that is killed cannot clean up.
    _scratch: TempDir,
}

impl Process {
    fn spawn() -> io::Result<Process> {
        let (ours, theirs) = UnixStream::pair()?;
        let (stderr, scratch) = (tempfile::tempfile()?, TempDir::with_prefix(SCRATCH_PREFIX)?);
        let mut command = Command::new(std::env::current_exe()?);
        command
            .arg(SUBCOMMAND)
            .env("TMPDIR", scratch.path())
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(stderr.try_clone()?);
        // In a group of its own, Ctrl-C does not reach it and cannot pass for a crash.
        let child = command.env("RUST_BACKTRACE", "0").process_group(0).spawn()?;
        ours.set_read_timeout(Some(POLL_TIME))?;
        Ok(Process {
            child,
            channel: BufReader::new(ours),
            stderr,
            reaped: false,
            messages: 0,
            first_size: 0,
            _scratch: scratch,
        })
    }

    fn ask(
        &mut self,
        order: &Order,
        timeout: Duration,
        launch: &Launch,
    ) -> Result<Result<Reply, Outcome>, Fault> {
        let mut clock = Clock::default();
        let mut line = Vec::new();
        let mut alive = send(self.channel.get_ref(), order).is_ok();
        while alive && line.last() != Some(&b'\n') {
            if launch.stop.load(Ordering::Relaxed) {
                return Err(Fault::Interrupted);
            }
            if clock.tick(self.child.id()).is_some_and(|it| it.resident_bytes > launch.memory_bytes)
            {
                let message = format!(
                    "the engine took more than {} MiB of memory",
                    launch.memory_bytes >> 20
                );
                return Ok(Err(Outcome::Crashed { message, site: None }));
            }
            if clock.own > timeout || clock.all > timeout.saturating_mul(MOST_STARVED) {
                return Ok(Err(Outcome::Hung));
            }
            alive = match io::BufRead::read_until(&mut self.channel, b'\n', &mut line) {
                Ok(read) => read > 0,
                Err(error) => matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut),
            };
        }
        match receive(&mut line.as_slice()) {
            Ok(Reply::Fault(fault)) => Err(fault),
            Ok(reply) => Ok(Ok(reply)),
            Err(_) => Ok(Err(self.post_mortem())),
        }
    }

    fn is_bloated(&mut self) -> bool {
        self.messages += 1;
        self.messages.is_multiple_of(RENEWAL.0)
            && Vitals::of(self.child.id()).resident_bytes > RENEWAL.1.max(2 * self.first_size)
    }

    fn post_mortem(&mut self) -> Outcome {
        const TAIL_BYTES: u64 = 2000;
        let status = self.end().map_or("unknown".to_owned(), |status| status.to_string());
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

    /// Ends the worker and whatever it started.
    fn end(&mut self) -> io::Result<std::process::ExitStatus> {
        if !self.reaped {
            // SAFETY: a plain system call. The child has not been reaped, so its id is still its own.
            unsafe { libc::killpg(self.child.id().cast_signed(), libc::SIGKILL) };
            self.reaped = true;
        }
        self.child.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.end();
    }
}
