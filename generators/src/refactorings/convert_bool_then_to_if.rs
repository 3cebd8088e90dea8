//! A call of `bool::then` becomes an `if` that gives `Some` or `None`.
//!
//! ```text
//! f(a.$0then(|| n));    ->  f(if a { Some(n) } else { None });
//! ```

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit, inverses::at_word,
    programs::conditionals::optional_values,
};

pub(super) fn entry() -> Entry {
    assist("convert-bool-then-to-if")
        .with_sources(optional_values(true))
        .with_structure(ExpectedEdit::local().more("if").check())
        .with_inverse(at_word("convert-if-to-bool-then", &["if"]))
}
