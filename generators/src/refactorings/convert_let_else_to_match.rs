//! A `let` with an `else` becomes a `let` of a `match`.
//!
//! ```text
//! let Some(x) = o $0else { return };    ->  let x = match o { Some(x) => x, _ => return, };
//! ```

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit, inverses::at_word,
    programs::matches::diverging_bindings,
};

pub(super) fn entry() -> Entry {
    assist("convert-let-else-to-match")
        .with_sources(diverging_bindings(false))
        .with_structure(ExpectedEdit::local().more("match").check())
        .with_inverse(at_word("convert-match-to-let-else", &["let"]))
}
