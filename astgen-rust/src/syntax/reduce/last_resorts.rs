//! Cuts that seldom work, for a program that the others have left large.

use astgen_core::{Reduction, Target};
use itertools::Itertools;
use syn::{Expr, Lit, Pat, Stmt};

use super::without_overlaps;
use crate::syntax::index::{IndexedTree, inside};
use crate::syntax::tree::{Node, Syntax, holds};

/// A program of this many tokens is read at a glance, and not worth more builds.
const SMALL_ENOUGH: usize = 45;
/// Where 0 hides a wrong sum and 1 a wrong product, this shows both.
const TELLING_VALUE: &str = "2";
/// The tokens of `let v = ; println!("{v:?}");` and `todo!()`.
const ADDED_TOKENS: usize = 14;

pub(super) fn cuts(index: &IndexedTree<'_>) -> Vec<Reduction> {
    if index.tree.tokens.iter().map(|(_, it)| it.len()).sum::<usize>() <= SMALL_ENOUGH {
        return Vec::new();
    }
    let lifted = index.expressions().filter_map(|(node, _)| printed_by_main(index, node));
    let numbers = index.expressions().filter(|(node, it)| could_be_a_number(index, node, it));
    let numbers = numbers.map(|(node, _)| vec![(node.place.clone(), TELLING_VALUE.to_owned())]);
    lifted.chain(numbers).map(without_overlaps).collect()
}

/// A literal of another type keeps a generic parameter from becoming `u32`.
fn could_be_a_number(index: &IndexedTree<'_>, node: &Node, expression: &Expr) -> bool {
    let is_in_macro = index.tree.parent(node).is_some_and(|it| {
        matches!(it.syntax, Syntax::Statement(Stmt::Macro(_)) | Syntax::Expression(Expr::Macro(_)))
    });
    match expression {
        Expr::Lit(it) => !is_in_macro && !matches!(it.lit, Lit::Int(_)),
        Expr::Call(_) | Expr::Field(_) | Expr::Index(_) | Expr::MethodCall(_) => index.runs_code(),
        _ => false,
    }
}

/// Has `main` print the value of an operation and do nothing else, with a number for each variable.
/// All that led up to the operation can then go.
fn printed_by_main(index: &IndexedTree<'_>, node: &Node) -> Option<Reduction> {
    let tree = index.tree;
    let is_operation = matches!(
        node.expression()?,
        Expr::Binary(_) | Expr::Call(_) | Expr::Cast(_) | Expr::MethodCall(_) | Expr::Unary(_)
    );
    let (main, function) = index.main().filter(|_| is_operation && index.runs_code())?;
    let main_body = inside(&main.place_of(&function.block));
    let blocks = tree.ancestors(node).take_while(|it| !it.is_item());
    let own_body = inside(&blocks.filter(|it| matches!(it.syntax, Syntax::Block)).last()?.place);

    let mut value = tree.text(&node.place).to_owned();
    for place in variables_in(index, node).iter().rev() {
        let start = place.range.start - node.place.range.start;
        value.replace_range(start..start + place.range.len(), TELLING_VALUE);
    }
    // Many refactorings are not offered in a macro's arguments.
    let mut cut = vec![(main_body.clone(), format!("let v = {value}; println!(\"{{v:?}}\");"))];
    cut.extend((!holds(&main_body, &own_body)).then(|| (own_body, "todo!()".to_owned())));
    let removed: usize = cut.iter().map(|(it, _)| tree.tokens_in(it).len()).sum();
    (removed > tree.tokens_in(&node.place).len() + ADDED_TOKENS).then_some(cut)
}

/// The uses in `operation` of variables from outside it, each with the fields that are read of it.
fn variables_in(index: &IndexedTree<'_>, operation: &Node) -> Vec<Target> {
    let tree = index.tree;
    let bindings = tree.nodes.iter().filter(|it| {
        matches!(it.syntax, Syntax::Pattern(Pat::Ident(_))) && !holds(&operation.place, &it.place)
    });
    let names = bindings.filter_map(Node::name).map(ToString::to_string).chain(["self".to_owned()]);
    let uses = names.unique().flat_map(|it| index.mentions_within(&it, &operation.place));
    let uses = uses.filter_map(|it| index.expression_at(it)).map(|variable| {
        let fields = tree
            .ancestors(variable)
            .take_while(|it| matches!(it.expression(), Some(Expr::Field(_))));
        fields.last().unwrap_or(variable).place.clone()
    });
    uses.filter(|it| holds(&operation.place, it)).sorted_by_key(|it| it.range.start).collect()
}
