//! Cuts that put an operand, a literal or a plainer form in place of an expression.

use astgen_core::{Reduction, Target};

use crate::syntax::{expressions::literal_of, tree::Node};

pub(super) fn cuts(node: Node<'_>) -> Vec<Reduction> {
    if node.is_field() {
        let initialiser = node.child("=").into_iter().chain(node.get("value"));
        return vec![initialiser.map(Node::removed).collect()];
    }
    if node.kind() == "array_initializer" && node.parts().count() > 1 {
        return node.parts().map(Node::removed_from_list).collect();
    }
    if !node.is_expression() || node.text() == "System.out" {
        return Vec::new();
    }
    let mut cuts = Vec::from_iter(plainer(node));
    if !node.is_in(&["expression_statement"]) {
        cuts.extend(operands(node).into_iter().map(|it| node.narrowed(it, it)));
        cuts.extend(literal_for(node).map(|it| vec![node.replaced(it)]));
    }
    cuts
}

/// What may have the type of `node`.
fn operands(node: Node<'_>) -> Vec<Node<'_>> {
    let roles: &[&str] = match node.kind() {
        "parenthesized_expression" => {
            return node.parts().filter(|it| !it.needs_brackets_at(node)).collect();
        }
        "update_expression" => return node.parts().collect(),
        "method_invocation" if node.role() != "object" => {
            let arguments = node.arguments().into_iter().rev();
            // A string among other arguments is usually a label.
            let values =
                arguments.enumerate().filter(|(at, it)| *at == 0 || it.kind() != "string_literal");
            return values.map(|(_, it)| it).collect();
        }
        "method_invocation" | "field_access" if node.role() == "object" => &["object"],
        "binary_expression" | "assignment_expression" => &["left", "right"],
        "ternary_expression" => &["consequence", "alternative"],
        "unary_expression" | "cast_expression" => &["operand", "value"],
        _ => &[],
    };
    roles.iter().filter_map(|it| node.get(it)).collect()
}

/// A literal of the type that the place of `node` seems to call for.
fn literal_for(node: Node<'_>) -> Option<&'static str> {
    if node.is_literal() || node.is_written() {
        return None;
    }
    let parent = node.parent()?;
    match parent.kind() {
        "variable_declarator" => Some(literal_of(parent.type_text())),
        "return_statement" => Some(literal_of(parent.enclosing_member()?.type_text())),
        "argument_list" => {
            let call = parent.parent()?;
            let at = parent.parts().position(|it| it == node)?;
            let callees = node.tree().declarations(call.name());
            let parameter = callees.filter_map(|it| it.parameters().get(at).copied()).next();
            Some(parameter.map_or("0", |it| literal_of(it.type_text())))
        }
        _ if node.role() == "condition"
            || parent.role() == "condition" && !parent.is_expression() =>
        {
            Some("true")
        }
        "assignment_expression" | "array_access" if node.role() != "array" => Some("1"),
        "binary_expression" => {
            Some(if matches!(parent.operator(), "&&" | "||") { "true" } else { "1" })
        }
        _ => None,
    }
}

fn plainer(node: Node<'_>) -> Option<Reduction> {
    match node.kind() {
        "assignment_expression" => {
            let plainer = match node.operator() {
                "=" => return None,
                "+=" => "=",
                _ => "+=",
            };
            Some(vec![node.get("operator")?.replaced(plainer)])
        }
        "update_expression" => {
            let sign = node.children().find(|it| it.is(&["++", "--"]))?;
            if sign.end() == node.end() {
                return Some(vec![sign.replaced(" += 1")]);
            }
            Some(vec![
                sign.removed(),
                (Target::cursor(node.path(), node.end()), " += 1".to_owned()),
            ])
        }
        "field_access" | "method_invocation" if !node.is_print() => {
            let (object, name) = (node.get("object")?, node.get("field").or(node.get("name"))?);
            // Without its receiver, a member is seldom found from `main`.
            let is_in_main = node.enclosing_member().is_some_and(Node::is_entry_point);
            let is_declared = node.tree().declarations(name.text()).next().is_some();
            let may_be_found =
                name.kind() == "this" || is_declared && (!is_in_main || object.text() == "Main");
            may_be_found.then(|| node.narrowed(name, node))
        }
        "object_creation_expression" => Some(vec![node.child("class_body")?.removed()]),
        _ => None,
    }
}
