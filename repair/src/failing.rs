//! The tests that fail, as they are reported.

use serde::Serialize;

/// The root file of a test program, and the name of a test in it.
pub(crate) type TestKey = (String, String);

/// A test that fails.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Failing {
    /// The root file of its test program, from the workspace's root.
    pub target: String,
    /// Its name, as `cargo test` prints it.
    pub name: String,
    /// What it printed when it failed.
    pub failure: String,
}

impl Failing {
    pub(crate) fn key(&self) -> TestKey {
        (self.target.clone(), self.name.clone())
    }
}

/// A test that was not repaired.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Declined {
    /// The test.
    #[serde(flatten)]
    pub test: Failing,
    /// Why it was not repaired.
    pub reason: String,
}
