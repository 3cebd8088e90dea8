//! A rewrite of the whole program, for instance by a formatter, must keep its behaviour.
//!
//! ```text
//! fn f(){g( 1 )}    ->  fn f() { g(1) }
//! ```

use astgen_core::{BoxGen, Case, Contract};

use crate::{
    entry::Entry,
    exemptions::values::{POSITION_REASON, prints_position},
    programs::whole_programs::as_whole_programs,
};

const NAME: &str = "rewrite";

pub(super) fn entry(programs: BoxGen<Case>) -> Entry {
    Entry::bare(NAME, Contract::same_behaviour())
        .except_if_explained("position", POSITION_REASON, prints_position)
        .of_whole_programs()
        .with_cases(as_whole_programs(NAME, programs))
}
