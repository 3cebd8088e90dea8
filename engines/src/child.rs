//! Runs the programs that engines need through `astgen-process`, and logs what they are given and
//! what they answer.
//!
//! They get no limits of their own, because a run already limits the worker that holds the engine.

use std::{ffi::OsStr, io, process::Command};

use astgen_process::{Finished, Limits};
use itertools::Itertools;
use tracing::debug;

/// Runs `command` to its end, without input.
pub(crate) fn run(command: &mut Command) -> io::Result<Finished> {
    log_start(command);
    let finished = run_unlogged(command)?;
    match finished.status {
        Some(status) => debug!("it ended with {status}"),
        None => debug!("it was cut off"),
    }
    log_output("standard output", &finished.stdout);
    log_output("standard error", &finished.stderr);
    Ok(finished)
}

/// For a command of astgen's own, which is not the engine's work.
pub(crate) fn run_unlogged(command: &mut Command) -> io::Result<Finished> {
    astgen_process::run(command, &Limits::default()).map_err(|error| match error {
        astgen_process::Error::Io { cause, .. } => cause,
        other => io::Error::other(other),
    })
}

/// The environment is left out, since it may hold the user's secrets.
pub(crate) fn log_start(command: &Command) {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    debug!("running `{}`", words.map(OsStr::display).join(" "));
}

pub(crate) fn log_output(stream: &str, text: &str) {
    if !text.is_empty() {
        debug!("its {stream}:\n{}", text.trim_end());
    }
}
