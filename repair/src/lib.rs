//! Mends the tests that an intended change broke.
//!
//! `cargo test` in the user's tree says which tests are broken. They are run again in a scratch copy,
//! with their assertions recorded. Each test's syntax is then interpreted against its recording, which
//! traces every expected value to where it is written. Strategies turn the failures into demands on
//! those places, a solver meets the demands, and the edits are verified in the user's tree.

mod claim;
mod demand;
mod edit;
mod expand;
mod instrument;
mod interpret;
mod number;
mod plan;
mod record;
mod recording;
mod rewrite;
mod session;
mod solve;
mod source;
mod strategy;
mod suite;
mod term;
mod test_code;
mod types;
mod value;
mod verify;

// It is compiled into the crate under repair. This only lets the lints see it.
#[cfg(test)]
mod recorder;

use std::{
    ffi::OsString,
    path::PathBuf,
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use serde::Serialize;

pub use session::Session;

/// What to repair, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Of the package or workspace.
    pub manifest: PathBuf,
    /// Only tests whose names hold this are repaired. All are run.
    pub filter: String,
    /// More arguments for `cargo test`, such as features.
    pub cargo_arguments: Vec<String>,
    /// Variables that `cargo test` gets otherwise than this process has them. `None` removes one.
    pub environment: Vec<(OsString, Option<OsString>)>,
    /// Whether to suggest weak repairs too.
    pub weak: bool,
    /// The Z3 executable, or `None` to solve only what is simple.
    pub solver: Option<PathBuf>,
    /// How long a test program may run.
    pub timeout: Duration,
    /// How long a build may take. `None` stands for 20 times `timeout`.
    pub build_timeout: Option<Duration>,
    /// Once set, the work ends with [`Error::Interrupted`].
    pub stop: Arc<AtomicBool>,
}

impl Options {
    /// Strong repairs of every test, with `z3` from the path.
    pub fn new(manifest: impl Into<PathBuf>) -> Self {
        Options {
            manifest: manifest.into(),
            filter: String::new(),
            cargo_arguments: Vec::new(),
            environment: Vec::new(),
            weak: false,
            solver: Some("z3".into()),
            timeout: Duration::from_secs(60),
            build_timeout: None,
            stop: Arc::default(),
        }
    }
}

/// A test that fails.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Failing {
    /// The root file of its test program, from the workspace's root.
    pub target: String,
    /// Its name, as `cargo test` prints it.
    pub name: String,
    /// What it said.
    pub failure: String,
}

impl Failing {
    fn key(&self) -> suite::TestKey {
        (self.target.clone(), self.name.clone())
    }
}

/// Edits that make some tests pass, and that have been seen to break no other.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Suggestion {
    /// More than one if they share an edit.
    pub tests: Vec<Failing>,
    /// The strategies that made the edits.
    pub strategies: Vec<&'static str>,
    /// Whether it may hide a regression more easily than a new value does.
    pub weak: bool,
    /// The edits, as a unified diff from the workspace's root.
    pub diff: String,
    #[serde(skip)]
    edits: Vec<edit::Edit>,
}

/// A test that was not repaired.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Declined {
    /// Which.
    #[serde(flatten)]
    pub test: Failing,
    /// Why not.
    pub reason: String,
}

/// What is being done, for a progress display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// The tests are being built and run as they are.
    Testing,
    /// This many failing tests are being recorded.
    Recording(usize),
    /// The repairs of this many tests are being verified.
    Verifying(usize),
}

/// Why nothing can be repaired.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The manifest, the build or the filter is at fault.
    #[error("{0}")]
    Input(String),
    /// A file was changed while its repair was being worked out.
    #[error("{} has changed meanwhile, so nothing was written; run again", .0.display())]
    Changed(PathBuf),
    /// `cargo test` did not bear out the repairs once they were written, so they were taken back.
    #[error("the repairs were taken back, since with them {0}")]
    Undone(String),
    /// A tool or the machine is at fault.
    #[error("{0}")]
    Machine(String),
    /// The user asked to stop.
    #[error("interrupted")]
    Interrupted,
}

impl From<astgen_process::Error> for Error {
    fn from(error: astgen_process::Error) -> Error {
        astgen_cargo::Error::from(error).into()
    }
}

impl From<astgen_cargo::Error> for Error {
    fn from(error: astgen_cargo::Error) -> Error {
        match error {
            astgen_cargo::Error::Interrupted => Error::Interrupted,
            astgen_cargo::Error::Manifest { .. } => Error::Input(error.to_string()),
            _ => Error::Machine(error.to_string()),
        }
    }
}
