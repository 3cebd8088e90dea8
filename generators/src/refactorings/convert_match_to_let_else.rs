//! A `let` of a `match`, one of whose arms leaves, becomes a `let` with an `else`.
//!
//! ```text
//! $0let x = match o { Some(x) => x, None => return };    ->  let Some(x) = o else { return };
//! ```

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit, inverses::at_word,
    programs::matches::diverging_bindings,
};

pub(super) fn entry() -> Entry {
    assist("convert-match-to-let-else")
        .with_sources(diverging_bindings(true))
        .with_structure(ExpectedEdit::local().fewer("match").more("else").check())
        .with_inverse(at_word("convert-let-else-to-match", &["else"]))
}
