//! The first stage: decides what a run is to test.
//!
//! In: a [`Plan`], which is what the user asked for, and the [`RunTools`].
//! Out: a [`PlannedRefactoring`] for each refactoring, with its cases and its engines.

mod deadlines;
mod refactoring;
#[cfg(test)]
pub(crate) mod samples;
mod selection;
mod shard;
mod source;
mod tools;

use astgen_core::Promise;
use serde::{Deserialize, Serialize};

pub(crate) use deadlines::StageDeadlines;
pub(crate) use refactoring::{CaseRef, PlannedRefactoring, engine_names};
pub use selection::{CaseSelection, dimensions};
pub use shard::Shard;
pub use source::{CaseOrigin, CaseSource, SkipReason, SkippedFile};
pub use tools::{ProgressEvent, RunTools};

/// Which cases are judged, and how. Runs can be resumed or merged only if they agree on this.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    /// The refactorings. Empty for all that have cases.
    pub refactorings: Vec<String>,
    /// The engines. Empty for each refactoring's own.
    pub engines: Vec<String>,
    /// The oracles. Empty for all.
    pub oracles: Vec<String>,
    /// A promise to hold the refactorings to, in place of their own.
    pub promise: Option<Promise>,
    /// The cases.
    pub selection: CaseSelection,
    /// The most cases of each refactoring, over all shards.
    pub limit: Option<u64>,
    /// Whether the two engines are an older and a newer version. Only what has changed between
    /// them is then reported.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub compare: bool,
    /// Where the cases come from, if not from the catalog. The tools then need a [`CaseSource`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<CaseOrigin>,
}

impl Plan {
    /// Whether the cases are places in real code, whose choices say nothing of a failure's cause.
    pub(crate) fn is_on_code(&self) -> bool {
        matches!(self.origin, Some(CaseOrigin::Code(_)))
    }
}
