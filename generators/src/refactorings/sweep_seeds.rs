//! Whatever the engine offers, at every position of the seed programs: the engine's own tests, and
//! examples from documentation. Each offer is judged under its own contract.
//!
//! ```text
//! fn f(a: u8, b: u8) {}    ->  fn f(b: u8, a: u8) {}, and every other offer
//! ```

use crate::entry::Entry;

/// It has no cases of its own, so a run gives it those of the seeds.
pub(super) fn entry() -> Entry {
    Entry::exploring("sweep-seeds")
}
