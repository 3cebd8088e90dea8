//! Neighbouring arms with the same body become one arm.
//!
//! ```text
//! match n { $00 => g(), 1 => g(), _ => {} }    ->  match n { 0 | 1 => g(), _ => {} }
//! ```

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit, inverses::at_word,
    programs::matches::shared_arms,
};

pub(super) fn entry() -> Entry {
    assist("merge-match-arms")
        .with_sources(shared_arms(false))
        .with_structure(ExpectedEdit::local().fewer("=>").merging().check())
        .with_inverse(at_word("unmerge-match-arm", &["|"]))
}
