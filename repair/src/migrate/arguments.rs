//! Parameters that were added or removed. An argument goes to the parameter that has the
//! name of its old one, or else its type.
//!
//! ```text
//! fn pad(text, width) is now fn pad(width, text, fill)    pad("a", 3)    ->  pad(3, "a", ' ')
//! ```

use itertools::Itertools;
use syn::Expr;

use super::{
    call::{Call, origins},
    compile_error::CompileError,
    fix::Fix,
    invent::{self, MAX_VALUES},
};
use crate::{api::ApiItem, edit::appending};

/// For a call that has the old number of arguments.
pub(super) fn fixes(error: &CompileError<'_>) -> Vec<Fix> {
    let Some(call) =
        error.around.expressions.iter().rev().find_map(Call::of).filter(|_| error.code == "E0061")
    else {
        return Vec::new();
    };
    let (sources, mut fixes) = (error.sources, Vec::new());
    let Some(brackets) = sources.place(call.brackets.span.join()) else { return fixes };
    for (old, new) in call.callees(error.changes) {
        let (skipped, origins) = (call.skipped(new), origins(old, new));
        if skipped + old.parameters.len() != call.arguments.len()
            || origins.len() == old.parameters.len()
        {
            continue;
        }
        let is_invented = origins.contains(&None);
        let dropped =
            (0..old.parameters.len()).filter(|it| !origins.contains(&Some(*it))).collect_vec();
        let setters = dropped
            .iter()
            .map(|&at| setter(error, new, &old.parameters[at].0, call.arguments[skipped + at]));
        let setters = setters.collect::<Option<String>>();
        let is_lost = setters.is_none()
            && dropped.iter().any(|&at| {
                !matches!(
                    call.arguments[skipped + at],
                    Expr::Lit(_) | Expr::Path(_) | Expr::Reference(_)
                )
            });
        for choice in 0..if is_invented { MAX_VALUES } else { 1 } {
            let argument = |(origin, (_, ty)): (&Option<usize>, &(String, String))| match origin {
                Some(at) => error.text(call.arguments[skipped + at]).map(str::to_owned),
                None => invent::values(error.changes, ty, Some((old, new)))
                    .into_iter()
                    .take(choice + 1)
                    .next_back(),
            };
            let receiver =
                call.arguments[..skipped].iter().map(|it| error.text(it).map(str::to_owned));
            let Some(texts) = receiver
                .chain(origins.iter().zip(&new.parameters).map(argument))
                .collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            let is_extended = origins
                .iter()
                .take(old.parameters.len())
                .copied()
                .eq((0..old.parameters.len()).map(Some));
            let (place, text) = match is_extended {
                true => appending(sources, brackets, &texts[call.arguments.len()..].join(", ")),
                false => (brackets, format!("({})", texts.join(", "))),
            };
            let fix =
                Fix::replacing("arguments", place, text + setters.as_deref().unwrap_or_default());
            fixes.push(
                fix.guessed_if(is_invented || setters.is_none()).weak_if(is_invented || is_lost),
            );
        }
    }
    fixes
}

/// The call by which the result of `function` now gets the `argument` of its old `parameter`.
fn setter(
    error: &CompileError<'_>,
    function: &ApiItem,
    parameter: &str,
    argument: &Expr,
) -> Option<String> {
    let mut methods =
        error.changes.now.members(function.owner.as_deref().filter(|_| !function.has_receiver)?);
    let sets_it = |it: &&ApiItem| {
        it.name.strip_prefix("with_").unwrap_or(&it.name) == parameter
            && it.has_receiver
            && it.parameters.len() == 1
    };
    Some(format!(".{}({})", methods.find(sets_it)?.name, error.text(argument)?))
}
