//! A command that runs to its end, with its output as text.

use std::{
    fs::File,
    io::{self, Read, Seek},
    path::PathBuf,
    process::{Command, ExitStatus, Stdio},
};

use crate::{
    limits::{Cutoff, Limits},
    process::Process,
    scratch_folder::ScratchFolder,
};

/// Of each stream. A command that writes more is cut off.
const OUTPUT_BYTES: u64 = 256 << 20;

/// Why a command has no result.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// There is no temporary file for its output.
    #[error("{}", ScratchFolder::explain(.0))]
    Scratch(io::Error),
    /// It cannot be started, or its output cannot be read.
    #[error("cannot use {}: {cause}", .program.display())]
    Io {
        /// The command's program.
        program: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The user asked to stop.
    #[error("interrupted")]
    Interrupted,
    /// The deadline passed.
    #[error("the time ran out")]
    OutOfTime,
}

/// What a command did.
#[derive(Clone, Debug)]
pub struct Finished {
    /// `None` if it reached the limit on time, memory or output.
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

/// Runs `command` without input, and ends whatever it leaves running.
pub fn run(command: &mut Command, limits: &Limits) -> Result<Finished, Error> {
    let program = PathBuf::from(command.get_program());
    let file = || tempfile::tempfile().map_err(Error::Scratch);
    let (stdout, stderr) = (file()?, file()?);
    let mut try_run = || {
        command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let is_full = |file: &File| file.metadata().is_ok_and(|it| it.len() > OUTPUT_BYTES);
        let exit = Process::spawn(command)?
            .wait_unless(limits, || is_full(&stdout) || is_full(&stderr))?;
        let text = |file| contents(file).map(|it| String::from_utf8_lossy(&it).into_owned());
        Ok(match exit.status {
            Err(Cutoff::Interrupted) => Err(Error::Interrupted),
            Err(Cutoff::Deadline) => Err(Error::OutOfTime),
            status => {
                Ok(Finished { status: status.ok(), stdout: text(&stdout)?, stderr: text(&stderr)? })
            }
        })
    };
    try_run().map_err(|cause| Error::Io { program, cause })?
}

/// What a child has written to `file`, up to 256 MiB.
pub fn contents(mut file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(OUTPUT_BYTES).read_to_end(&mut bytes).map(|_| bytes)
}
