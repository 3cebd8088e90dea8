//! A form of a program that does not depend on how it is laid out.
//!
//! Layout includes the order of methods and of top-level types, the files that hold them, and imports.

use std::collections::{HashMap, HashSet};

use astgen_core::Program;
use itertools::Itertools;

use super::tree::{Node, Tree};

/// The tokens of `program` without redundant brackets, and with a number for each name that
/// `original` does not have. `None` if it does not parse.
pub(crate) fn normalise(program: &Program, original: &Program) -> Option<Vec<String>> {
    let (tree, original) = (Tree::of(program)?, Tree::of(original));
    let known: HashSet<_> = original.iter().flat_map(Tree::tokens).map(Node::text).collect();
    let is_fresh = |token: Node<'_>| token.is_identifier() && !known.contains(token.text());
    // A fresh name must not decide the order.
    let key = |node: &Node<'_>| {
        let tokens = node.tokens().filter(|it| !is_fresh(*it) && !it.is(&["(", ")"]));
        tokens.map(Node::text).join(" ")
    };

    let types = tree.types().filter(|it| it.is_top_level());
    let types =
        types.sorted_by_cached_key(|it| (is_fresh(it.get("name").unwrap_or(*it)), it.name()));
    let with_package = |it: Node<'_>| {
        it.parent()
            .and_then(|it| it.child("package_declaration"))
            .map(Node::words)
            .map(|it| it.concat())
    };
    let (mut tokens, mut numbers) = (Vec::new(), HashMap::new());
    for declaration in types {
        tokens.extend(with_package(declaration));
        let mut pending = vec![declaration];
        while let Some(node) = pending.pop() {
            if is_fresh(node) {
                let next = numbers.len() + 1;
                tokens.push(format!("fresh#{}", numbers.entry(node.text()).or_insert(next)));
            } else if node.is_token() {
                tokens.push(node.text().to_owned());
            } else if has_redundant_brackets(node) {
                pending.push(node.without_brackets());
            } else {
                let (mut methods, mut children): (Vec<_>, Vec<_>) =
                    node.children().partition(|it| it.is_method());
                methods.sort_by_cached_key(key);
                let closing = children.pop();
                pending.extend(children.into_iter().chain(methods).chain(closing).rev());
            }
        }
    }
    Some(tokens)
}

fn has_redundant_brackets(node: Node<'_>) -> bool {
    node.kind() == "parenthesized_expression"
        && node.is_expression()
        && !node.without_brackets().needs_brackets_at(node)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::samples::program;

    fn are_alike(a: &str, b: &str) -> bool {
        let original = program("class A { int a, b, c, f; void m() {} void n() {} }");
        let [a, b] =
            [a, b].map(|it| normalise(&program(&format!("class A {{ {it} }}")), &original));
        a.unwrap() == b.unwrap()
    }

    #[test]
    fn form_does_not_count() {
        for (a, b) in [
            ("int f = a+b; // c\n", "int f = a + /* c */ b;"),
            ("int f = ((a * b)) + (c);", "int f = a * b + c;"),
            ("int f = ((a + b)) * c;", "int f = (a + b) * c;"),
            ("void m() { if ((a)) n(); }", "void m() { if (a) n(); }"),
            ("int x = 1, f = x;", "int y = 1, f = y;"),
            ("void m() {} int f; void n() {}", "int f; void n() {} void m() {}"),
        ] {
            assert!(are_alike(a, b), "{a}");
        }
    }

    #[test]
    fn meaning_counts() {
        for (a, b) in [
            ("int f = a - (b - c);", "int f = a - b - c;"),
            ("int f = ((A) a).b;", "int f = (A) a.b;"),
            ("int f = a;", "int f = b;"),
            ("int x, y, f = x;", "int x, y, f = y;"),
            ("int a; int b;", "int b; int a;"),
            ("String f = \"a b\";", "String f = \"a  b\";"),
        ] {
            assert!(!are_alike(a, b), "{a}");
        }
    }
}
