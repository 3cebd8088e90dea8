//! The selected expression becomes the value of a new variable.
//!
//! ```text
//! f($0n + 1$0);    ->  let var_name = n + 1; f(var_name);
//! ```

use astgen_core::{Failure, Trial, Verdict};
use astgen_rust::expression::expressions;
use syn::Expr;

use crate::{
    assist::assist,
    entry::Entry,
    exemptions::{
        Controls,
        deletion::keeps_code,
        effects::{mutable_names, without_effects},
    },
    expected_edit::extracted_value::defining_selection,
    inverses::at_fresh_name,
    programs::expressions::selected_expression,
    sites::Site,
    syntax_index::{SyntaxIndex, holds, is_same_value, range},
};

const EFFECT_REASON: &str =
    "the selection has an effect or is evaluated anew, and was asked to run once, earlier";

pub(super) fn entry() -> Entry {
    assist("extract-variable")
        .except_if_explained("effect", EFFECT_REASON, hoists_effect)
        .with_sites(&[Site::Expression])
        .with_sources(selected_expression(expressions()))
        .with_structure(defining_selection("let"))
        .with_inverse(at_fresh_name("inline-local-variable"))
}

/// Once the selection is extracted, its side effects happen earlier, and only once.
fn hoists_effect(trial: &Trial<'_>, failure: &Failure) -> Controls {
    (failure.verdict == Verdict::BehaviourChanged && keeps_code(trial)).then_some(())?;
    let (nodes, mut case) = (SyntaxIndex::of_input(trial.case), trial.case.clone());
    let target = &trial.case.request.target.range;
    // With a cursor, the engine picks one of the expressions around it.
    let after = SyntaxIndex::of_target_file(&case, trial.after()?);
    let values = after.new_values(&nodes);
    let is_extracted = |it: &&Expr| values.iter().any(|value| is_same_value(it, value));
    let picked = nodes.around(target).find(is_extracted).or(nodes.around(target).next())?;
    case.request.target.range = range(picked);

    let is_repeated = nodes
        .around(target)
        .any(|it| matches!(it, Expr::While(it) if holds(&range(&it.cond), target)));
    let mutable = if is_repeated { mutable_names(&case) } else { Vec::new() };
    without_effects(trial.case, &case, &nodes, vec![picked], &mutable)
}
