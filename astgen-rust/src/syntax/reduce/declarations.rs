//! Cuts that remove something with a name.

use astgen_core::{Reduction, Target};
use itertools::Itertools;
use syn::{Expr, Item, Pat, Stmt};

use crate::syntax::index::{IndexedTree, deleted};
use crate::syntax::tree::{Node, Syntax, holds};

/// Each item that nothing mentions, or whose mentions may mean something else.
pub(super) fn unused(index: &IndexedTree<'_>) -> Vec<Reduction> {
    let items = index.tree.nodes.iter().filter(|it| it.is_item() && !is_main(it));
    let mut cuts = Vec::new();
    for item in items {
        let name = item.name().map(ToString::to_string);
        if name.is_none_or(|it| {
            index.mentions_outside(&it, &item.place).is_empty() || index.is_declared_twice(&it)
        }) {
            cuts.push(vec![deleted(item.place.clone())]);
        }
    }
    cuts
}

/// Each declaration with the statements, arms and items that mention it.
pub(super) fn with_their_uses(index: &IndexedTree<'_>) -> Vec<Reduction> {
    let declarations = index.tree.nodes.iter().filter(|it| !is_main(it));
    let cuts = declarations.filter_map(|node| {
        let name = declared_name(node)?;
        let uses = index.mentions_outside(&name, &node.place);
        let users: Vec<_> =
            uses.iter().map(|it| removal_of_user(index, node, it)).collect::<Option<_>>()?;
        let own = match node.syntax {
            Syntax::Field(_) | Syntax::Variant(_) => index.without_element(&node.place, ","),
            _ if users.is_empty() => return None,
            _ => deleted(node.place.clone()),
        };
        Some(users.into_iter().chain([own]).collect_vec())
    });
    cuts.collect()
}

fn is_main(node: &Node) -> bool {
    matches!(&node.syntax, Syntax::Item(Item::Fn(it)) if it.sig.ident == "main")
}

/// The name of an item, a field, a variant, or a `let` of one variable.
pub(super) fn declared_name(node: &Node) -> Option<String> {
    match &node.syntax {
        Syntax::Statement(Stmt::Local(local)) => {
            let untyped = if let Pat::Type(it) = &local.pat { &*it.pat } else { &local.pat };
            if let Pat::Ident(it) = untyped { Some(it.ident.to_string()) } else { None }
        }
        Syntax::Field(_) | Syntax::Variant(_) => node.name().map(ToString::to_string),
        _ => node.name().filter(|_| node.is_item()).map(ToString::to_string),
    }
}

/// Removes the smallest part around `mention` that a program can do without.
fn removal_of_user(
    index: &IndexedTree<'_>,
    declaration: &Node,
    mention: &Target,
) -> Option<(Target, String)> {
    if matches!(declaration.syntax, Syntax::Field(_)) {
        let mut fields = index.tree.around(mention).flat_map(|node| match &node.syntax {
            Syntax::Expression(Expr::Struct(it)) => {
                it.fields.iter().map(|it| node.place_of(it)).collect()
            }
            Syntax::Pattern(Pat::Struct(it)) => {
                it.fields.iter().map(|it| node.place_of(it)).collect()
            }
            _ => Vec::new(),
        });
        if let Some(field) = fields.find(|it| it.range.start == mention.range.start) {
            return Some(index.without_element(&field, ","));
        }
    }
    let user = index.tree.around(mention).find(|it| {
        it.is_item()
            || matches!(it.syntax, Syntax::Statement(_) | Syntax::Arm(_) | Syntax::Field(_))
    })?;
    match user.syntax {
        _ if is_main(user) || holds(&user.place, &declaration.place) => None,
        Syntax::Field(_) => Some(index.without_element(&user.place, ",")),
        _ => Some(deleted(user.place.clone())),
    }
}
