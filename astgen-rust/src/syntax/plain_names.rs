//! Gives the things that a program declares the short names of an example.

use std::collections::HashSet;

use astgen_core::{Program, Reduction};
use itertools::Itertools;
use syn::{GenericParam, ImplItem, Item, TraitItem};

use super::{
    index::IndexedTree,
    tree::{Node, Syntax, Tree},
};

/// One renaming for each name that is not plain yet. No two give the same name.
pub(super) fn renamings(program: &Program) -> Vec<Reduction> {
    let tree = Tree::of(program);
    let index = IndexedTree::of(&tree);
    // Renaming these would take moving a file.
    let files = program.files().flat_map(|(path, _)| path.split(['/', '.'])).collect_vec();
    let mut taken = HashSet::new();
    let declared =
        tree.nodes.iter().filter_map(|it| Some((it.name()?.to_string(), choices(&tree, it)?)));
    let declared = declared.unique_by(|(name, _)| name.clone());
    let renamings = declared.filter(|(name, _)| !is_plain(name) && !files.contains(&name.as_str()));
    let renamings = renamings.filter_map(|(name, choices)| {
        let plain =
            choices.iter().find(|it| index.mentions(it).is_empty() && taken.insert(**it))?;
        Some(index.mentions(&name).iter().map(|it| (it.clone(), (*plain).to_owned())).collect())
    });
    renamings.collect()
}

fn is_plain(name: &str) -> bool {
    name == "main" || name.len() <= 2 && name.starts_with(|it: char| it.is_ascii_alphabetic())
}

/// The names for what `node` declares. `None` if it only repeats a name from elsewhere.
pub(super) fn choices(tree: &Tree<'_>, node: &Node) -> Option<&'static [&'static str]> {
    let is_of_trait =
        |it: &Node| matches!(&it.syntax, Syntax::Item(Item::Impl(it)) if it.trait_.is_some());
    Some(match &node.syntax {
        Syntax::Use(syn::UseTree::Name(_)) => return None,
        Syntax::ImplItem(_) if tree.parent(node).is_some_and(is_of_trait) => return None,
        Syntax::Item(Item::Fn(_))
        | Syntax::ImplItem(ImplItem::Fn(_))
        | Syntax::TraitItem(TraitItem::Fn(_)) => &["f", "g", "h", "f2", "g2", "h2"],
        Syntax::Item(Item::Struct(_) | Item::Union(_)) => &["S", "R", "S2", "S3"],
        Syntax::Item(Item::Enum(_)) => &["E", "F", "E2"],
        Syntax::Item(Item::Trait(_)) => &["Tr", "Ts", "Tt"],
        Syntax::Item(Item::Type(_)) | Syntax::TraitItem(TraitItem::Type(_)) => &["Ty", "Tz"],
        Syntax::Item(Item::Mod(_) | Item::Macro(_)) => &["m", "k", "m2", "m3"],
        Syntax::Item(_) | Syntax::ImplItem(_) | Syntax::TraitItem(_) => &["C", "D", "K"],
        Syntax::GenericParam(GenericParam::Const(_)) => &["N", "M"],
        Syntax::GenericParam(_) => &["T", "U", "V"],
        Syntax::Variant(_) => &["A", "B", "C", "D"],
        Syntax::Field(_) => &["a", "b", "c", "d"],
        _ if node.name()?.to_string().starts_with(char::is_uppercase) => &["P", "Q"],
        _ => &["x", "y", "z", "v", "w", "u"],
    })
}
