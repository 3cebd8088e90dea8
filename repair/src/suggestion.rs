//! A verified repair, as it is offered to the user.

use serde::Serialize;

use crate::{edit::Edit, failing::Failing};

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
    /// Why its tests may no longer tell their cases apart.
    pub suspect: Option<String>,
    /// The edits, as a unified diff from the workspace's root. If another suggestion makes the same
    /// tests compile, this one comes on top of that.
    pub diff: String,
    #[serde(skip)]
    pub(crate) change: Change,
}

#[derive(Clone, Debug)]
pub(crate) enum Change {
    /// The position of one of the session's migrations.
    Migration(usize),
    /// With the tests as they are run, in which a doctest has its stand-in.
    Edits(Vec<Failing>, Vec<Edit>),
}
