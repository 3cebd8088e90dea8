//! One `cargo test`, taken apart into its test programs, each with a time limit of its own.

use std::{
    io::{self, Read},
    process::{Command, ExitStatus, Stdio},
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
    thread,
    time::{Duration, Instant},
};

use astgen_process::{Cutoff, Limits, Process};

use crate::Error;

const OUTPUT_BYTES: usize = 256 << 20;
/// How long to wait for the end of the output, which a process that left the group can hold open.
const DRAIN_TIME: Duration = Duration::from_secs(5);

/// What one `cargo test` did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TestRun {
    /// `None` if it reached a limit on time or output.
    pub status: Option<ExitStatus>,
    /// What cargo said before the first program began.
    pub preamble: String,
    /// The programs that began, in order: the file name of each, and all that was written to either
    /// stream until the next began.
    pub programs: Vec<(String, String)>,
}

/// Runs `cargo`, a `cargo test` whose programs have the file names `executables`. Cargo has
/// `limits.time` to start the first, and each then has `program_time`. So neither a slow start nor a
/// build counts against a test.
pub fn run_tests(
    cargo: Command,
    executables: &[&str],
    limits: &Limits,
    program_time: Duration,
) -> Result<TestRun, Error> {
    let program = cargo.get_program().to_owned();
    let run = try_run(cargo, executables, limits, program_time).map_err(Error::at(program))?;
    run.ok_or(Error::Interrupted)
}

/// `None` if the user asked to stop.
fn try_run(
    mut cargo: Command,
    executables: &[&str],
    limits: &Limits,
    program_time: Duration,
) -> io::Result<Option<TestRun>> {
    // One pipe keeps cargo's lines in order with the programs'. A file would lose its contents to a
    // test that opens `/dev/stdout`.
    let (mut reader, writer) = io::pipe()?;
    cargo.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    let process = Process::spawn(&mut cargo)?;
    // The command holds the pipe open.
    drop(cargo);

    let waiting = executables.iter().map(|&it| it.to_owned()).collect();
    let output = Arc::new(Mutex::new(TestOutput { waiting, ..TestOutput::default() }));
    // Nothing is sent: the receiver hears when the reading thread ends.
    let (reading, end_of_output) = mpsc::channel::<()>();
    let shared = Arc::clone(&output);
    thread::Builder::new().spawn(move || {
        let (_reading, mut buffer) = (reading, vec![0; 1 << 16]);
        while let Ok(length @ 1..) = reader.read(&mut buffer) {
            lock(&shared).add(&buffer[..length]);
        }
    })?;

    let start = Instant::now();
    let exit = process.wait_unless(&Limits { time: None, ..limits.clone() }, || {
        let output = lock(&output);
        let is_late = match output.last_start {
            Some(start) => start.elapsed() >= program_time,
            None => limits.time.is_some_and(|time| start.elapsed() >= time),
        };
        is_late || output.is_full()
    })?;
    let _ = end_of_output.recv_timeout(DRAIN_TIME);
    let output = lock(&output);
    let status = exit.status.ok().filter(|_| !output.is_full());
    Ok((exit.status != Err(Cutoff::Interrupted)).then(|| output.split(status)))
}

fn lock(output: &Mutex<TestOutput>) -> MutexGuard<'_, TestOutput> {
    output.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
struct TestOutput {
    bytes: Vec<u8>,
    /// The programs that have not begun.
    waiting: Vec<String>,
    /// Those that have, each with where its output starts.
    begun: Vec<(String, usize)>,
    /// When the latest of them began.
    last_start: Option<Instant>,
}

impl TestOutput {
    fn is_full(&self) -> bool {
        self.bytes.len() >= OUTPUT_BYTES
    }

    /// Notes each program that begins in `chunk`. Cargo then writes `Running … (…/<file name>)`, and
    /// the name has a hash that a test does not print by chance.
    fn add(&mut self, chunk: &[u8]) {
        if self.is_full() {
            return;
        }
        let from = self.bytes.len();
        self.bytes.extend(chunk);
        for end in (from..self.bytes.len()).filter(|&at| self.bytes[at] == b'\n') {
            let Some(line) = self.bytes[..end].strip_suffix(b")") else { continue };
            if let Some(at) = self.waiting.iter().position(|it| line.ends_with(it.as_bytes())) {
                self.begun.push((self.waiting.swap_remove(at), end + 1));
                self.last_start = Some(Instant::now());
            }
        }
    }

    fn split(&self, status: Option<ExitStatus>) -> TestRun {
        let start = |at: usize| self.begun.get(at).map_or(self.bytes.len(), |(_, start)| *start);
        let text = |from, to| String::from_utf8_lossy(&self.bytes[from..to]).into_owned();
        let programs = self.begun.iter().enumerate();
        TestRun {
            status,
            preamble: text(0, start(0)),
            programs: programs
                .map(|(at, (name, from))| (name.clone(), text(*from, start(at + 1))))
                .collect(),
        }
    }
}
