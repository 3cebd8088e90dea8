//! Cuts that put a part in the place of what is around it.

use std::mem::discriminant;

use astgen_core::Reduction;
use itertools::Itertools;
use syn::{Expr, Item, ReturnType, Stmt};

use crate::syntax::index::{IndexedTree, deleted, inside, unwrapped};
use crate::syntax::tree::{Node, Syntax};

/// A part may have another type than its parent and the same as its grandparent, as in `f(&x)`.
const LEVELS: usize = 2;

pub(super) fn cuts(index: &IndexedTree<'_>) -> Vec<Reduction> {
    let tree = index.tree;
    let mut cuts = Vec::new();
    for node in &tree.nodes {
        let outer = tree.ancestors(node).take_while(|it| !it.is_item());
        match &node.syntax {
            Syntax::Expression(Expr::Path(_)) if is_callee(index, node) => {}
            Syntax::Expression(_) | Syntax::Pattern(_) | Syntax::Type(_) => {
                let alike =
                    outer.filter(|it| discriminant(&it.syntax) == discriminant(&node.syntax));
                cuts.extend(alike.take(LEVELS).map(|it| unwrapped(&it.place, &node.place)));
                cuts.extend(out_of_macro_statement(index, node));
            }
            Syntax::Block => {
                let mut statements = outer.filter(|it| matches!(it.syntax, Syntax::Statement(_)));
                cuts.extend(statements.next().map(|it| as_statements(index, it, node)));
            }
            Syntax::Statement(Stmt::Expr(Expr::Return(it), Some(_))) => {
                cuts.extend(it.expr.as_ref().map(|it| unwrapped(&node.place, &node.place_of(it))));
            }
            Syntax::Statement(Stmt::Local(local)) => {
                let value = local.init.as_ref().map(|it| node.place_of(&it.expr));
                let binding = value.map(|it| node.part(node.place.range.start..it.range.start));
                cuts.extend(binding.map(|it| vec![deleted(it)]));
                cuts.extend(one_binding(index, node));
            }
            Syntax::ImplItem(_) => cuts.extend(out_of_impl(index, node)),
            Syntax::Item(Item::Fn(_)) => cuts.extend(as_main(index, node)),
            _ => {}
        }
    }
    cuts
}

/// Leaves what `block` holds in the place of `statement`. A last expression becomes a statement.
fn as_statements(index: &IndexedTree<'_>, statement: &Node, block: &Node) -> Reduction {
    let body = inside(&block.place);
    let mut cut = unwrapped(&statement.place, &body);
    let is_open =
        index.tree.tokens_in(&body).last().is_some_and(|it| ![";", "}"].contains(&&*it.text));
    if is_open && index.tree.text(&statement.place).ends_with(';') {
        cut.last_mut().into_iter().for_each(|(_, text)| ";".clone_into(text));
    }
    cut
}

/// Makes `f();` of `assert_eq!(f(), 1);`.
fn out_of_macro_statement(index: &IndexedTree<'_>, argument: &Node) -> Option<Reduction> {
    let is_call = |it: &&Node| matches!(it.syntax, Syntax::Statement(Stmt::Macro(_)));
    let mut cut = unwrapped(&index.tree.parent(argument).filter(is_call)?.place, &argument.place);
    ";".clone_into(&mut cut.last_mut()?.1);
    Some(cut)
}

/// Makes `let a = 1` of `let S { a, b } = S { a: 1, b: 2 }`, and the like.
fn one_binding(index: &IndexedTree<'_>, statement: &Node) -> Vec<Reduction> {
    let tree = index.tree;
    let pattern = tree.children(statement).find(|it| matches!(it.syntax, Syntax::Pattern(_)));
    let value = tree.children(statement).find(|it| it.expression().is_some());
    let Some((pattern, value)) = pattern.zip(value) else { return Vec::new() };
    let values = tree.children(value).filter(|it| !is_callee(index, it));
    let parts = tree.children(pattern).zip(values).map(|(binding, part)| {
        [unwrapped(&pattern.place, &binding.place), unwrapped(&value.place, &part.place)].concat()
    });
    parts.collect()
}

fn is_callee(index: &IndexedTree<'_>, node: &Node) -> bool {
    index.with_next(&node.place, "(").is_some()
}

/// Makes a free item of a member, and drops the type from the paths to it.
fn out_of_impl(index: &IndexedTree<'_>, member: &Node) -> Option<Reduction> {
    let mut cut = unwrapped(&index.tree.parent(member)?.place, &member.place);
    for mention in index.mentions(&member.name()?.to_string()) {
        if let [.., owner, first, second] = index.tokens_before(mention)
            && first.text == ":"
            && second.text == ":"
        {
            let prefix = owner.range().start..mention.range.start;
            cut.push(deleted(astgen_core::Target::new(&mention.file, prefix)));
        }
    }
    Some(cut)
}

/// Lets a function be `main`, if `main` does no more than call it.
fn as_main(index: &IndexedTree<'_>, node: &Node) -> Option<Reduction> {
    let Syntax::Item(Item::Fn(function)) = &node.syntax else { return None };
    let (main, main_function) = index.main()?;
    let (signature, name) = (&function.sig, function.sig.ident.to_string());
    let calls = index.mentions_outside(&name, &node.place).len();
    // A loop that was never run may have no way out.
    let may_loop =
        ["loop", "while"].iter().any(|it| !index.mentions_within(it, &node.place).is_empty());
    let fits = index.tree.parent(node).is_none()
        && main.place != node.place
        && signature.inputs.is_empty()
        && matches!(signature.output, ReturnType::Default)
        && [calls, index.mentions_within(&name, &main.place).len()].iter().all_equal()
        && main_function.block.stmts.len() == calls
        && (calls == 1 || calls == 0 && !may_loop);
    fits.then(|| {
        vec![deleted(main.place.clone()), (node.place_of(&signature.ident), "main".into())]
    })
}
