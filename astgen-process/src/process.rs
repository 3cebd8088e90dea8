//! A running child.

use std::{
    io,
    os::unix::process::ExitStatusExt,
    process::{Child, ChildStdin, ChildStdout, Command, ExitStatus},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use crate::{
    group::ProcessGroup,
    limits::{Cutoff, Limits, Monitor},
    platform,
};

/// How often a wait looks at the limits. The child's own end is noticed at once.
const POLL_TIME: Duration = Duration::from_millis(10);

/// A child and its process group. They are killed when this is dropped, or when astgen dies.
#[derive(Debug)]
pub struct Process {
    /// Never waited for through `std`, which cannot tell the CPU time.
    child: Child,
    group: ProcessGroup,
    /// Once it has been reaped, after which its id may belong to another process.
    reaped: Option<(ExitStatus, Duration)>,
}

/// How a child ended.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    /// Its own status, or why it was not left to end by itself.
    pub status: Result<ExitStatus, Cutoff>,
    /// The CPU time that it took.
    pub cpu_time: Duration,
}

impl Process {
    /// Starts `command`.
    pub fn spawn(command: &mut Command) -> io::Result<Process> {
        // Not the whole command, whose environment may hold the user's secrets.
        tracing::trace!(
            "starting {:?} {:?}",
            command.get_program(),
            command.get_args().collect::<Vec<_>>()
        );
        let (group, child) = ProcessGroup::spawn(command)?;
        Ok(Process { child, group, reaped: None })
    }

    /// Starts `command`, which the kernel ends after `seconds` of CPU time.
    pub fn spawn_with_cpu_limit(command: &mut Command, seconds: u64) -> io::Result<Process> {
        platform::limit_cpu_before_start(command, seconds);
        Process::spawn(command)
            .inspect(|it| platform::limit_cpu_after_start(it.child.id(), seconds))
    }

    /// Its standard input and output, if both were piped.
    pub fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout)> {
        self.child.stdin.take().zip(self.child.stdout.take())
    }

    /// Starts to hold it to `limits`, for a caller that waits for an answer and not for its end.
    pub fn monitor<'a>(&self, limits: &'a Limits) -> Monitor<'a> {
        Monitor::new(self.child.id(), limits)
    }

    /// The memory that it and its descendants take.
    pub fn resident_bytes(&self) -> u64 {
        platform::usage(self.child.id()).resident_bytes
    }

    /// Waits until it ends or reaches one of `limits`, and ends whatever it has started.
    pub fn wait(self, limits: &Limits) -> io::Result<Exit> {
        self.wait_unless(limits, || false)
    }

    /// Like [`wait`](Process::wait), and also cuts it off once `is_cut_off` holds.
    pub fn wait_unless(
        mut self,
        limits: &Limits,
        mut is_cut_off: impl FnMut() -> bool,
    ) -> io::Result<Exit> {
        let (id, mut monitor, mut cutoff) = (self.child.id(), self.monitor(limits), None);
        if self.reaped.is_none() {
            thread::scope(|scope| {
                let (sender, end) = mpsc::channel();
                thread::Builder::new().spawn_scoped(scope, move || sender.send(await_end(id)))?;
                loop {
                    match end.recv_timeout(POLL_TIME) {
                        Ok(ended) => return ended,
                        Err(RecvTimeoutError::Timeout) if cutoff.is_some() => {}
                        Err(RecvTimeoutError::Timeout) => {
                            cutoff =
                                monitor.check().or_else(|| is_cut_off().then_some(Cutoff::Caller));
                            cutoff.inspect(|_| self.send_kill());
                        }
                        Err(lost) => return Err(io::Error::other(lost)),
                    }
                }
            })?;
        }
        let (status, cpu_time) = self.end()?;
        // Once the run is over, what a child did may be an effect of that.
        Ok(Exit { status: limits.end_of_run().or(cutoff).map_or(Ok(status), Err), cpu_time })
    }

    /// Its status, if it has ended.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        if self.reaped.is_none() {
            self.reaped = reap(self.child.id(), libc::WNOHANG)?;
        }
        Ok(self.reaped.map(|(status, _)| status))
    }

    /// Ends it and whatever it has started. If it had ended already, the status is its own.
    pub fn kill(&mut self) -> io::Result<ExitStatus> {
        self.end().map(|(status, _)| status)
    }

    fn send_kill(&self) {
        self.group.kill();
        // It may have left the group, as `timeout` does to lead a group of its own.
        if self.reaped.is_none() {
            let id = self.child.id().cast_signed();
            // SAFETY: plain system calls. Until the child is reaped, no other process can have its
            // id, and no group but one that it made.
            unsafe { [libc::killpg(id, libc::SIGKILL), libc::kill(id, libc::SIGKILL)] };
        }
    }

    fn end(&mut self) -> io::Result<(ExitStatus, Duration)> {
        self.send_kill();
        loop {
            match self.reaped {
                Some(reaped) => return Ok(reaped),
                None => self.reaped = reap(self.child.id(), 0)?,
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

/// Blocks until the child `id` has ended, and leaves it to be reaped.
fn await_end(id: u32) -> io::Result<()> {
    // SAFETY: `siginfo_t` is plain data, and the pointer to it is valid.
    let wait = || unsafe {
        libc::waitid(libc::P_PID, id, &mut std::mem::zeroed(), libc::WEXITED | libc::WNOWAIT)
    };
    while wait() != 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(())
}

/// The status and the CPU time of the child `id`. `None` if it still runs and `flags` say not to wait.
fn reap(id: u32, flags: i32) -> io::Result<Option<(ExitStatus, Duration)>> {
    let mut status = 0;
    // SAFETY: `rusage` is plain data.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    loop {
        // SAFETY: both pointers are valid, and nothing else waits for this child.
        match unsafe { libc::wait4(id.cast_signed(), &mut status, flags, &mut usage) } {
            0 => return Ok(None),
            1.. => break,
            _ if io::Error::last_os_error().kind() == io::ErrorKind::Interrupted => {}
            _ => return Err(io::Error::last_os_error()),
        }
    }
    let times = [usage.ru_utime, usage.ru_stime]
        .map(|it| Duration::from_secs(it.tv_sec as u64) + Duration::from_micros(it.tv_usec as u64));
    Ok(Some((ExitStatus::from_raw(status), times.iter().sum())))
}
