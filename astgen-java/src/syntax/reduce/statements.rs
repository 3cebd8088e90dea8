//! Cuts that take away statements, or what is around them.

use astgen_core::Reduction;
use itertools::Itertools;

use crate::syntax::tree::Node;

pub(super) fn cuts(node: Node<'_>) -> Vec<Reduction> {
    let mut cuts = Vec::new();
    match node.kind() {
        "block" | "constructor_body" => {
            let optional =
                node.parts().filter(|it| is_optional(*it)).map(Node::removed).collect_vec();
            cuts.extend(optional.chunks(optional.len().div_ceil(2).max(1)).map(<[_]>::to_vec));
            cuts.extend(optional.into_iter().map(|it| vec![it]));
        }
        "switch_block_statement_group" => {
            cuts.push(vec![node.removed()]);
            cuts.extend(node.parts().filter(|it| is_optional(*it)).map(|it| vec![it.removed()]));
        }
        "switch_rule" | "catch_clause" | "finally_clause" | "guard" => {
            cuts.push(vec![node.removed()])
        }
        "if_statement" => {
            let otherwise = node.child("else").into_iter().chain(node.get("alternative"));
            cuts.push(otherwise.map(Node::removed).collect());
        }
        _ => {}
    }
    if node.is_statement() {
        cuts.extend(bodies(node).into_iter().filter_map(|body| unwrapped(node, body)));
        cuts.extend(effects(node).into_iter().map(|it| as_statement(node, it)));
    }
    cuts
}

/// A declaration goes with its uses, in a cut of its own.
fn is_optional(statement: Node<'_>) -> bool {
    let is_result = statement.is(&["return_statement", "yield_statement"])
        && statement.parts().next().is_some()
        && statement.parent().is_some_and(|it| {
            it.is_in(&["method_declaration", "lambda_expression", "switch_rule"])
        });
    statement.is_statement() && !is_result && !statement.kind().ends_with("_declaration")
}

/// The outermost code in `statement` that could run in its place: that of a branch, a loop, a
/// lambda or a method of a local class.
fn bodies(statement: Node<'_>) -> Vec<Node<'_>> {
    let is_body = |it: &Node<'_>| {
        it.is(&["block", "expression_statement", "return_statement"])
            || it.role() == "body" && it.is_in(&["lambda_expression"]) && it.is_effect()
    };
    if statement.kind() == "block" {
        return vec![statement];
    }
    let is_outermost =
        |it: &Node<'_>| !it.ancestors().take_while(|it| *it != statement).any(|it| is_body(&it));
    statement.subtree().skip(1).filter(is_body).filter(is_outermost).collect()
}

fn unwrapped<'t>(statement: Node<'t>, body: Node<'t>) -> Option<Reduction> {
    let mut cut = match body.kind() {
        "block" => statement.narrowed(body.parts().next()?, body.parts().last()?),
        _ if body.is_effect() => as_statement(statement, body),
        _ => statement.narrowed(body, body),
    };
    // What ran the lambda has nothing left to run.
    let users =
        statement.declarators().flat_map(Node::local_uses).filter_map(Node::enclosing_statement);
    cut.extend(users.map(Node::removed));
    Some(cut)
}

/// The outermost calls and writes within a simple statement, other than its own.
fn effects(statement: Node<'_>) -> Vec<Node<'_>> {
    let is_unused = statement.kind() == "local_variable_declaration"
        && statement.declarators().all(|it| it.local_uses().is_empty());
    if statement.kind() != "expression_statement" && !is_unused {
        return Vec::new();
    }
    let is_inner = |it: &Node<'_>| it.is_effect() && it.parent() != Some(statement);
    let is_outermost = |it: &Node<'_>| {
        !it.ancestors()
            .take_while(|it| *it != statement)
            .any(|it| is_inner(&it) || it.is(&["lambda_expression", "block"]))
    };
    statement.subtree().filter(is_inner).filter(is_outermost).collect()
}

fn as_statement<'t>(statement: Node<'t>, expression: Node<'t>) -> Reduction {
    let mut cut = statement.narrowed(expression, expression);
    if let Some((_, after)) = cut.last_mut() {
        after.push(';');
    }
    cut
}
