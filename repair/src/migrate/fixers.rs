//! The fixes of one error. Each kind has a file, and a line in [`FIXERS`].

use itertools::Itertools;

use super::{
    arguments, compile_error::CompileError, conversions, fields, fix::Fix, imports, names, results,
    suggestions,
};
use crate::edit::Edit;

/// From the one that knows most of the cause.
const FIXERS: [fn(&CompileError<'_>) -> Vec<Fix>; 8] = [
    imports::fixes,
    names::fixes,
    arguments::fixes,
    results::fixes,
    fields::fixes,
    suggestions::sure,
    conversions::fixes,
    suggestions::unsure,
];

/// From the best.
pub(super) fn fixes(error: &CompileError<'_>) -> Vec<Fix> {
    let changes_something =
        |fix: &Fix| fix.edits.iter().any(|it| error.sources.text(it.place) != it.text);
    let is_test_code = |edit: &Edit| {
        error.test_code.holds(error.sources.trimmed(edit.place))
            || edit.text.starts_with("#[cfg(test)]")
    };
    let all = FIXERS
        .iter()
        .flat_map(|it| it(error))
        .filter(|it| changes_something(it) && it.edits.iter().all(is_test_code));
    // A test that asks for `Send` or `Sync` may be there for just that.
    let is_about_threads = error.message().ends_with("between threads safely");
    let all = all.map(|it| Fix { is_weak: it.is_weak || is_about_threads, ..it });
    all.unique_by(|it| it.edits.clone()).sorted_by_key(|it| it.is_weak).collect()
}
