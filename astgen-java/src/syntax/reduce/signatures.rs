//! Cuts in the head of a declaration: modifiers, supertypes, parameters and types.

use astgen_core::Reduction;
use itertools::Itertools;

use crate::syntax::tree::{Node, Tree};

const ACCESS: &[&str] = &["public", "protected", "private"];
/// The types that `int` can often stand in for.
const LIKE_INT: &[&str] =
    &["byte", "short", "char", "long", "float", "double", "Integer", "Long", "Object"];

pub(super) fn of_program(tree: &Tree<'_>) -> Vec<Reduction> {
    let modifiers = tree.nodes().filter(|it| is_optional_modifier(*it));
    let access = modifiers.filter(|it| it.is(ACCESS) || it.kind() == "final");
    let mut cuts = vec![access.map(Node::removed).collect()];
    for name in LIKE_INT {
        let mentions = tree.tokens().filter(|it| it.text() == *name && it.kind() != "identifier");
        let plain =
            mentions.filter(|it| !it.is_in(&["type_arguments", "object_creation_expression"]));
        cuts.push(plain.map(|it| it.replaced("int")).collect());
    }
    cuts
}

pub(super) fn cuts(node: Node<'_>) -> Vec<Reduction> {
    match node.kind() {
        _ if is_optional_modifier(node) => vec![vec![node.removed()]],
        "superclass" | "super_interfaces" | "extends_interfaces" | "throws" | "type_bound"
            if !node.is_token() =>
        {
            vec![vec![node.removed()]]
        }
        "permits" if !node.is_token() => {
            let sealing =
                node.tree().nodes().filter(|it| it.is(&["sealed", "non-sealed", "permits"]));
            vec![sealing.map(Node::removed).collect()]
        }
        "type_list" if node.parts().count() > 1 => {
            node.parts().map(Node::removed_from_list).collect()
        }
        "type_parameters" => erased(node).into_iter().collect(),
        "type_arguments" if node.is_in(&["method_invocation"]) => vec![vec![node.removed()]],
        "method_declaration" | "constructor_declaration" | "record_declaration"
            if !node.is_entry_point() =>
        {
            let parameters =
                (0..node.parameters().len()).filter_map(|at| without_parameter(node, at));
            parameters.chain(without_result(node)).collect()
        }
        _ => Vec::new(),
    }
}

fn is_optional_modifier(node: Node<'_>) -> bool {
    let declaration = node.parent().filter(|it| it.kind() == "modifiers").and_then(Node::parent);
    declaration.is_some_and(|it| {
        let is_needed = match node.kind() {
            "default" | "sealed" | "non-sealed" => true,
            "abstract" => it.is_method(),
            _ => it.is_entry_point(),
        };
        !is_needed
    })
}

/// Writes `Object` for the type parameters in `list`, and takes away the arguments for them.
fn erased(list: Node<'_>) -> Option<Reduction> {
    let declaration = list.parent()?;
    let mut cut = vec![list.removed()];
    for parameter in list.parts() {
        let bound = parameter.child("type_bound").and_then(|it| it.parts().next());
        let uses = list.tree().uses(parameter.name()).filter(|it| declaration.contains(*it));
        cut.extend(uses.map(|it| it.replaced(bound.map_or("Object", Node::simple_name))));
    }
    let users = list.tree().uses(declaration.name()).filter_map(Node::parent);
    cut.extend(users.filter_map(|it| it.child("type_arguments")).map(Node::removed));
    Some(cut)
}

/// The methods that may override `method` or be overridden by it, and itself.
fn alike(method: Node<'_>) -> Vec<Node<'_>> {
    let types = |it: Node<'_>| it.parameters().into_iter().map(Node::type_text).join(",");
    let namesakes = method.tree().all(method.kind()).filter(|it| it.name() == method.name());
    namesakes.filter(|it| types(*it) == types(method)).collect()
}

/// Takes away a parameter that nothing uses, with its arguments.
fn without_parameter(method: Node<'_>, at: usize) -> Option<Reduction> {
    let parameters = alike(method).into_iter().filter_map(|it| it.parameters().get(at).copied());
    if parameters.clone().any(|it| !it.local_uses().is_empty()) {
        return None;
    }
    let is_call = |it: &Node<'_>| match it.kind() {
        "method_invocation" => it.name() == method.name(),
        "object_creation_expression" => {
            it.get("type").is_some_and(|it| it.simple_name() == method.name())
        }
        "explicit_constructor_invocation" | "enum_constant" => {
            let class = it.ancestors().find(|it| it.is_type());
            let called =
                if it.child("super").is_some() { class.and_then(Node::superclass) } else { class };
            called.is_some_and(|it| it.name() == method.name())
        }
        _ => false,
    };
    let calls = method.tree().nodes().filter(is_call).map(Node::arguments);
    let arguments = calls.filter(|it| it.len() == method.parameters().len()).map(|it| it[at]);
    Some(parameters.chain(arguments).flat_map(Node::removed_from_list).collect())
}

/// Makes a method `void` if no call uses its result.
fn without_result(method: Node<'_>) -> Option<Reduction> {
    let is_ignored =
        method.tree().calls(method.name()).all(|it| it.is_in(&["expression_statement"]));
    if !is_ignored || method.get("type")?.kind() == "void_type" {
        return None;
    }
    let mut cut = Vec::new();
    for method in alike(method) {
        cut.push(method.get("type")?.replaced("void"));
        for last in
            method.statements().pop().into_iter().filter(|it| it.kind() == "return_statement")
        {
            let is_statement = last.parts().next()?.is_effect();
            cut.push(if is_statement { last.child("return")? } else { last }.removed());
        }
    }
    Some(cut)
}
