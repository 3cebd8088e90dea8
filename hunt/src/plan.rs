//! What a run is given.

use std::{
    fmt,
    path::{Path, PathBuf},
    str::FromStr,
    time::{Duration, Instant},
};

use astgen_core::{Compiler, Promise};
use serde::{Deserialize, Serialize};

use crate::{
    Baseline, Error, Judge, Origin, Registry, Selection, Supply, budget::Cutoffs, journal::Reader,
    worker::Launch,
};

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
    pub selection: Selection,
    /// The most cases of each refactoring, over all shards.
    pub limit: Option<u64>,
    /// Whether the two engines are an older and a newer version. Only what has changed between
    /// them is then reported.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub compare: bool,
    /// Where the cases come from, if not from the catalog. The tools then need a [`Supply`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
}

impl Plan {
    /// The plan of the run in the output folder `folder`, whose journal has to be sound.
    pub fn of_run(folder: &Path) -> Result<Plan, Error> {
        let mut journal = Reader::of_run(folder)?;
        journal.replay(|_| Ok(())).map(|_| journal.header.plan)
    }

    /// Whether the cases are places in real code, whose choices say nothing of a failure's cause.
    pub(crate) fn is_on_code(&self) -> bool {
        matches!(self.origin, Some(Origin::Code(_)))
    }
}

/// How one invocation goes about a [`Plan`].
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Job {
    /// The part of the cases to take.
    pub shard: Shard,
    /// The most time, triage included. The refactorings share it evenly.
    pub budget: Option<Duration>,
    /// When the budget began, if that was before the run.
    pub start: Option<Instant>,
    /// How many batches are judged at once.
    pub jobs: usize,
    /// The output folder.
    pub out: PathBuf,
    /// Whether to go on with the run that the folder holds.
    pub resume: bool,
    /// The defects that are known already.
    pub baseline: Option<Baseline>,
}

impl Job {
    /// When whatever prepares the run, such as a crate's first test run, has to be cut off.
    pub fn first_cutoff(&self) -> Option<Instant> {
        Cutoffs::new(self.start?, self.budget).search
    }

    /// Names a run of `plan` by all that decides how far it gets. `None` without a budget.
    pub(crate) fn reach_id(&self, plan: &Plan) -> Option<String> {
        let terms = serde_json::to_vec(&(plan, self.shard, self.budget?)).ok()?;
        Some(format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&terms)))
    }
}

/// Every n-th case of each refactoring, starting with case k.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub(crate) index: u64,
    pub(crate) of: u64,
}

impl Default for Shard {
    fn default() -> Self {
        Shard { index: 0, of: 1 }
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Shard, Error> {
        let shard = text.split_once('/').and_then(|(index, of)| {
            Some(Shard { index: index.parse().ok()?, of: of.parse().ok()? })
        });
        shard
            .filter(|it| it.index < it.of)
            .ok_or_else(|| Error::Usage("write it as K/N, with K from 0 to N-1".to_owned()))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

/// What a run works with.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Tools<'a> {
    /// The parts that the plan names.
    pub registry: &'a Registry,
    /// The compiler for the search.
    pub batched: &'a dyn Compiler,
    /// The compiler for what is reported.
    pub alone: &'a dyn Compiler,
    /// The compiler's version.
    pub compiler_version: &'a str,
    /// How workers are started.
    pub launch: &'a Launch,
    /// Hears how the run is going.
    pub report: &'a (dyn Fn(Event) + Sync),
    /// The cases of a plan that has an origin.
    pub supply: Option<&'a Supply>,
    /// For programs that are slow to build: a compiler that does not run them.
    pub checker: Option<&'a dyn Compiler>,
}

impl<'a> Tools<'a> {
    /// Gathers the tools. The compilers are the batched one, then the one that builds alone.
    pub fn new(
        registry: &'a Registry,
        [batched, alone]: [&'a dyn Compiler; 2],
        compiler_version: &'a str,
        launch: &'a Launch,
        report: &'a (dyn Fn(Event) + Sync),
    ) -> Self {
        Tools {
            registry,
            batched,
            alone,
            compiler_version,
            launch,
            report,
            supply: None,
            checker: None,
        }
    }

    /// Whether each build is of a whole crate, and so takes seconds and gains nothing from a batch.
    pub(crate) fn is_slow(&self) -> bool {
        self.checker.is_some()
    }

    pub(crate) fn judge(
        &self,
        plan: &Plan,
        compiler: &'a dyn Compiler,
    ) -> Result<Judge<'a>, Error> {
        Ok(Judge::new(self.registry, compiler)
            .with_oracles(&plan.oracles)?
            .with_promise(plan.promise))
    }
}

/// News from a run, for a progress display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The engines are being started.
    Starting,
    /// The search begins, over at most this many cases.
    Searching(u64),
    /// This many more cases were judged.
    Judged(u64),
    /// This many defects are being reduced.
    Reducing(usize),
    /// This many findings are being judged again, alone.
    Confirming(usize),
}
