//! One worker, as the parent sees it.

use std::{
    fs::File,
    io::{self, BufReader, ErrorKind},
    os::{
        fd::OwnedFd,
        unix::{fs::FileExt, net::UnixStream},
    },
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::atomic::Ordering,
    time::Duration,
};

use astgen_cargo::{Folder, Group};
use astgen_core::{Fault, Outcome};

use super::{
    Launch, Order, Reply, SUBCOMMAND, receive, send,
    vitals::{Clock, Vitals},
};

/// How often a wait looks whether the user has asked to stop.
const POLL_TIME: Duration = Duration::from_millis(100);
/// A machine can be so busy that a request takes this many times its time limit.
const MOST_STARVED: u32 = 20;
/// Every so many messages, a worker that has grown past this size, and by half, is replaced.
const RENEWAL: (u32, u64) = (16, 460 << 20);

pub(super) struct Process {
    child: Child,
    group: Group,
    channel: BufReader<UnixStream>,
    stderr: File,
    messages: u32,
    /// Its resident bytes once it had started.
    first_size: u64,
    /// Its `TMPDIR`, since a worker that is killed cannot clean up.
    _scratch: Folder,
}

impl Process {
    pub(super) fn spawn() -> io::Result<Process> {
        let (ours, theirs) = UnixStream::pair()?;
        let (stderr, scratch) = (tempfile::tempfile()?, Folder::new()?);
        // Linux keeps this one for us even when a new build has replaced the file.
        let kept = PathBuf::from(format!("/proc/{}/exe", std::process::id()));
        let named = std::env::current_exe()?;
        let mut command = Command::new(if named.exists() || !kept.exists() { named } else { kept });
        command
            .arg(SUBCOMMAND)
            .env("TMPDIR", scratch.path())
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(stderr.try_clone()?);
        let (group, child) = Group::spawn(command.env("RUST_BACKTRACE", "0"))?;
        ours.set_read_timeout(Some(POLL_TIME))?;
        Ok(Process {
            child,
            group,
            channel: BufReader::new(ours),
            stderr,
            messages: 0,
            first_size: 0,
            _scratch: scratch,
        })
    }

    /// The reply, or the crash or hang that took its place.
    pub(super) fn ask(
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
            if launch.deadline.has_passed() {
                return Err(Fault::OutOfTime);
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

    pub(super) fn note_size(&mut self) {
        self.first_size = Vitals::of(self.child.id()).resident_bytes;
    }

    pub(super) fn is_bloated(&mut self) -> bool {
        self.messages += 1;
        self.messages.is_multiple_of(RENEWAL.0)
            && Vitals::of(self.child.id()).resident_bytes > RENEWAL.1.max(self.first_size / 2 * 3)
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
        self.group.kill();
        self.child.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.end();
    }
}
