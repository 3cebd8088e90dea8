//! A compact layout for a reproducer. It changes only the gaps between tokens, which a target survives.

use astgen_core::{Program, Reduction, Target};
use itertools::Itertools;

use super::tree::{Node, Tree};

/// The longest body, in characters of its tokens, that stays on the line of its head.
const SHORT_BODY: usize = 40;

pub(crate) fn layout(program: &Program) -> Reduction {
    let Some(tree) = Tree::of(program) else { return Vec::new() };
    let mut changes = Vec::new();
    for file in tree.files() {
        let tokens = file.tokens().map(Some);
        for (previous, next) in [None].into_iter().chain(tokens).chain([None]).tuple_windows() {
            let range =
                previous.map_or(0, Node::end)..next.map_or(file.source().len(), Node::start);
            let old = &file.source()[range.clone()];
            let new = match (previous, next) {
                (None, _) => String::new(),
                (_, None) => "\n".to_owned(),
                (Some(previous), Some(next)) => gap(previous, next, !old.is_empty()),
            };
            // A gap that is not blank has a comment.
            if old.trim().is_empty() && old != new {
                changes.push((Target::new(file.path(), range), new));
            }
        }
    }
    changes
}

fn gap(previous: Node<'_>, next: Node<'_>, was_spaced: bool) -> String {
    let starting = [next].into_iter().chain(next.ancestors());
    let mut starting = starting.take_while(|it| it.start() == next.start());
    let starts_line = starting.any(|it| {
        let is_item =
            it.is_member() || it.is_statement() || it.is_in(&["switch_block"]) && !it.is_token();
        let is_item = is_item || it.kind() == "enum_constant" && previous.kind() == "{";
        it.is_top_level()
            || (is_item || it.kind() == "}")
                && it.ancestors().find(|it| is_body(*it)).is_some_and(is_tall)
                && !it.is_in(&["array_initializer"])
    });
    if starts_line {
        let depth = next.ancestors().filter(|it| is_body(*it) && it.start() < next.start()).count();
        return format!(
            "\n{}",
            "    ".repeat(depth.saturating_sub(usize::from(next.kind() == "}")))
        );
    }
    let is_tight = previous.is(&["(", "[", "."])
        || next.is(&[")", "]", ".", ",", ";"])
        || previous.kind() == "{" && next.kind() == "}";
    let is_brace = |it: Node<'_>| it.is(&["{", "}"]) && it.parent().is_some_and(is_body);
    let is_spaced = was_spaced || previous.is(&[",", ";"]) || is_brace(previous) || is_brace(next);
    if is_spaced && !is_tight { " " } else { "" }.to_owned()
}

fn is_body(node: Node<'_>) -> bool {
    node.is(&["block", "switch_block"])
        || node.kind().ends_with("_body") && node.child("{").is_some()
}

/// Whether each thing in `body` gets a line of its own.
fn is_tall(body: Node<'_>) -> bool {
    body.parts().count() > 1
        || body.subtree().skip(1).any(is_body)
        || body.tokens().map(|it| it.text().len()).sum::<usize>() > SHORT_BODY
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::{edit::edited, samples::program};

    fn check(text: &str, expected: &str) {
        let laid_out = edited(&program(text), &layout(&program(text))).unwrap();
        assert_eq!(laid_out, program(expected));
        assert_eq!(layout(&laid_out), []);
    }

    #[test]
    fn a_short_body_stays_on_its_line() {
        check(
            "\n package p;class A{\n\n int[] f = {1,2} ;  int m( ) {\nreturn 1;\n} void n(){m();m( );} }class B {\n}",
            "package p;\nclass A {\n    int[] f = {1, 2};\n    int m() { return 1; }\n    void n() {\n        m();\n        m();\n    }\n}\nclass B {}\n",
        );
    }

    #[test]
    fn comments_and_strings_stay() {
        check(
            "class A { // é\n String f =  \"a  b\"; }",
            "class A { // é\n String f = \"a  b\"; }\n",
        );
    }
}
