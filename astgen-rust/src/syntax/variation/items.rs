//! Varies an item where it stands: its attributes, its qualifiers, and who declares it.

use astgen_core::Target;
use syn::{FnArg, Item, ReturnType, UseTree};

use super::{
    change::Change,
    generics::declare,
    input::{Input, Variations},
};
use crate::syntax::tree::{Node, Syntax};

pub(super) fn vary(input: &Input<'_>, node: &Node) -> Variations {
    match &node.syntax {
        Syntax::Signature(signature) => of_signature(input, node, signature),
        Syntax::Use(tree) => of_import(input, node, tree),
        Syntax::Field(_) | Syntax::Variant(_) => of_member(input, node),
        Syntax::Item(item) => {
            [of_member(input, node), by_macro(input, node), of_item(input, node, item)].concat()
        }
        _ if node.is_item() => [of_member(input, node), by_macro(input, node)].concat(),
        _ => Vec::new(),
    }
}

/// The variations that are of no one place.
pub(super) fn of_program(input: &Input<'_>) -> Variations {
    // Only an older edition can lack what an engine writes. Each edition also costs a batch its own builds.
    let older = Change { edition: Some("2021"), ..Change::default() };
    (input.tree.program.edition() == "2024")
        .then_some(("edition/older", older))
        .into_iter()
        .collect()
}

fn of_member(input: &Input<'_>, node: &Node) -> Variations {
    let mut variations = input.writes(
        node,
        &node.start(),
        &[
            ("attribute/item", "#[allow(unused)]\n"),
            ("attribute/cfg", "#[cfg(all())]\n"),
            ("comment/documentation", "/// Nöte.\n"),
            ("comment/before-item", "// note\n"),
        ],
    );
    let start = input.after_attributes(node);
    let first = node.part(start.range.start..start.range.start + "pub ".len());
    variations.extend(match input.copy(&first) {
        "pub " => input.writes(
            node,
            &first,
            &[
                ("visibility/crate", "pub(crate) "),
                ("visibility/super", "pub(super) "),
                ("visibility/private", ""),
            ],
        ),
        _ if matches!(
            node.syntax,
            Syntax::Variant(_) | Syntax::Item(Item::Impl(_)) | Syntax::TraitItem(_)
        ) =>
        {
            Vec::new()
        }
        _ => input.writes(
            node,
            &start,
            &[
                ("visibility/public", "pub "),
                ("visibility/crate", "pub(crate) "),
                ("visibility/in-path", "pub(in crate) "),
            ],
        ),
    });
    if let Syntax::Variant(_) = node.syntax {
        variations.extend(input.writes(
            node,
            &node.start(),
            &[
                ("member/unit-variant", "Other,\n"),
                ("member/tuple-variant", "Other(u8, u8),\n"),
                ("attribute/variant-switched-off", "#[cfg(any())]\nOther,\n"),
            ],
        ));
        variations.push(("member/discriminant", Change::new(node.end(), " = 1 << 3")));
    }
    if let Syntax::Field(syn::Field { ident: Some(_), .. }) = node.syntax {
        variations.extend(input.writes(
            node,
            &node.start(),
            &[
                ("member/field", "other: u8,\n"),
                ("attribute/field-switched-off", "#[cfg(any())]\nother: u8,\n"),
            ],
        ));
    }
    variations
}

fn by_macro(input: &Input<'_>, node: &Node) -> Variations {
    let mut variations = input.rewrites(
        node,
        &[
            ("macro/item", "@tokens! { #selected }"),
            ("attribute/item-switched-off", "#[cfg(any())]\n#copy\n#selected"),
        ],
    );
    // An engine offers nothing inside the definition of a macro.
    if input.has_target(&node.place) {
        return variations;
    }
    let declared = |parameter: &str, argument: &str, edits: &[_]| {
        let text = input.moved(&node.place, edits);
        let definition = format!("macro_rules! declare {{ ({parameter}) => {{ {text} }}; }}\n");
        let outermost =
            input.tree.ancestors(node).next().filter(|_| !matches!(node.syntax, Syntax::Item(_)));
        Change::new(outermost.unwrap_or(node).start(), definition)
            .and(node.place.clone(), format!("declare!({argument});"))
    };
    variations.push(("declared-by-macro/whole", declared("", "", &[])));
    let hole = match &node.syntax {
        Syntax::Item(Item::Impl(it)) => Some((node.place_of(&it.self_ty), "$hole:ty")),
        _ => node.name().map(|it| (node.place_of(it), "$hole:ident")),
    };
    variations.extend(hole.map(|(place, parameter)| {
        (
            "declared-by-macro/with-argument",
            declared(parameter, input.copy(&place), &[(place, "$hole".to_owned())]),
        )
    }));
    variations
}

fn of_item(input: &Input<'_>, node: &Node, item: &Item) -> Variations {
    let before = |place: Target| node.part(place.range.start..place.range.start);
    let with_where = |brace: &syn::token::Brace, generics: &syn::Generics| {
        let place = before(node.part(brace.span.open().byte_range()));
        generics
            .where_clause
            .is_none()
            .then(|| ("bound/where", Change::new(place, "where Self: Sized ")))
    };
    let mut variations = Variations::new();
    match item {
        Item::Struct(syn::ItemStruct { fields: syn::Fields::Named(fields), generics, .. }) => {
            variations.extend(with_where(&fields.brace_token, generics))
        }
        Item::Struct(syn::ItemStruct { semi_token: Some(end), .. }) => variations
            .push(("bound/where", Change::new(before(node.place_of(end)), " where Self: Sized"))),
        Item::Enum(it) => variations.extend(with_where(&it.brace_token, &it.generics)),
        Item::Impl(it) => variations.extend(with_where(&it.brace_token, &it.generics)),
        Item::Trait(it) => {
            variations.extend(with_where(&it.brace_token, &it.generics));
            let generic =
                Change::default().and_all(declare(node, &it.ident, &it.generics, "X = u8"));
            let inside = it.brace_token.span.open().byte_range().end;
            variations.push(("generic/trait", generic));
            variations.extend(input.writes(
                node,
                &node.part(inside..inside),
                &[
                    ("member/constant", " const OTHER: u8 = 0;"),
                    ("member/generic-method", " fn other<X>(_: X) where Self: Sized {}"),
                ],
            ));
        }
        _ => {}
    }
    if matches!(item, Item::Struct(_) | Item::Enum(_)) {
        variations.extend(input.writes(
            node,
            &node.start(),
            &[
                ("attribute/derive", "#[derive(Clone, Debug, PartialEq)]\n"),
                ("attribute/repr", "#[repr(C)]\n"),
                ("attribute/non-exhaustive", "#[non_exhaustive]\n"),
            ],
        ));
    }
    // The same name in the other namespace, which every import of it brings along.
    let twin = node.name().and_then(|name| match item {
        Item::Mod(_) | Item::Enum(_) | Item::Trait(_) | Item::Type(_) => {
            Some((name, format!("\npub fn {name}() {{}}"), format!("\nconst _: fn() = {name};")))
        }
        Item::Fn(_) | Item::Const(_) | Item::Static(_) => Some((
            name,
            format!("\npub mod {name} {{ pub struct Twin; }}"),
            format!("\nconst _: {name}::Twin = {name}::Twin;"),
        )),
        _ => None,
    });
    variations.extend(twin.map(|(name, twin, mention)| {
        let imports = input.tree.nodes.iter().filter(|it| {
            matches!(it.syntax, Syntax::Use(UseTree::Name(_))) && it.name() == Some(name)
        });
        let imports = imports.filter_map(|it| input.tree.ancestors(it).find(|it| it.is_item()));
        let mentions = imports.chain([node]).map(|it| (it.end(), mention.clone()));
        ("clash/other-namespace", Change::new(node.end(), twin).and_all(mentions))
    }));
    variations
}

fn of_signature(input: &Input<'_>, node: &Node, signature: &syn::Signature) -> Variations {
    if signature.ident == "main" {
        return Vec::new();
    }
    let mut variations = input.writes(
        node,
        &node.start(),
        &[
            ("qualifier/const", "const "),
            ("qualifier/async", "async "),
            ("qualifier/unsafe", "unsafe "),
            ("qualifier/extern", "extern \"C\" "),
        ],
    );
    let lifetime = declare(node, &signature.ident, &signature.generics, "'a");
    variations.push(("generic/unused-lifetime", Change::default().and_all(lifetime)));
    if signature.generics.where_clause.is_none() {
        variations.push(("bound/where", Change::new(node.end(), " where u8: Copy,")));
    }
    let close = signature.paren_token.span.close().byte_range();
    if matches!(signature.output, ReturnType::Default) {
        variations
            .push(("type/unit-returned", Change::new(node.part(close.end..close.end), " -> ()")));
    }
    if !signature.inputs.empty_or_trailing() {
        variations.push((
            "layout/parameter-comma",
            Change::new(node.part(close.start..close.start), ","),
        ));
    }
    if let Some(FnArg::Receiver(receiver)) = signature.inputs.first() {
        let place = node.place_of(receiver);
        variations.extend(input.writes(
            node,
            &place,
            match input.copy(&place) {
                "&self" => &[
                    ("receiver/typed", "self: &Self"),
                    ("receiver/mutable", "&mut self"),
                    ("receiver/owned", "self"),
                ],
                "&mut self" => {
                    &[("receiver/typed", "self: &mut Self"), ("receiver/owned", "mut self")]
                }
                _ => &[
                    ("receiver/typed", "self: Self"),
                    ("receiver/mutable", "mut self"),
                    ("receiver/boxed", "self: Box<Self>"),
                ],
            },
        ));
    }
    variations
}

fn of_import(input: &Input<'_>, node: &Node, tree: &UseTree) -> Variations {
    let mut variations = input.rewrites(node, &[("import/braces", "{#selected}")]);
    if input.tree.parent(node).is_some_and(Node::is_item) {
        variations.extend(input.writes(
            node,
            &node.start(),
            &[
                ("import/from-self", "self::"),
                ("import/from-crate", "crate::"),
                ("import/from-outside", "::"),
            ],
        ));
    }
    variations.extend(match tree {
        UseTree::Name(_) => input.rewrites(
            node,
            &[
                ("import/self", "#selected::{self}"),
                ("import/renamed-to-itself", "#selected as #copy"),
                ("import/unnamed", "#selected as _"),
                ("import/twice", "{#selected, #copy as Other}"),
            ],
        ),
        _ => input.rewrites(node, &[("import/empty-group", "{#selected, {},}")]),
    });
    variations
}
