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
mod varied;

use std::path::PathBuf;

use astgen_core::{Promise, Refactoring};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::{error::Error, registry::Registry};
pub(crate) use deadlines::StageDeadlines;
pub(crate) use refactoring::{CaseKind, CaseRef, PlannedRefactoring, engine_names};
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
    /// Where the user said that seed programs are; empty for where the machine has them. If it is
    /// set, a plan for all refactorings includes those that have no cases of their own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seeds: Option<Vec<PathBuf>>,
    /// Whether to go beyond the tables: their cases are also varied, and a plan for all refactorings
    /// includes the sweeps that [explore](Refactoring::explores).
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub explores: bool,
    /// The one rule, such as a lint, that each case of a whole program asks for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// If the linter's own examples are tested, how many rounds go into completing them. The tools
    /// then need those examples.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub example_rounds: Option<usize>,
}

impl Plan {
    /// The refactorings that it may test and that have no cases of their own. The tools then need
    /// a source of seeds.
    pub fn seeded_refactorings<'a>(
        &self,
        registry: &'a Registry,
    ) -> Result<Vec<&'a dyn Refactoring>, Error> {
        let mut named = self.candidates(registry)?;
        named.retain(|it| self.origin.is_none() && it.cases().is_none());
        Ok(named)
    }

    /// The refactorings that it names, or else all that it may have cases for.
    pub(crate) fn candidates<'a>(
        &self,
        registry: &'a Registry,
    ) -> Result<Vec<&'a dyn Refactoring>, Error> {
        if !self.refactorings.is_empty() {
            let named: Vec<_> =
                self.refactorings.iter().map(|name| registry.refactoring(name)).try_collect()?;
            // Members come for the sake of their tables, which other cases would replace.
            let members =
                named.iter().flat_map(|it| it.members()).filter(|_| self.origin.is_none());
            let members = members.map(|name| registry.refactoring(name));
            return named.iter().copied().map(Ok).chain(members).collect();
        }
        let has_cases = |it: &&dyn Refactoring| {
            (it.cases().is_some() || self.seeds.is_some()) && (self.explores || !it.explores())
        };
        Ok(registry.refactorings().filter(has_cases).filter(|it| !it.is_whole_program()).collect())
    }

    /// Whether the cases are places in real code, whose choices say nothing of a failure's cause.
    pub(crate) fn is_on_code(&self) -> bool {
        matches!(self.origin, Some(CaseOrigin::Code(_)))
    }
}
