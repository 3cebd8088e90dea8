//! A run: scheduling, workers, triage, the output folder and reports. It is handed a [`Registry`]
//! and knows no refactoring, engine, oracle or language of its own. It never prints.

pub mod fixture;
pub mod worker;

mod diff;
mod error;
mod folder;
mod judge;
mod registry;
mod run;
mod selection;
mod summary;
mod triage;

pub use diff::diff;
pub use error::Error;
pub use judge::{Judge, Judgement, NamedEngine, Objection};
pub use registry::{EngineEntry, Registry};
pub use run::{Event, Plan, Tools, run};
pub use selection::{Selection, dimensions};
pub use summary::{Counts, Coverage, Finding, Row, Summary};
