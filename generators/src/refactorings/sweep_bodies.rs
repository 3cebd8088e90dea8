//! Whatever the engine offers in programs whose statements, expressions, patterns and types nest.
//!
//! ```text
//! 2 * if flag { 1 } else { n }    ->  2 * if !flag { n } else { 1 }, and every other offer
//! ```

use astgen_rust::nested;

use crate::entry::Entry;

pub(super) fn entry() -> Entry {
    Entry::exploring("sweep-bodies").with_programs(nested::bodies(3))
}
