use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::plan::{Plan, Shard};

/// The first line of a journal: what was run, and with which versions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RunHeader {
    pub(crate) format: u32,
    pub(crate) plan: Plan,
    pub(crate) shard: Shard,
    pub(crate) versions: BTreeMap<String, String>,
    /// A hash of each engine that is another program. Shards may each have built their own, so only
    /// a resumed run is compared with it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) builds: BTreeMap<String, String>,
    /// Each refactoring with the size of its space. Indices mean nothing under another catalog.
    pub(crate) catalog: Vec<(String, u128)>,
}

impl RunHeader {
    /// This header with the catalog of `other` and no version of astgen, so that `mismatch` ignores
    /// both.
    pub(crate) fn carried_over_to(&self, other: &RunHeader) -> RunHeader {
        let mut header = RunHeader { catalog: other.catalog.clone(), ..self.clone() };
        header.versions.remove("astgen");
        header
    }

    /// The first engine whose executable or script differs in `other`.
    pub(crate) fn rebuilt_engine(&self, other: &RunHeader) -> Option<String> {
        let rebuilt = self.builds.iter().find(|(engine, it)| other.builds.get(*engine) != Some(it));
        rebuilt.map(|(engine, _)| engine.clone())
    }

    /// What keeps the results of `other` from being added to these, apart from the shard.
    pub(crate) fn mismatch(&self, other: &RunHeader) -> Option<String> {
        let (ours, theirs) = (&self.plan, &other.plan);
        let differences = [
            ("refactorings", ours.refactorings != theirs.refactorings),
            ("--engine", ours.engines != theirs.engines),
            ("--oracles", ours.oracles != theirs.oracles),
            ("--contract", ours.promise != theirs.promise),
            ("--limit", ours.limit != theirs.limit),
            ("--scope, --seed, --where or --case", ours.selection != theirs.selection),
            ("--on, --generator or --around", ours.origin != theirs.origin),
            ("--tables-only", ours.explores != theirs.explores),
            ("--seeds", ours.seeds.is_some() != theirs.seeds.is_some()),
            ("--lint", ours.rule != theirs.rule),
            ("catalog", self.catalog != other.catalog),
        ];
        let version =
            self.versions.iter().find(|(part, version)| other.versions.get(*part) != Some(version));
        let flag =
            differences.into_iter().find(|(_, differs)| *differs).map(|(what, _)| what.to_owned());
        flag.or(version.map(|(part, _)| format!("version of {part}")))
    }
}
