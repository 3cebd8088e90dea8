//! Puts the selected expression into a new local variable.
//!
//! ```text
//! m($0a + 1$0);    ->    int x = a + 1;  m(x);
//! ```

use astgen_core::{Contract, Failure, Request, Trial};
use itertools::Itertools;

use super::edit::{Edit, Rules, at_target, is_difference, request_at};
use crate::syntax::{Node, Tree};

pub(super) const RULES: Rules = Rules { contract, inverse, objection };

fn contract() -> Contract {
    Contract::same_behaviour()
        .except(
            "moved-evaluation",
            "the expression is evaluated once, before the statement that it was in",
            moves_evaluation,
        )
        .except(
            "all-occurrences",
            "equal expressions were asked to share one evaluation",
            merges_effects,
        )
}

fn moves_evaluation(trial: &Trial<'_>, failure: &Failure) -> bool {
    is_difference(failure) && at_target(trial.case, is_sensitive_to_moving) == Some(true)
}

/// Whether evaluating `selected` before its statement can differ from evaluating it in its place.
fn is_sensitive_to_moving(selected: Node<'_>) -> Option<bool> {
    let statement = selected.enclosing_statement()?;
    let path = [selected].into_iter().chain(selected.ancestors()).take_while(|it| *it != statement);
    let is_conditional = path.clone().any(|it| {
        matches!(it.role(), "consequence" | "alternative") && it.is_expression()
            || it.role() == "right"
                && it.parent().is_some_and(|it| matches!(it.operator(), "&&" | "||"))
            || it.is_in(&["assert_statement"])
    });
    let is_repeated = path.clone().any(|it| {
        matches!(it.role(), "condition" | "update")
            && it.is_in(&["while_statement", "do_statement", "for_statement"])
            || it.is_in(&["lambda_expression"])
    });
    let mut earlier =
        statement.subtree().filter(|it| it.end() <= selected.start() && it.is_expression());
    let is_read = |it: Node<'_>| {
        let is_stored_to =
            it.role() == "left" && it.parent().is_some_and(|it| it.operator() == "=");
        !it.is_literal() && !is_stored_to && !matches!(it.text(), "System" | "System.out" | "Main")
    };
    let acts = selected.has_effect() || selected.may_throw();
    let reads = selected.has(&["identifier"]);
    Some(
        is_conditional && acts
            || is_repeated && (acts || reads)
            || earlier.any(|it| {
                it.is_effect() && (acts || reads) || selected.has_effect() && is_read(it)
            }),
    )
}

fn merges_effects(trial: &Trial<'_>, failure: &Failure) -> bool {
    let merges = at_target(trial.case, |selected| {
        let (selected, after) = (selected.without_brackets(), Tree::of(trial.after()?)?);
        let copies = |tree: &Tree<'_>| {
            tree.nodes()
                .filter(|it| it.kind() == selected.kind() && it.words() == selected.words())
                .count()
        };
        Some(selected.has_effect() && copies(&after) < copies(selected.tree()))
    });
    is_difference(failure) && merges == Some(true)
}

fn objection(edit: Edit<'_>) -> Option<String> {
    (!edit.has_more(Node::is_local)).then(|| "there is no new local variable".to_owned())
}

fn inverse(edit: Edit<'_>) -> Option<Request> {
    let local = edit.new_declarations().exactly_one().ok().filter(|it| it.is_local())?;
    // Braces that were added to hold the declaration would stay.
    let is_exact = !edit.has_more(|it| it.kind() == "block") && !local.local_uses().is_empty();
    request_at("inline-variable", local)
        .filter(|_| is_exact && comes_back_as_it_was(edit, local, local.get("value")))
}

/// Whether `value`, which was extracted into `declaration`, is so plain that inlining it calls for no
/// cast, type argument, qualifier or variable.
pub(super) fn comes_back_as_it_was(
    edit: Edit<'_>,
    declaration: Node<'_>,
    value: Option<Node<'_>>,
) -> bool {
    let is_plain = |it: Node<'_>| {
        !it.has_effect() && !it.has(&["lambda_expression", "switch_expression", "this", "super"])
    };
    let is_selected = |it: Node<'_>| {
        edit.target().is_some_and(|selected| {
            selected.without_brackets().words() == it.without_brackets().words()
        })
    };
    let has_other_numbers = edit.before.tokens().any(|it| {
        matches!(it.text(), "byte" | "short" | "char" | "long" | "float" | "double" | "Integer")
    });
    // `a + (b + c)` may come back as `a + b + c`.
    let may_regroup = edit.target().is_some_and(|selected| {
        let around = selected.ancestors().find(|it| it.kind() != "parenthesized_expression");
        let operator = selected.without_brackets().operator();
        ["+", "*", "&", "|", "^", "&&", "||"].contains(&operator)
            && around.is_some_and(|it| it.operator() == operator)
    });
    matches!(declaration.type_text(), "int" | "boolean" | "String")
        && !has_other_numbers
        && !may_regroup
        && value.is_some_and(|it| is_plain(it) && is_selected(it))
}
