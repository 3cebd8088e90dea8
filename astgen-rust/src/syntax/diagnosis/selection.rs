//! How seldom a person would select what a request does.

use astgen_core::Target;
use itertools::Itertools;
use syn::Expr;

use crate::syntax::tree::{Node, Syntax, Tree};

/// A selection that cuts through the syntax is mostly a slip of the mouse.
const RAGGED: u32 = 4;
/// People select values to move them, and seldom what is called or assigned to.
const NOT_A_VALUE: u32 = 2;

/// 0 for a cursor, and for a selection of whole values, statements or items.
pub(super) fn oddness(tree: &Tree<'_>, target: &Target) -> u32 {
    let selected = tree.tokens_in(target);
    let Some((first, last)) = selected.first().zip(selected.last()) else {
        return 0;
    };
    let place = Target::new(&target.file, first.range().start..last.range().end);
    match tree.around(&place).next() {
        Some(node) if node.place == place => NOT_A_VALUE * u32::from(is_not_a_value(tree, node)),
        _ if selected.len() == 1 || is_run_of_siblings(tree, &place) => 0,
        _ => RAGGED,
    }
}

fn is_not_a_value(tree: &Tree<'_>, node: &Node) -> bool {
    match tree.parent(node).and_then(Node::expression) {
        Some(Expr::Call(it)) => node.place_of(&it.func) == node.place,
        Some(Expr::Assign(it)) => node.place_of(&it.left) == node.place,
        Some(Expr::Binary(it)) if node.place_of(&it.left) == node.place => {
            let operator = tree.text(&node.place_of(&it.op));
            operator.ends_with('=') && !["==", "!=", "<=", ">="].contains(&operator)
        }
        _ => false,
    }
}

fn is_run_of_siblings(tree: &Tree<'_>, place: &Target) -> bool {
    let listed = tree.nodes.iter().filter(|it| {
        it.is_item() || matches!(it.syntax, Syntax::Statement(_) | Syntax::Arm(_) | Syntax::Use(_))
    });
    let listed = listed.filter(|it| it.place.file == place.file);
    let firsts = listed.clone().filter(|it| it.place.range.start == place.range.start);
    let lasts = listed.filter(|it| it.place.range.end == place.range.end);
    let parent = |node| tree.parent(node).map(std::ptr::from_ref);
    firsts.cartesian_product(lasts).any(|(first, last)| parent(first) == parent(last))
}

#[cfg(test)]
mod tests {
    use astgen_core::Program;

    use super::*;

    #[test]
    fn whole_values_and_statements_are_ordinary_to_select() {
        let text = "fn f() { let mut a = g(1 + 2, 3); a = 4; { h(); } *b += 5; c <= 6; } fn g() {}";
        let program = Program::new("main.rs", text, "2021");
        for (selected, expected) in [
            ("", 0),
            ("1 + 2", 0),
            (" a = 4; { h(); }", 0),
            (text, 0),
            ("c", 0),
            ("h", NOT_A_VALUE),
            ("*b", NOT_A_VALUE),
            ("2, 3", RAGGED),
            ("a = 4; { h();", RAGGED),
        ] {
            let start = text.find(selected).unwrap();
            let target = Target::new("main.rs", start..start + selected.len());
            assert_eq!(oddness(&Tree::of(&program), &target), expected, "{selected}");
        }
    }
}
