//! The features of Java that an input has and not every program does.
//!
//! Forms that an engine treats alike share a name, such as `byte`, `short` and `char`. What a program
//! needs to run and to print is no construct.

use std::cmp::Reverse;

use astgen_core::Request;
use itertools::Itertools;

use super::wording::kind_in_words;
use crate::syntax::tree::{Node, Tree};

pub(super) struct Construct {
    pub(super) name: String,
    /// Each point about halves the share of programs that have it.
    pub(super) oddness: u32,
}

type Row = (&'static str, u32, fn(Node<'_>) -> bool);

/// Tested on every node.
const ANYWHERE: &[Row] = &[
    ("a comparison of strings by identity", 6, |it| {
        it.kind() == "binary_expression"
            && matches!(it.operator(), "==" | "!=")
            && it.has(&["string_literal"])
    }),
    ("array brackets after a name", 4, |it| {
        it.role() == "dimensions" && !it.is_in(&["array_type", "array_creation_expression"])
    }),
    ("an assignment to something in brackets", 4, |it| {
        it.kind() == "parenthesized_expression" && it.is_written()
    }),
    ("a qualified `super`", 4, |it| {
        it.kind() == "super"
            && it.role().is_empty()
            && it.is_in(&["field_access", "method_invocation"])
    }),
    ("a qualified `new`", 3, |it| {
        it.kind() == "object_creation_expression" && it.child(".").is_some() && !is_in_main(it)
    }),
    ("a qualified `this`", 3, |it| it.kind() == "this" && it.role() == "field"),
    ("a field that hides another", 3, |it| {
        it.is_field() && namesakes(it).any(|other| other.is_field())
    }),
    ("two types of one name", 3, |it| {
        it.is_type()
            && namesakes(it).any(|other| other.is_type() || other.kind() == "type_parameter")
    }),
    ("a local class", 3, |it| it.is_type() && it.is_statement()),
    ("an initialiser block", 3, |it| it.is(&["block", "static_initializer"]) && it.is_member()),
    ("a label", 3, |it| it.kind() == "labeled_statement"),
    ("an assignment whose value is used", 3, |it| {
        it.kind() == "assignment_expression" && is_value_used(it)
    }),
    ("an increment whose value is used", 2, |it| {
        it.kind() == "update_expression" && is_value_used(it)
    }),
    ("a `byte`, `short` or `char`", 2, |it| it.is(&["byte", "short", "char"])),
    ("several variables in one declaration", 2, |it| it.declarators().count() > 1),
    ("variable arguments", 2, |it| it.kind() == "spread_parameter"),
    ("a field accessed through `super`", 2, |it| {
        it.kind() == "super" && it.is_in(&["field_access"])
    }),
    ("a call through `super`", 2, |it| {
        it.kind() == "super" && it.is_in(&["method_invocation", "method_reference"])
    }),
    ("a call of another constructor", 2, |it| it.kind() == "explicit_constructor_invocation"),
    ("a method reference", 2, |it| it.kind() == "method_reference"),
    ("an anonymous class", 2, |it| {
        it.kind() == "class_body" && it.is_in(&["object_creation_expression", "enum_constant"])
    }),
    ("an overloaded method", 2, |it| {
        it.is_method()
            && namesakes(it).any(|other| other.is_method() && !has_same_parameters(it, other))
    }),
    ("a static method that hides another", 3, |it| it.has_modifier("static") && is_redeclared(it)),
    ("an overriding method", 1, |it| !it.has_modifier("static") && is_redeclared(it)),
    ("a variable with the name of a field", 2, |it| {
        (it.is_local() || it.kind() == "formal_parameter") && namesakes(it).any(Node::is_field)
    }),
    ("an assignment to a parameter", 2, |it| {
        it.kind() == "formal_parameter" && it.local_uses().into_iter().any(Node::is_written)
    }),
    ("a static import", 2, |it| it.kind() == "static" && it.is_in(&["import_declaration"])),
    ("a default method", 2, |it| it.is_method() && it.has_modifier("default")),
    ("a record", 2, |it| it.kind() == "record_declaration"),
    ("an enum", 2, |it| it.kind() == "enum_declaration"),
    ("a sealed type", 3, |it| it.kind() == "sealed"),
    ("a pattern", 2, |it| {
        it.kind() == "pattern"
            || it.kind() == "instanceof_expression"
                && it.get("name").or(it.get("pattern")).is_some()
    }),
    ("`synchronized`", 2, |it| it.kind() == "synchronized"),
    ("a generic method", 2, |it| {
        it.kind() == "type_parameters" && it.is_in(&["method_declaration"])
    }),
    ("a generic type", 1, |it| it.is_type() && it.get("type_parameters").is_some()),
    ("an inner class", 1, |it| {
        it.kind() == "class_declaration" && it.is_member() && !it.has_modifier("static")
    }),
    ("a static nested type", 1, |it| it.is_type() && it.is_member() && it.has_modifier("static")),
    ("a lambda", 1, |it| it.kind() == "lambda_expression"),
    ("a switch", 1, |it| it.kind() == "switch_block"),
    ("`try`", 1, |it| it.kind() == "try"),
    ("a checked exception", 1, |it| it.kind() == "throws"),
    ("an array initialiser", 1, |it| it.kind() == "array_initializer"),
    ("a compound assignment", 1, |it| it.kind() == "assignment_expression" && it.operator() != "="),
    ("an increment", 1, |it| it.kind() == "update_expression" && !it.is_in(&["for_statement"])),
    ("a conditional expression", 1, |it| it.kind() == "ternary_expression"),
    ("`&&` or `||`", 1, |it| it.is(&["&&", "||"])),
    ("a cast", 1, |it| it.kind() == "cast_expression"),
    ("a boxed number", 1, |it| {
        it.kind() == "type_identifier" && is_box(it.text()) && !it.is_in(&["type_arguments"])
    }),
    ("a `long`, `float` or `double`", 1, |it| it.is(&["long", "float", "double"])),
    ("`var`", 1, |it| it.kind() == "type_identifier" && it.text() == "var"),
    ("a loop", 1, |it| it.is(&["for", "while"])),
    ("a jump", 1, |it| {
        it.is(&["break", "continue"])
            || it.kind() == "return_statement"
                && it.parent().is_some_and(|it| {
                    it.role() != "body"
                        || it.is_in(&["for_statement", "while_statement", "try_statement"])
                })
    }),
    ("an annotation", 1, |it| it.is(&["annotation", "marker_annotation"])),
    ("an abstract method", 1, |it| it.is_method() && it.has_modifier("abstract")),
    ("an interface", 1, |it| it.kind() == "interface_declaration"),
    ("a constructor", 1, |it| it.kind() == "constructor_declaration"),
    ("a final field", 1, |it| it.is_field() && it.has_modifier("final")),
    ("a protected member", 1, |it| it.kind() == "protected"),
    ("a private member", 1, |it| it.kind() == "private"),
    ("`this`", 1, |it| it.kind() == "this" && it.is_expression()),
    ("a second package", 1, |it| {
        it.kind() == "package_declaration"
            && it.tree().all(it.kind()).any(|other| other.words() != it.words())
    }),
];

/// Tested on the declaration at the target.
const AT_TARGET: &[Row] = &[
    ("a recursive method", 2, |it| {
        it.is_method() && it.tree().calls(it.name()).any(|call| it.contains(call))
    }),
    ("a static member", 1, |it| !it.is_type() && it.has_modifier("static")),
    ("an initialised field", 1, |it| it.is_field() && it.get("value").is_some()),
];

/// The rarest first.
pub(super) fn of(tree: &Tree<'_>, request: &Request) -> Vec<Construct> {
    let declaration = tree.at(&request.target).and_then(Node::declared);
    let anywhere = ANYWHERE.iter().filter(|(.., test)| tree.nodes().any(test));
    let at_target = AT_TARGET.iter().filter(|(.., test)| declaration.is_some_and(test));
    let listed = anywhere
        .chain(at_target)
        .map(|&(name, oddness, _)| Construct { name: name.to_owned(), oddness });
    let holders = request
        .new_name
        .iter()
        .flat_map(|it| tree.declarations(it))
        .map(kind_in_words)
        .sorted()
        .dedup();
    let clashes =
        holders.map(|it| Construct { name: format!("{it} with the new name"), oddness: 3 });
    clashes.chain(listed).sorted_by_key(|it| Reverse(it.oddness)).collect()
}

fn namesakes(declaration: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    declaration.tree().declarations(declaration.name()).filter(move |it| *it != declaration)
}

fn has_same_parameters(a: Node<'_>, b: Node<'_>) -> bool {
    a.parameters()
        .into_iter()
        .map(Node::type_text)
        .eq(b.parameters().into_iter().map(Node::type_text))
}

fn is_redeclared(method: Node<'_>) -> bool {
    method.is_method()
        && namesakes(method).any(|it| it.is_method() && has_same_parameters(method, it))
}

fn is_value_used(expression: Node<'_>) -> bool {
    !expression.is_in(&["expression_statement", "for_statement", "lambda_expression"])
}

fn is_in_main(node: Node<'_>) -> bool {
    node.enclosing_member().is_some_and(Node::is_entry_point)
}

fn is_box(name: &str) -> bool {
    matches!(name, "Byte" | "Short" | "Character" | "Integer" | "Long" | "Float" | "Double")
}
