//! A run, from a plan to its reports. It is handed a [`Registry`], knows no refactoring, engine or
//! language of its own, and never prints.
//!
//! Data goes through four stages once, in this order. `run` is the only module that calls them.
//!
//! | Stage | Takes | Gives |
//! |---|---|---|
//! | `plan` | what the user asked for | each refactoring with its cases and engines |
//! | `search` | those | a journal, and the counts and failures that it holds |
//! | `triage` | the failures | findings: grouped, reduced and confirmed |
//! | `report` | the findings and counts | the summary and the other files of the output folder |
//!
//! The last three use these services: `worker` keeps engines in child processes, `judge` gives a
//! case its verdict, and `store` reads and writes the files that outlast a run.

pub mod fixture;
pub mod text;
pub mod worker;

mod error;
mod judge;
mod plan;
mod registry;
mod report;
mod run;
mod search;
mod store;
mod triage;

pub use error::{Error, closest};
pub use judge::{Judge, Judgement, Objection, VersionDiff};
pub use plan::{
    CaseOrigin, CaseSelection, CaseSource, Plan, ProgressEvent, RunTools, Shard, SkipReason,
    SkippedFile, dimensions,
};
pub use registry::{EngineEntry, NamedEngine, Registry, TestWriter};
pub use run::{RunOptions, merge, run};
pub use store::{
    Baseline, BaselineStatus, BaselineUpdate, BudgetReach, CaseCounts, CaseHistory, Cause,
    Coverage, Finding, KnownFinding, LintReach, RefactoringStats, Summary, plan_of_run,
};
pub use triage::{ExaminedCase, as_one_file, diff, examine_cases};
