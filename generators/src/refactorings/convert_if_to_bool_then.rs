//! An `if` that gives `Some` or `None` becomes a call of `bool::then`.
//!
//! ```text
//! f($0if a { Some(n) } else { None });    ->  f(a.then(|| n));
//! ```

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit, inverses::at_word,
    programs::conditionals::optional_values,
};

pub(super) fn entry() -> Entry {
    assist("convert-if-to-bool-then")
        .with_sources(optional_values(false))
        .with_structure(ExpectedEdit::local().fewer("if").check())
        .with_inverse(at_word("convert-bool-then-to-if", &["then"]))
}
