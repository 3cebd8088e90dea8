//! Whether an edit deleted code. That is a defect even under a weak contract, so most of the
//! reasons for one hold only if no code was deleted.
//!
//! ```text
//! $0let both = say("a") && say("b");    ->  if let both = say("a") {}
//! ```

use std::ops::Range;

use astgen_core::{Failure, Program, Trial};
use astgen_rust::syntax::{Kind, lex};
use itertools::Itertools;
use syn::{Expr, Lit};

use super::Controls;
use crate::syntax_index::{SyntaxIndex, range, words};

/// Names that may disappear: wrappers that an assist may take off a value, and placeholders.
const NO_CODE: &[&str] = &["Some", "None", "Ok", "Err", "todo", "unimplemented"];

/// Accepts any failure, as long as no code was deleted.
pub(crate) fn deletes_nothing(trial: &Trial<'_>, _: &Failure) -> Controls {
    keeps_code(trial).then(Vec::new)
}

/// Whether the result still has all of the input's code, wherever it now stands.
pub(crate) fn keeps_code(trial: &Trial<'_>) -> bool {
    keeps_code_outside(trial, |_| false)
}

/// Like [`keeps_code`], but the parts of the target's file for which `may_go` holds do not count.
pub(crate) fn keeps_code_outside(
    trial: &Trial<'_>,
    may_go: impl Fn(&Range<usize>) -> bool,
) -> bool {
    let (before, Some(after)) = (&trial.case.program, trial.after()) else { return true };
    let parses = changed(after, before).all(|(_, text)| syn::parse_file(text).is_ok());
    let parts = |text| if parses { leaves(text) } else { literals(text) };
    let left = changed(after, before).flat_map(|(_, text)| parts(text)).map(|it| it.0).counts();
    let required = changed(before, after).flat_map(|(path, text)| {
        let is_target = path == trial.case.request.target.file;
        parts(text).into_iter().map(move |it| (it, is_target))
    });
    let required = required.filter(|((_, place), is_target)| !(*is_target && may_go(place)));
    required.map(|((leaf, _), _)| leaf).counts().iter().all(|(leaf, count)| {
        NO_CODE.contains(&leaf.as_str()) || left.get(leaf).is_some_and(|left| left >= count)
    })
}

/// The files of `program` that `other` does not have as they are.
fn changed<'p>(
    program: &'p Program,
    other: &'p Program,
) -> impl Iterator<Item = (&'p str, &'p str)> {
    program.files().filter(|(path, text)| other.file(path) != Some(text))
}

/// The names, literals, calls of methods and jumps in a file's expressions, with their places.
fn leaves(text: &str) -> Vec<(String, Range<usize>)> {
    let nodes = SyntaxIndex::of_file(text);
    let leaf = |expression: &Expr| {
        Some(match expression {
            Expr::Path(it) => it.path.segments.last()?.ident.to_string(),
            Expr::Lit(it) => value(&it.lit),
            Expr::Field(it) => words(&it.member).concat(),
            // The name is left out, because some assists replace one method by another.
            Expr::MethodCall(_) => ".()".to_owned(),
            Expr::Assign(_) => "=".to_owned(),
            Expr::Break(_) | Expr::Continue(_) | Expr::Return(_) => words(expression).remove(0),
            _ => return None,
        })
    };
    let calls = nodes
        .macros
        .iter()
        .filter_map(|call| Some((call.path.segments.last()?.ident.to_string(), range(&call.path))));
    nodes.expressions.iter().filter_map(|it| Some((leaf(it)?, range(it)))).chain(calls).collect()
}

/// The literals of a file, which can be found even if it does not parse. Doc comments are lexed as
/// strings, and are left out.
fn literals(text: &str) -> Vec<(String, Range<usize>)> {
    let tokens = lex(text).unwrap_or_default().into_iter();
    let literals =
        tokens.filter(|it| it.kind == Kind::Literal && text.get(it.range()) == Some(&it.text));
    literals.filter_map(|it| Some((value(&syn::parse_str(&it.text).ok()?), it.range()))).collect()
}

/// A literal's value as text. `'a'` and `"a"` give the same, as assists turn one into the other.
fn value(literal: &Lit) -> String {
    match literal {
        Lit::Char(it) => format!("{:?}", it.value().to_string()),
        Lit::Str(it) => format!("{:?}", it.value()),
        _ => words(literal).concat(),
    }
}
