//! A tool that only reads its input, such as a parser or a compiler, and must not crash on it. The
//! input is any text, and comes from the user.
//!
//! ```text
//! fn f( {    ->  fn f( {
//! ```

use astgen_core::{Contract, Promise};

use crate::entry::Entry;

pub(super) fn entry() -> Entry {
    let contract = Contract::same_behaviour()
        .promising(Promise::NeverCrashes, "a parser or a compiler only reads its input");
    Entry::bare("read", contract).of_whole_programs().of_any_text()
}
