//! Whatever the engine offers in programs of several modules and files, whose names collide.
//!
//! ```text
//! use home::spare; use home::thing;    ->  use home::{spare, thing}, and every other offer
//! ```

use astgen_rust::nested;

use crate::entry::Entry;

pub(super) fn entry() -> Entry {
    Entry::exploring("sweep-items").with_programs(nested::item_structures())
}
