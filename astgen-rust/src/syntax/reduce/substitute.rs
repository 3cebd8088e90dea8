//! Cuts that write what a name stands for wherever it is used, and drop the name.

use astgen_core::{Reduction, Target};
use itertools::Itertools;
use syn::{Expr, Item, Stmt};

use super::{declarations::declared_name, without_overlaps};
use crate::syntax::index::{IndexedTree, deleted, inside, plain_value};
use crate::syntax::{
    expand::expansion,
    lex,
    tree::{Node, Syntax},
};

pub(super) fn cuts(index: &IndexedTree<'_>) -> Vec<Reduction> {
    let mut cuts = resolved_aliases(index);
    cuts.extend(expanded_macros(index));
    for node in &index.tree.nodes {
        match &node.syntax {
            Syntax::Statement(Stmt::Local(it)) => {
                cuts.extend(it.init.as_ref().and_then(|it| inlined(index, node, &it.expr)));
            }
            Syntax::Item(Item::Const(it)) => cuts.extend(inlined(index, node, &it.expr)),
            Syntax::Item(Item::Static(it)) => cuts.extend(inlined(index, node, &it.expr)),
            Syntax::Item(Item::Fn(it)) => cuts.extend(without_function(index, node, it)),
            Syntax::Item(Item::Struct(_) | Item::Enum(_)) => {
                cuts.extend(everywhere(index, node, "u32"));
            }
            _ => {}
        }
    }
    // Only a cut that shrinks the program may be made, or reducing would not end.
    cuts.retain(|cut| {
        let cut = without_overlaps(cut.clone());
        let written = cut.iter().map(|(_, text)| lex(text).map_or(0, |it| it.len()));
        written.sum::<usize>() < cut.iter().map(|(it, _)| index.tree.tokens_in(it).len()).sum()
    });
    cuts
}

/// Removes `declaration`, and writes `text` for each mention of its name.
fn everywhere(index: &IndexedTree<'_>, declaration: &Node, text: &str) -> Option<Reduction> {
    let uses = index.mentions_outside(&declared_name(declaration)?, &declaration.place);
    let uses = uses.into_iter().map(|it| (it.clone(), text.to_owned())).collect_vec();
    (!uses.is_empty()).then(|| [uses, vec![deleted(declaration.place.clone())]].concat())
}

fn inlined(index: &IndexedTree<'_>, declaration: &Node, value: &Expr) -> Option<Reduction> {
    let text = index.tree.text(&declaration.place_of(value));
    let mut cut = everywhere(index, declaration, text)?;
    let is_loose = matches!(
        value,
        Expr::Binary(_) | Expr::Cast(_) | Expr::Closure(_) | Expr::Range(_) | Expr::Reference(_)
    );
    for (place, written) in cut.iter_mut().filter(|(_, it)| is_loose && !it.is_empty()) {
        let parent = index.expression_at(place).and_then(|it| index.tree.parent(it));
        let stands_alone =
            [";", ",", ")", "}"].iter().any(|it| index.with_next(place, it).is_some())
                && !matches!(
                    parent.and_then(Node::expression),
                    Some(Expr::Binary(_) | Expr::Unary(_) | Expr::Reference(_))
                );
        if !stands_alone {
            *written = format!("({text})");
        }
    }
    Some(cut)
}

/// Each call becomes a plain value, its only argument, or a `println!` of that.
fn without_function(
    index: &IndexedTree<'_>,
    node: &Node,
    function: &syn::ItemFn,
) -> Vec<Reduction> {
    let calls = index.mentions_outside(&function.sig.ident.to_string(), &node.place);
    let calls = calls.into_iter().map(|mention| {
        let call = index.tree.around(mention).nth(1)?;
        let Expr::Call(it) = call.expression()? else { return None };
        let argument = it.args.iter().exactly_one().ok().map(|it| match it {
            Expr::Reference(borrow) => (call.place_of(it), call.place_of(&borrow.expr)),
            _ => (call.place_of(it), call.place_of(it)),
        });
        Some((&call.place, argument))
    });
    let Some(calls) = calls.collect::<Option<Vec<_>>>().filter(|it| !it.is_empty()) else {
        return Vec::new();
    };
    let around = |call: &Target, argument: &Target, before: &str, after: &str| {
        vec![
            (Target::new(&call.file, call.range.start..argument.range.start), before.to_owned()),
            (Target::new(&call.file, argument.range.end..call.range.end), after.to_owned()),
        ]
    };
    type Rewrite<'a> = &'a dyn Fn(&Target, Option<&(Target, Target)>) -> Option<Reduction>;
    let with_each = |rewrite: Rewrite<'_>| {
        let edits = calls.iter().map(|(call, argument)| rewrite(call, argument.as_ref()));
        Some(
            [edits.collect::<Option<Vec<_>>>()?.concat(), vec![deleted(node.place.clone())]]
                .concat(),
        )
    };
    let cuts = match &function.sig.output {
        syn::ReturnType::Type(_, ty) => {
            let value = plain_value(index.tree.text(&node.place_of(ty)));
            [
                with_each(&|call, _| Some(vec![(call.clone(), value?.to_owned())])),
                with_each(&|call, argument| Some(around(call, &argument?.0, "", ""))),
            ]
        }
        syn::ReturnType::Default => {
            let body = inside(&node.place_of(&function.block));
            let prints = index.tree.text(&body).contains("print");
            let printed = |call: &Target, argument: Option<&(Target, Target)>| {
                Some(around(call, &argument.filter(|_| prints)?.1, "println!(\"{:?}\", ", ")"))
            };
            [
                with_each(&printed),
                with_each(&|call, argument| Some(around(call, &argument?.0, "", ""))),
            ]
        }
    };
    cuts.into_iter().flatten().collect()
}

/// For each type alias without parameters, and each import under another name, the program without it.
pub(crate) fn resolved_aliases(index: &IndexedTree<'_>) -> Vec<Reduction> {
    let resolved = index.tree.nodes.iter().filter_map(|node| match &node.syntax {
        Syntax::Item(Item::Type(it)) if it.generics.params.is_empty() => {
            everywhere(index, node, index.tree.text(&node.place_of(&it.ty)))
        }
        Syntax::Use(syn::UseTree::Rename(it)) if it.rename != "_" => {
            let uses = index.mentions_outside(&it.rename.to_string(), &node.place);
            let places = uses.into_iter().chain([&node.place]);
            Some(places.map(|place| (place.clone(), it.ident.to_string())).collect())
        }
        _ => None,
    });
    resolved.collect()
}

/// For each `macro_rules!` that is simple enough, the program with its calls expanded.
pub(crate) fn expanded_macros(index: &IndexedTree<'_>) -> Vec<Reduction> {
    let expanded = index.tree.nodes.iter().filter_map(|node| {
        let Syntax::Item(Item::Macro(definition)) = &node.syntax else { return None };
        let calls = index.mentions_outside(&definition.ident.as_ref()?.to_string(), &node.place);
        let calls = calls.into_iter().map(|it| expansion(index.tree, node, it));
        let calls = calls.collect::<Option<Vec<_>>>().filter(|it| !it.is_empty())?;
        Some(without_overlaps([calls, vec![deleted(node.place.clone())]].concat()))
    });
    expanded.collect()
}
