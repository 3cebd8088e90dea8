//! The fixes that clippy applies to the whole program must keep its behaviour.
//!
//! ```text
//! if flag { true } else { false }    ->  flag
//! ```

use astgen_core::{BoxGen, Case, Contract};

use crate::{entry::Entry, programs::whole_programs::as_whole_programs};

const NAME: &str = "clippy-fix";

pub(super) fn entry(programs: BoxGen<Case>) -> Entry {
    Entry::bare(NAME, Contract::same_behaviour())
        .of_whole_programs()
        .with_cases(as_whole_programs(NAME, programs))
        .with_engines(&["clippy"])
}
