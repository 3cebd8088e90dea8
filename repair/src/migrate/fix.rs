//! The fixes of one error. Each kind has a file, and a line in [`FIXERS`].

use itertools::Itertools;

use super::{
    arguments, compile_error::CompileError, conversions, fields, imports, names, results,
    suggestions,
};
use crate::{edit::Edit, source::Place};

#[derive(Clone)]
pub(super) struct Fix {
    pub(super) strategy: &'static str,
    pub(super) edits: Vec<Edit>,
    pub(super) is_weak: bool,
    /// Whether the code under test is given something that was guessed.
    pub(super) is_input_guessed: bool,
}

impl Fix {
    pub(super) fn new(strategy: &'static str, edits: Vec<Edit>) -> Fix {
        Fix { strategy, edits, is_weak: false, is_input_guessed: false }
    }

    pub(super) fn replacing(strategy: &'static str, place: Place, text: impl Into<String>) -> Fix {
        Fix::new(strategy, vec![Edit::new(place, text)])
    }

    pub(super) fn weak_if(self, is_weak: bool) -> Fix {
        Fix { is_weak, ..self }
    }

    pub(super) fn guessed_if(self, is_guessed: bool) -> Fix {
        Fix { is_weak: is_guessed, is_input_guessed: is_guessed, ..self }
    }
}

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
    let is_test_code =
        |edit: &Edit| error.test_code.holds(edit.place) || edit.text.starts_with("#[cfg(test)]");
    let all = FIXERS
        .iter()
        .flat_map(|it| it(error))
        .filter(|it| changes_something(it) && it.edits.iter().all(is_test_code));
    all.unique_by(|it| it.edits.clone()).sorted_by_key(|it| it.is_weak).collect()
}
