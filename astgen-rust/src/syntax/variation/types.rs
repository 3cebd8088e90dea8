//! Writes a type in another way.

use syn::{Item, Type};

use super::{
    change::Change,
    input::{Input, Variations},
    names::path_in_std,
};
use crate::syntax::tree::{Node, Syntax};

pub(super) fn vary(input: &Input<'_>, node: &Node) -> Variations {
    let Syntax::Type(ty) = &node.syntax else { return Vec::new() };
    let mut variations =
        input.rewrites(node, &[("brackets/type", "(#it)"), ("macro/type", "@tokens!(#selected)")]);
    if matches!(ty, Type::ImplTrait(_) | Type::TraitObject(_)) {
        variations.extend(input.rewrites(
            node,
            &[("type/more-bounds", "#it + Send"), ("type/lifetime-bound", "#it + 'static")],
        ));
        return variations;
    }
    variations.extend(input.rewrites(
        node,
        &[
            ("alias/generic", "@Same<#it>"),
            ("alias/projection", "<#it as @Itself>::Own"),
            ("type/inferred", "_"),
            // These suit a declaration that no code makes a value for.
            ("type/reference", "&'static #it"),
            ("type/pointer", "*const #it"),
            ("type/tuple", "(#it,)"),
            ("type/array", "[#it; 1 + 1]"),
            ("type/function", "fn(&u8) -> #it"),
            ("type/trait-object", "Box<dyn Fn(&u8) -> #it + Send>"),
        ],
    ));
    let alias = format!("\ntype Aliased = {};\n", input.copy(&node.place));
    let name = if input.is_in_root_module(node) { "Aliased" } else { "crate::Aliased" };
    variations.push((
        "alias/named",
        Change::new(node.place.clone(), name).and(input.end_of_root(), alias),
    ));

    if let Some(name) = input.words_in(&node.place).next().filter(|_| matches!(ty, Type::Path(_))) {
        let path = path_in_std(name).map_or("self::".to_owned(), |it| format!("::std::{it}::"));
        variations.push(("path/type", Change::new(node.start(), path)));
    }
    let own_type = input.tree.ancestors(node).find_map(|outer| match &outer.syntax {
        Syntax::Item(Item::Impl(it)) => {
            Some(outer.place_of(&it.self_ty)).filter(|it| *it != node.place)
        }
        _ => None,
    });
    match own_type.map(|it| input.copy(&it)) {
        Some(own) if own == input.copy(&node.place) => {
            variations.push(("alias/self", input.rewrite(node, "Self")))
        }
        Some(own) if input.copy(&node.place) == "Self" => {
            variations.push(("alias/not-self", Change::new(node.place.clone(), own)))
        }
        _ => {}
    }
    variations
}
