//! A `for` loop becomes a call of `for_each`.
//!
//! ```text
//! $0for x in v { f(x); }    ->  v.into_iter().for_each(|x| { f(x); });
//! ```

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit, inverses::at_word,
    programs::loops::for_loops, sites::Site,
};

pub(super) fn entry() -> Entry {
    assist("convert-for-loop-with-for-each")
        .with_sites(&[Site::Token("for")])
        .with_sources(for_loops())
        .with_structure(ExpectedEdit::local().fewer("for").more("for_each").check())
        .with_inverse(at_word("convert-iter-for-each-to-for", &["for_each"]))
}
