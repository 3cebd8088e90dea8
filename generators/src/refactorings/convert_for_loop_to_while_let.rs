//! A `for` loop becomes a `while let` on an iterator.
//!
//! ```text
//! $0for x in v { f(x); }
//! ->  let mut iter = v.into_iter(); while let Some(x) = iter.next() { f(x); }
//! ```

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit, programs::loops::for_loops,
    sites::Site,
};

pub(super) fn entry() -> Entry {
    assist("convert-for-loop-to-while-let")
        .with_sites(&[Site::Token("for")])
        .lending_sites_to("convert-for-loop")
        .with_sources(for_loops())
        .with_structure(ExpectedEdit::local().fewer("for").more("while").check())
}
