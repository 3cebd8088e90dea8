//! Inlining what another crate defines. Its body may use what only that crate may.
//!
//! ```text
//! s.$0len()    ->  s.vec.len()
//! ```

use astgen_core::{Failure, Trial};
use astgen_rust::syntax::{is_word_char, name_at, words};
use itertools::Itertools;

use super::edit::source;

/// The reason that [`inlines_foreign_code`] tests.
pub(crate) const FOREIGN_REASON: &str = "another crate's code uses what only that crate may";

/// Errors of a name that is private or unstable. An unknown name is a defect: the engine could have
/// written its path, or what a parameter stands for.
const ACCESS_ERRORS: &[&str] = &["E0451", "E0603", "E0616", "E0624", "E0658"];

/// The program neither defines nor imports under another name the function at the target.
pub(crate) fn inlines_foreign_code(Trial { case, .. }: &Trial<'_>, failure: &Failure) -> bool {
    let Some(name) = name_at(&case.program, &case.request.target) else { return false };
    let all =
        case.program.files().flat_map(|(_, text)| words(text)).filter(|it| !["", "r"].contains(it));
    // A macro may define a function whose name is its argument.
    let may_define = |(before, word): (&str, &str)| {
        word == name && ["fn", "as"].contains(&before) || word == "ident"
    };
    // On a type or a module, the target does not say which function is called.
    let text = source(case);
    let rest = text
        .get(case.request.target.range.start..)
        .unwrap_or_default()
        .trim_start_matches(is_word_char);
    let is_callee = rest.starts_with('(') || rest.starts_with("::<");
    failure.has_error_code(ACCESS_ERRORS) && is_callee && !all.tuple_windows().any(may_define)
}
