//! An `if let` becomes a `match`.
//!
//! ```text
//! $0if let Some(x) = o { f(x) } else { g() }    ->  match o { Some(x) => f(x), None => g(), }
//! ```

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit, inverses::at_word,
    programs::matches::two_way_branches, sites::Site,
};

pub(super) fn entry() -> Entry {
    assist("replace-if-let-with-match")
        .with_sites(&[Site::Token("if")])
        .lending_sites_to("replace-if-let")
        .with_sources(two_way_branches(false))
        .with_structure(ExpectedEdit::local().more("match").check())
        .with_inverse(at_word("replace-match-with-if-let", &["match"]))
}
