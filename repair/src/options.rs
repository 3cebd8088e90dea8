//! What the user asks for.

use std::{
    ffi::OsString,
    path::PathBuf,
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

/// What to repair, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The `Cargo.toml` of the package or workspace.
    pub manifest: PathBuf,
    /// Only tests whose names contain this are repaired. All are run.
    pub filter: String,
    /// More arguments for `cargo test`, such as features.
    pub cargo_arguments: Vec<String>,
    /// Environment variables to set for `cargo test`. `None` removes a variable.
    pub environment: Vec<(OsString, Option<OsString>)>,
    /// Whether to suggest weak repairs too.
    pub weak: bool,
    /// Whether to suggest suspect repairs too, after which a test may no longer tell its cases apart.
    pub suspect: bool,
    /// The git revision at which the tests last compiled. `None` stands for `HEAD`, if there is one.
    pub since: Option<String>,
    /// The Z3 executable, or `None` to solve only what is simple.
    pub solver: Option<PathBuf>,
    /// How long a test program may run.
    pub timeout: Duration,
    /// How long a build may take. `None` stands for 20 times `timeout`.
    pub build_timeout: Option<Duration>,
    /// Once set, the work ends with [`Error::Interrupted`](crate::Error::Interrupted).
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
            suspect: false,
            since: None,
            solver: Some("z3".into()),
            timeout: Duration::from_secs(60),
            build_timeout: None,
            stop: Arc::default(),
        }
    }
}
