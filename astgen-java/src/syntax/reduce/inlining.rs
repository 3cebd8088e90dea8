//! Cuts that put a local variable or a small method in place of its uses.

use astgen_core::Reduction;
use itertools::{Itertools, izip};

use crate::syntax::tree::Node;

pub(super) fn cuts(node: Node<'_>) -> Option<Reduction> {
    if node.is_local() {
        variable(node)
    } else if node.is_method() && !node.is_entry_point() {
        method(node)
    } else {
        None
    }
}

fn variable(local: Node<'_>) -> Option<Reduction> {
    let value = local
        .get("value")
        .filter(|it| !it.is(&["lambda_expression", "method_reference", "array_initializer"]))?;
    let used = local.local_uses().into_iter().exactly_one().ok().filter(|it| !it.is_written())?;
    let is_alone = local.whole().is_statement() && local.whole().declarators().count() == 1;
    is_alone.then(|| vec![local.whole().removed(), used.replaced(value.text_at(used))])
}

/// Inlines a method of one statement, or one that a single statement calls.
fn method(method: Node<'_>) -> Option<Reduction> {
    let (tree, statements) = (method.tree(), method.statements());
    let calls = tree.calls(method.name()).collect_vec();
    if calls.is_empty() || tree.declarations(method.name()).count() > 1 {
        return None;
    }
    let mut cut = vec![method.removed()];
    for &call in &calls {
        let (parameters, arguments) = (method.parameters(), call.arguments());
        let is_movable =
            method.has_modifier("static") || call.get("object").is_none() || !uses_instance(method);
        if method.contains(call) || parameters.len() != arguments.len() || !is_movable {
            return None;
        }
        let substituted = |code: Node<'_>| {
            let uses = izip!(&parameters, &arguments).flat_map(|(parameter, argument)| {
                let uses = parameter.local_uses().into_iter().filter(|it| code.contains(*it));
                uses.map(|it| it.replaced(argument.text_at(it))).collect_vec()
            });
            code.text_with(uses.collect())
        };
        cut.push(match statements[..] {
            [only] if only.kind() == "return_statement" => {
                let value = only.parts().next()?;
                let text = substituted(value);
                call.replaced(if value.needs_brackets_at(call) {
                    format!("({text})")
                } else {
                    text
                })
            }
            _ if (calls.len() == 1 || statements.len() == 1)
                && !method.has(&["return_statement"]) =>
            {
                let statement = call.parent().filter(|it| it.kind() == "expression_statement")?;
                statement.replaced(statements.iter().map(|it| substituted(*it)).join(" "))
            }
            _ => return None,
        });
    }
    Some(cut)
}

/// Whether `method` seems to need its receiver.
fn uses_instance(method: Node<'_>) -> bool {
    let is_unqualified = |it: &Node<'_>| {
        it.role() != "field"
            && !(it.role() == "name" && it.parent().is_some_and(|it| it.get("object").is_some()))
    };
    let names = method.tokens().filter(|it| it.kind() == "identifier" && it.declared().is_none());
    let mut declarations =
        names.filter(is_unqualified).flat_map(|it| method.tree().declarations(it.text()));
    method.has(&["this", "super"])
        || declarations.any(|it| (it.is_field() || it.is_method()) && !it.has_modifier("static"))
}
