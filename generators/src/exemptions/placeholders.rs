//! Some assists leave a placeholder for the user to fill in. That explains a failure only if the
//! failure is at the placeholder.
//!
//! ```text
//! let $0t = (1, 2); f(t);    ->  let (_0, _1) = (1, 2); f(/*t*/);
//! ```

use std::ops::Range;

use astgen_core::{Control, Ending, Failure, Program, Trial, Verdict};
use astgen_rust::syntax::{is_word_char, words};
use itertools::Itertools;

use super::{
    Controls,
    deletion::{keeps_code, keeps_code_outside},
    edit::{apply, source},
    rustc_report::{is_about_never_or_unit, is_missing_body, shows_todo, underlines_todo},
};
use crate::syntax_index::{SyntaxIndex, range};

/// The status with which a panic ends a program.
pub(super) const PANIC: Ending = Ending::Exited(101);

/// The result has a `todo!()`, or a name in a block comment, for the user to replace.
pub(crate) fn leaves_placeholder(trial: &Trial<'_>, failure: &Failure) -> Controls {
    let (before, after) = (&trial.case.program, trial.after()?);
    let count = |program: &Program| {
        program.files().map(|(_, text)| text.matches("todo!").count()).sum::<usize>()
    };
    let has_todo = count(after) > count(before);
    match failure.verdict {
        Verdict::BehaviourChanged if has_todo => {
            let [was, is] = &**failure.runs.as_ref()?;
            // The output of a crate's tests includes the panic message. A single program's does
            // not.
            let stops_there = is.output.contains("not yet implemented")
                || is.ending == PANIC && was.bytes().starts_with(is.bytes());
            (stops_there && replaces_only_uses(trial)).then(Vec::new)
        }
        Verdict::DoesNotCompile => {
            let is_about_todo = failure.compile_error().is_some_and(|error| {
                underlines_todo(error)
                    || shows_todo(error) && is_ambiguous(failure)
                    || is_about_never_or_unit(error)
            });
            match filled(before, after) {
                // A `todo!()` has no fields or methods, so it cannot show what a value would do.
                Some(completed) if is_receiver(&completed) => Some(Vec::new()),
                Some(completed) => Some(vec![Control::Completed(completed)]),
                None => (has_todo && is_about_todo).then(Vec::new),
            }
        }
        _ => None,
    }
}

fn is_receiver(completed: &Program) -> bool {
    let mut rests = completed.files().flat_map(|(_, text)| text.split("todo!()").skip(1));
    rests.any(|it| it.starts_with(')') && it.trim_start_matches(')').starts_with('.'))
}

/// Whether the compiler could not infer a type.
pub(crate) fn is_ambiguous(failure: &Failure) -> bool {
    failure.has_error_code(&["E0282", "E0283", "E0284"])
}

/// Whether all that is gone are uses of variables, for which a placeholder now stands.
fn replaces_only_uses(trial: &Trial<'_>) -> bool {
    let variables = SyntaxIndex::of_input(trial.case).expressions;
    let uses = variables.iter().filter(|it| matches!(it, syn::Expr::Path(_) | syn::Expr::Field(_)));
    let uses = uses.map(range).collect_vec();
    let is_called = |place: &Range<usize>| source(trial.case)[place.end..].starts_with('(');
    keeps_code_outside(trial, |place| uses.contains(place) && !is_called(place))
}

/// `after` with a `todo!()` for each comment that holds one of the program's names and that
/// `before` does not have. `None` if there is no such comment.
fn filled(before: &Program, after: &Program) -> Option<Program> {
    let mut completed = after.clone();
    for (path, text) in after.files() {
        let old = before.file(path).unwrap_or_default();
        let gaps = text.match_indices("/*").filter_map(|(start, _)| {
            let name = text[start + 2..].split_once("*/")?.0;
            let place = start..start + name.len() + 4;
            let is_name = name.chars().all(is_word_char) && words(old).contains(name);
            (is_name && !old.contains(&text[place.clone()])).then(|| (place, "todo!()".to_owned()))
        });
        completed.set_file(path, apply(text, gaps.collect())?);
    }
    (completed != *after).then_some(completed)
}

/// The compile error is about what a generated stub leaves out: an item, or its value or type.
pub(crate) fn leaves_stub(trial: &Trial<'_>, failure: &Failure) -> Controls {
    let asks = failure.has_error_code(&["E0046", "E0121"])
        || failure.compile_error().is_some_and(is_missing_body);
    (asks && keeps_code(trial)).then(Vec::new)
}
