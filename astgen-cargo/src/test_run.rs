//! One `cargo test`, taken apart into its test programs, each with a time limit of its own.

use std::{
    io::{self, Read},
    process::{Command, ExitStatus, Stdio},
    sync::{
        atomic::Ordering,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use crate::{Error, Group, Limits};

const OUTPUT_BYTES: usize = 256 << 20;
const POLL_TIME: Duration = Duration::from_millis(10);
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
    if limits.stop.load(Ordering::Relaxed) { Err(Error::Interrupted) } else { Ok(run) }
}

fn try_run(
    mut cargo: Command,
    executables: &[&str],
    limits: &Limits,
    program_time: Duration,
) -> io::Result<TestRun> {
    // One pipe keeps cargo's lines in order with the programs'. A file would lose its contents to a
    // test that opens `/dev/stdout`.
    let (reader, writer) = io::pipe()?;
    cargo.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    let (group, mut child) = Group::spawn(&mut cargo)?;
    // It holds the pipe open.
    drop(cargo);

    let chunks = read_in_background(reader)?;
    let mut output = Output { waiting: executables.to_vec(), ..Output::default() };
    let (mut start, mut time) = (Instant::now(), limits.time);
    while child.try_wait()?.is_none()
        && !limits.stop.load(Ordering::Relaxed)
        && time.is_none_or(|time| start.elapsed() < time)
        && output.bytes.len() < OUTPUT_BYTES
    {
        match chunks.recv_timeout(POLL_TIME).map(|chunk| output.add(&chunk)) {
            Ok(true) => (start, time) = (Instant::now(), Some(program_time)),
            Ok(false) | Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => thread::sleep(POLL_TIME / 10),
        }
    }
    let status = child.try_wait()?;
    drop(group);
    child.wait()?;
    let end = Instant::now() + DRAIN_TIME;
    while let Some(left) = end.checked_duration_since(Instant::now())
        && let Ok(chunk) = chunks.recv_timeout(left)
    {
        output.add(&chunk);
    }
    Ok(output.split(status))
}

fn read_in_background(mut reader: io::PipeReader) -> io::Result<Receiver<Vec<u8>>> {
    let (sender, chunks) = mpsc::sync_channel(16);
    thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = reader.read(&mut buffer)
            && sender.send(buffer[..length].to_vec()).is_ok()
        {}
    })?;
    Ok(chunks)
}

#[derive(Default)]
struct Output<'a> {
    bytes: Vec<u8>,
    /// The programs that have not begun.
    waiting: Vec<&'a str>,
    /// Those that have, each with where its output starts.
    begun: Vec<(&'a str, usize)>,
}

impl Output<'_> {
    /// Says whether a program began in `chunk`. Cargo then writes `Running … (…/<file name>)`, and
    /// the name has a hash that a test does not print by chance.
    fn add(&mut self, chunk: &[u8]) -> bool {
        let (from, begun) = (self.bytes.len(), self.begun.len());
        self.bytes.extend(chunk);
        for end in (from..self.bytes.len()).filter(|&at| self.bytes[at] == b'\n') {
            let Some(line) = self.bytes[..end].strip_suffix(b")") else { continue };
            if let Some(at) = self.waiting.iter().position(|it| line.ends_with(it.as_bytes())) {
                self.begun.push((self.waiting.swap_remove(at), end + 1));
            }
        }
        self.begun.len() > begun
    }

    fn split(self, status: Option<ExitStatus>) -> TestRun {
        let start = |at: usize| self.begun.get(at).map_or(self.bytes.len(), |(_, start)| *start);
        let text = |from, to| String::from_utf8_lossy(&self.bytes[from..to]).into_owned();
        let programs = self.begun.iter().enumerate();
        TestRun {
            status,
            preamble: text(0, start(0)),
            programs: programs
                .map(|(at, (name, from))| ((*name).to_owned(), text(*from, start(at + 1))))
                .collect(),
        }
    }
}
