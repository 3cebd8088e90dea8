//! A program that prints the very name or shape that it was asked to change. That explains a
//! failure only if nothing else in the whole output differs.
//!
//! ```text
//! Range { start: 10, end: 90 }    ->  Range(10, 90)
//! ```

use astgen_core::{Case, Difference, Failure, Program, Trial};
use astgen_rust::syntax::{Kind, Token, is_word_char, lex, name_at, unraw, words};
use itertools::Itertools;

/// The reason that [`prints_with_debug`] tests.
pub(crate) const DEBUG_REASON: &str = "the program prints the shape that was changed";

/// The outputs differ only in the names of fields, and in the brackets around the target's fields.
pub(crate) fn prints_with_debug(Trial { case, .. }: &Trial<'_>, failure: &Failure) -> bool {
    let is_shape_of = |name: &str| {
        differs_only_in(case, name, failure, |output| {
            let words = output.split(|c: char| c.is_whitespace() || "{}(),".contains(c));
            words.filter(|it| !it.is_empty() && *it != name && !it.ends_with(':')).join(" ")
        })
    };
    case.program.files().any(|(_, text)| text.contains("Debug"))
        && (name_at(&case.program, &case.request.target).is_some_and(is_shape_of)
            || type_at(case).is_some_and(|it| is_shape_of(&it)))
}

/// The name of the struct or the enum whose declaration has the cursor, wherever in it that is.
fn type_at(case: &Case) -> Option<String> {
    let target = &case.request.target;
    let tokens = lex(case.program.file(&target.file)?)?;
    let declared = tokens.windows(2).filter(|it| ["struct", "enum"].contains(&&*it[0].text));
    let distance = |keyword: &Token| {
        let start = keyword.range().start;
        let between =
            tokens.iter().filter(|it| (target.range.start..start).contains(&it.range().start));
        // A later keyword counts only if no declaration ends on the way to it.
        let is_apart = { between }.any(|it| [";", "}"].contains(&&*it.text));
        (is_apart, start < target.range.start, start.abs_diff(target.range.start))
    };
    declared.min_by_key(|it| distance(&it[0])).map(|it| unraw(&it[1].text).to_owned())
}

/// The outputs differ only in `names`, the old and the new one, and no string literal was changed.
pub(crate) fn prints_name(trial: &Trial<'_>, failure: &Failure, names: [&str; 2]) -> bool {
    let Some(name) = name_at(&trial.case.program, &trial.case.request.target) else { return false };
    trial.after().is_some_and(|after| texts(after) == texts(&trial.case.program))
        && differs_only_in(trial.case, name, failure, |output| {
            // Padding follows the length of the name.
            mask_names(output, &names).split(' ').join("")
        })
}

/// Whether the outputs have the same `normal` form, or a test now fails that may expect the
/// target's `name`, which is in a string literal.
fn differs_only_in(
    case: &Case,
    name: &str,
    failure: &Failure,
    normal: impl Fn(&str) -> String,
) -> bool {
    let Some([was, is]) = failure.runs.as_deref() else { return false };
    if failure.difference().is_some_and(Difference::is_failing_test) {
        return strings(&case.program).any(|it| words(&it).contains(name));
    }
    let shows = |name| words(&is.output).contains(name);
    is.is_failing_suite
        && shows(name)
        && case.request.new_name.as_deref().map(unraw).is_none_or(shows)
        || was.ending == is.ending
            && was.output.contains(name)
            && normal(&was.output) == normal(&is.output)
}

/// The string literals, less what stands in braces, which may name a variable.
fn texts(program: &Program) -> Vec<String> {
    strings(program).map(|it| it.split(['{', '}']).step_by(2).join("{}")).sorted().collect()
}

fn strings(program: &Program) -> impl Iterator<Item = String> {
    let tokens = program.files().flat_map(|(_, text)| {
        // Doc comments are lexed as strings too.
        let written = lex(text).unwrap_or_default().into_iter();
        written.filter(move |it| it.kind == Kind::Literal && text.get(it.range()) == Some(&it.text))
    });
    tokens.map(|it| it.text).filter(|it| it.ends_with(['"', '#']))
}

/// `text` with each of `words` replaced by the same stand-in, so that a rename makes no difference.
pub(crate) fn mask_names(text: &str, words: &[&str]) -> String {
    let runs = text.chars().chunk_by(|&c| is_word_char(c));
    let runs = runs.into_iter().map(|(_, run)| run.collect::<String>());
    runs.map(|run| if words.contains(&run.as_str()) { "renamed".to_owned() } else { run }).collect()
}
