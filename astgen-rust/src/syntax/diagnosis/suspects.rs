//! The causes that a failure may have, each with the probe that would cure it.

use astgen_core::{CompileError, Probe, Reduction, Suspect, Target};
use syn::{Item, Type};

use super::{
    brackets,
    macros::{about_macro, in_macro_call, stale_macro_body},
    names::{about_name, longhand, taken_name, unshadowed},
    wording,
};
use crate::syntax::{
    edit::Edit,
    index::IndexedTree,
    plain_names::renamings,
    reduce::{could_reach_outside, expanded_macros, resolved_aliases, without_labels},
    tree::{Syntax, holds},
};

/// What is wrong with the result says more than what the input needs, so that comes first.
pub(super) fn of(
    index: &IndexedTree<'_>,
    target: &Target,
    edit: Option<&Edit<'_>>,
    error: Option<(&CompileError, &Target)>,
) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    if let Some(edit) = edit {
        suspects.extend(error.and_then(|(error, place)| printed_type(edit, error, place)));
        suspects.extend(error.and_then(|(_, place)| stale_macro_body(edit, place)));
        let is_malformed =
            error.is_some_and(|(it, _)| it.code.as_deref().is_none_or(|it| it == "E0178"));
        suspects.extend(brackets::suspects(edit, is_malformed || edit.after.nodes.is_empty()));
        suspects.extend(error.and_then(|(_, place)| not_constant(edit, place)));
        suspects.extend(error.and_then(|(error, place)| taken_name(index, edit, error, place)));
        suspects.extend(error.and_then(|(_, place)| in_macro_call(edit, target, place)));
    }
    let on_input = |cause: &'static str, changes: Vec<Reduction>| {
        changes.into_iter().map(move |it| Suspect::new(cause, Some(Probe::Input(it))))
    };
    suspects
        .extend(expanded_macros(index).into_iter().map(|it| about_macro(index, target, edit, it)));
    suspects.extend(on_input("does not see through an alias", resolved_aliases(index)));
    suspects.extend(on_input("mishandles a label", without_labels(index)));
    suspects.extend(on_input("mishandles a field in shorthand", vec![longhand(index)]));
    suspects.extend(on_input("confuses two things of one name", unshadowed(index)));
    suspects
        .extend(renamings(index.tree.program).into_iter().map(|it| about_name(index, edit, it)));
    suspects.retain(|it| it.probe != Some(Probe::Input(Reduction::new())));
    if could_reach_outside(index) {
        suspects.retain(|it| it.probe.is_none());
    }
    suspects
}

/// rustc objects to a type that the input does not spell, so the engine's printer of types wrote it.
/// A plain path is left out: each refactoring chooses by itself whether to qualify those.
fn printed_type(edit: &Edit<'_>, error: &CompileError, place: &Target) -> Option<Suspect> {
    let types = edit.after.around(place).filter_map(|node| match &node.syntax {
        Syntax::Type(it) => Some((node, it)),
        _ => None,
    });
    let mut printed = types.filter(|(node, _)| {
        edit.has_written(&node.place) && !edit.is_copied(edit.after.tokens_in(&node.place))
    });
    let sort = printed.find_map(|(_, it)| match it {
        Type::Array(_) => Some("an array type"),
        Type::TraitObject(_) | Type::ImplTrait(_) => Some("a `dyn` or `impl` type"),
        Type::Path(it) if it.qself.is_some() => Some("an associated type"),
        _ => None,
    })?;
    Some(Suspect::shared(format!("prints {sort} wrongly and {}", wording::fault(error)), None))
}

/// The result builds if the constant that the engine wrote is a variable.
fn not_constant(edit: &Edit<'_>, place: &Target) -> Option<Suspect> {
    let (node, keyword, value) = edit.after.around(place).find_map(|node| match &node.syntax {
        Syntax::Item(Item::Const(it)) => Some((node, node.place_of(&it.const_token), &it.expr)),
        Syntax::Item(Item::Static(it)) => Some((node, node.place_of(&it.static_token), &it.expr)),
        _ => None,
    })?;
    let probe = Probe::Result(vec![(keyword.clone(), "let".to_owned())]);
    (edit.has_written(&keyword) && holds(&node.place_of(value), place))
        .then(|| Suspect::shared("treats as constant an expression that is not", Some(probe)))
}
