//! The files that outlast a run, and their formats.
//!
//! In and out: the journal, which holds all that a search found; `summary.json`; a baseline; and
//! the output folder around them. What a release has written here, every later one must read.

mod baseline;
mod counts;
mod finding;
mod folder;
mod header;
mod history;
mod journal;
mod record;
mod summary;

pub(crate) use baseline::StoredReproducer;
pub use baseline::{Baseline, BaselineUpdate};
pub use counts::{CaseCounts, Coverage, RefactoringStats};
pub use finding::{BaselineStatus, Cause, Finding, KnownFinding};
pub(crate) use folder::OutputFolder;
pub(crate) use header::RunHeader;
pub use history::CaseHistory;
pub(crate) use history::{NumberRanges, outdated_history_warning};
pub use journal::plan_of_run;
pub(crate) use journal::{JournalEnd, JournalLine, JournalReader, JournalWriter};
pub(crate) use record::{BatchRecord, FailedCase};
pub use summary::{BudgetReach, LintReach, Summary};

/// The format of the output folder, of everything in it, and of a baseline.
pub(crate) const FORMAT: u32 = 1;
