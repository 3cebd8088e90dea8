//! Every quick fix: on its own table, and on the programs of the other refactorings, each broken with
//! one fault after another. In a fixture, it stands for whatever fixes are offered at the cursor.
//!
//! ```text
//! fn f() -> Option<u8> { $01 }    ->  fn f() -> Option<u8> { Some(1) }
//! ```

use astgen_core::{BoxGen, Case};

use crate::{entry::Entry, programs::whole_programs::as_whole_programs, quick_fixes};

const NAME: &str = "quick-fix";

pub(super) fn entry(programs: BoxGen<Case>) -> Entry {
    quick_fixes::fix(NAME)
        .fixing(quick_fixes::all_errors())
        .breaking(quick_fixes::faulty_cases)
        .with_members(quick_fixes::with_tables())
        .with_cases(as_whole_programs(NAME, programs))
}
