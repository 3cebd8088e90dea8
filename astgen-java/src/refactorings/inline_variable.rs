//! Puts the initialiser of a local variable in place of its uses.
//!
//! ```text
//! int $0x = a + 1;  m(x);    ->    m(a + 1);
//! ```

use astgen_core::{Contract, Control, Failure, Trial};

use super::edit::{Edit, Rules, at_target, is_difference};
use crate::syntax::{Node, Tree, edited_case};

pub(super) const RULES: Rules = Rules { contract, ..Rules::new(objection) };

fn contract() -> Contract {
    Contract::same_behaviour().except_if_explained(
        "moved-evaluation",
        "the initialiser is evaluated at each use, and no longer at the declaration",
        moved_evaluation,
    )
}

/// The control has a constant for each part of the initialiser whose value or effect may depend on
/// when it is evaluated.
fn moved_evaluation(trial: &Trial<'_>, failure: &Failure) -> Option<Vec<Control>> {
    if !is_difference(failure) {
        return None;
    }
    at_target(trial.case, |name| {
        let local = name.declared().filter(|it| it.is_local())?;
        let (value, uses) = (local.get("value")?, local.local_uses());
        let is_later_effect =
            |it: Node<'_>| it.start() >= local.end() && it.is_effect() && !it.is_print();
        let may_change = local.whole().parent()?.subtree().any(is_later_effect);
        let is_moment_bound = |it: &Node<'_>| {
            let creates = it.is(&[
                "array_creation_expression",
                "array_initializer",
                "lambda_expression",
                "method_reference",
            ]);
            let throws = it.is(&["array_access", "field_access"])
                || matches!(it.operator(), "/" | "%")
                || it.kind() == "cast_expression" && it.may_throw();
            let is_changing = it.is_variable() && may_change && !is_fixed(*it);
            it.is_effect() || throws || is_changing || creates && (uses.len() != 1 || may_change)
        };
        let constants: Vec<_> =
            value.subtree().filter(is_moment_bound).map(|it| it.replaced("1")).collect();
        (!constants.is_empty()).then(|| {
            edited_case(trial.case, constants).map(Control::WithoutExcuse).into_iter().collect()
        })
    })
}

/// Whether nothing of this name is ever assigned to.
fn is_fixed(variable: Node<'_>) -> bool {
    let mut uses = variable.tree().uses(variable.text());
    !uses.any(|it| {
        it.is_written() || it.role() == "field" && it.parent().is_some_and(Node::is_written)
    })
}

fn objection(edit: Edit<'_>) -> Option<String> {
    let name = edit.declaration().filter(|it| it.is_local())?.name();
    let locals = |tree: &Tree<'_>| tree.declarations(name).filter(|it| it.is_local()).count();
    let is_left = locals(edit.after) >= locals(edit.before);
    is_left.then(|| format!("the variable `{name}` is still there"))
}
