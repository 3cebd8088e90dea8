//! A `match` of two arms becomes an `if let`.
//!
//! ```text
//! $0match o { Some(x) => f(x), None => g() }    ->  if let Some(x) = o { f(x) } else { g() }
//! ```

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit, inverses::at_word,
    programs::matches::two_way_branches, sites::Site,
};

pub(super) fn entry() -> Entry {
    assist("replace-match-with-if-let")
        .with_sites(&[Site::Token("match")])
        .lending_sites_to("replace-match")
        .with_sources(two_way_branches(true))
        .with_structure(ExpectedEdit::local().fewer("match").check())
        .with_inverse(at_word("replace-if-let-with-match", &["if"]))
}
