//! An arm with alternative patterns becomes two arms with the same body.
//!
//! ```text
//! match n { 0 $0| 1 => g(), _ => {} }    ->  match n { 0 => g(), 1 => g(), _ => {} }
//! ```

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit, programs::matches::shared_arms,
};

pub(super) fn entry() -> Entry {
    assist("unmerge-match-arm")
        .with_sources(shared_arms(true))
        .with_structure(ExpectedEdit::local().more("=>").check())
}
