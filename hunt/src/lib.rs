//! A run: scheduling, workers, triage, the output folder and reports. It is handed a [`Registry`]
//! and knows no refactoring, engine or language of its own, but for the headers of a [`fixture`].
//! It never prints.

pub mod fixture;
pub mod text;
pub mod worker;

mod baseline;
mod budget;
mod change;
mod conclude;
mod crew;
mod diff;
mod error;
mod folder;
mod jobs;
mod journal;
mod judge;
mod judgement;
mod merge;
mod plan;
mod quarry;
mod registry;
mod run;
mod seen;
mod selection;
mod summary;
mod supply;
mod tally;
mod triage;
mod untested;

pub use baseline::{Baseline, Update};
pub use change::Change;
pub use diff::diff;
pub use error::{Error, closest};
pub use judge::{Judge, NamedEngine};
pub use judgement::{Judgement, Objection};
pub use merge::merge;
pub use plan::{Event, Job, Plan, Shard, Tools};
pub use registry::{EngineEntry, Registry, TestWriter};
pub use run::run;
pub use seen::Seen;
pub use selection::{Selection, dimensions};
pub use summary::{Cause, Counts, Coverage, Finding, Known, Reach, Row, Standing, Summary};
pub use supply::{Origin, SetAside, Supply, Unfit};
