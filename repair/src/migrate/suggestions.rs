//! What rustc itself suggests, as far as that lies in test code.

use astgen_cargo::diagnostic::{Applicability, Diagnostic};
use itertools::Itertools;

use super::{
    compile_error::{CompileError, place_of},
    fix::Fix,
    invent,
};
use crate::edit::Edit;

/// Words by which rustc says that it goes by spelling or by chance.
const GUESSES: [&str; 6] = [
    "similar",
    "you might have meant",
    "perhaps you meant",
    "same name",
    "one of the",
    "the following",
];

/// Those that a tool may apply.
pub(super) fn sure(error: &CompileError<'_>) -> Vec<Fix> {
    fixes(error, &|it| *it == Applicability::MachineApplicable)
}

pub(super) fn unsure(error: &CompileError<'_>) -> Vec<Fix> {
    fixes(error, &|it| *it != Applicability::MachineApplicable)
}

fn fixes(error: &CompileError<'_>, is_wanted: &dyn Fn(&Applicability) -> bool) -> Vec<Fix> {
    let helps = error.diagnostic.children.iter().filter(|it| {
        it.spans.iter().any(|it| it.suggestion_applicability.as_ref().is_some_and(is_wanted))
    });
    helps.flat_map(|it| of_help(error, it)).collect()
}

fn of_help(error: &CompileError<'_>, help: &Diagnostic) -> Vec<Fix> {
    let edits = help.spans.iter().map(|span| {
        let place = place_of(error.sources, span).filter(|it| error.test_code.holds(*it))?;
        let has_holes = span.suggestion_applicability == Some(Applicability::HasPlaceholders);
        let text = span.suggested_replacement.as_ref().filter(|it| {
            !has_holes || error.code == "E0061" || it.contains('_') || it.contains("REASON")
        })?;
        Some(Edit::new(place, text.replace(".expect(\"REASON\")", ".unwrap()")))
    });
    let Some(edits) = edits.collect::<Option<Vec<_>>>() else { return Vec::new() };
    // `imports` has those, and a lint is not mended by being allowed.
    let is_left_out = |it: &Edit| {
        it.text.trim_start().starts_with("use ")
            || it.text.contains("#[allow")
            || it.text.contains("todo!")
    };
    if edits.iter().any(is_left_out) || help.message.contains("type parameter") {
        return Vec::new();
    }
    // Several edits of one place are alternatives.
    let sets = if edits.iter().map(|it| it.place).all_unique() {
        vec![edits]
    } else {
        edits.into_iter().map(|it| vec![it]).collect()
    };
    let is_guess = GUESSES.iter().any(|it| help.message.contains(it))
        && !help.message.contains("path")
        || help.message.contains("extra argument");
    // What the history shows to be gone was not misspelt.
    if is_guess
        && help.message.contains("similar")
        && error
            .name_at(error.place, error.label)
            .is_some_and(|(it, _)| error.changes.old_items(it).next().is_some())
    {
        return Vec::new();
    }
    let fixes = sets.into_iter().filter_map(|mut edits| {
        let is_invented = edits.iter().any(|it| it.text.contains("/*"));
        for edit in &mut edits {
            edit.text = filled_in(error, &edit.text)?;
        }
        Some(Fix::new("rustc", edits).guessed_if(is_guess || is_invented))
    });
    fixes.collect()
}

/// `text` with a value for each placeholder such as `/* u32 */`.
fn filled_in(error: &CompileError<'_>, text: &str) -> Option<String> {
    let Some((before, rest)) = text.split_once("/* ") else { return Some(text.to_owned()) };
    let (ty, after) = rest.split_once(" */").filter(|_| error.code == "E0061")?;
    Some(format!(
        "{before}{}{}",
        invent::values(error.changes, ty, None).first()?,
        filled_in(error, after)?
    ))
}
