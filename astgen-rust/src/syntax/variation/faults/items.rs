//! The faults of declarations, imports and modules. Most show elsewhere, at a use.

use astgen_core::Target;
use itertools::Itertools;
use syn::{Expr, Item, UseTree};

use super::{Change, Fault, Input, replace, selected};
use crate::syntax::tree::{Node, Syntax, holds};

pub(super) const FAULTS: &[(&str, Fault)] = &[
    ("missing-field", |input, node| {
        let in_literal =
            field_uses(input, node)?.into_iter().find(|it| input.token_before(it) != ".")?;
        Some(Change::new(input.with_comma(&node.place), "").selecting(input, &in_literal))
    }),
    ("missing-accessed-field", |input, node| {
        let access =
            field_uses(input, node)?.into_iter().find(|it| input.token_before(it) == ".")?;
        let fields = match &input.tree.parent(node)?.syntax {
            Syntax::Item(Item::Struct(it))
                if it.fields.len() == 1 && it.generics.params.is_empty() =>
            {
                Change::new(node.place_of(&it.fields), ";")
            }
            _ => Change::new(input.with_comma(&node.place), ""),
        };
        Some(fields.selecting(input, &access))
    }),
    ("private-field", |input, node| {
        let Syntax::Field(field) = &node.syntax else { return None };
        let outside =
            field_uses(input, node)?.into_iter().find(|it| is_outside_module(input, node, it))?;
        Some(without_visibility(node, &field.vis)?.selecting(input, &outside))
    }),
    ("private-item", |input, node| {
        let visibility = match &node.syntax {
            Syntax::Item(Item::Fn(it)) => &it.vis,
            Syntax::Item(Item::Const(it)) => &it.vis,
            Syntax::Item(Item::Struct(it)) => &it.vis,
            _ => return None,
        };
        let name = node.name()?.to_string();
        let outside = input.mentions(&name).find(|it| is_outside_module(input, node, it))?;
        Some(without_visibility(node, visibility)?.selecting(input, &outside))
    }),
    ("missing-trait-item", |input, node| {
        let name = node.name().filter(|_| matches!(node.syntax, Syntax::TraitItem(_)))?;
        let is_implementation =
            |it: &&Node| matches!(it.syntax, Syntax::ImplItem(_)) && it.name() == Some(name);
        let implementation = input.tree.nodes.iter().find(is_implementation)?;
        Some(
            Change::new(node.place.clone(), "")
                .selecting(input, &implementation.place_of(implementation.name()?)),
        )
    }),
    ("missing-import", |input, node| {
        let Syntax::Item(Item::Use(import)) = &node.syntax else { return None };
        let names = input
            .tree
            .nodes
            .iter()
            .filter(|it| holds(&node.place, &it.place))
            .filter_map(Node::name);
        let name = names.exactly_one().ok()?.to_string();
        let is_use = |it: &Target| {
            it.file == node.place.file
                && it.range.start > node.place.range.end
                && !matches!(input.token_before(it), ":" | "." | "fn" | "struct" | "mod")
        };
        let first = input
            .mentions(&name)
            .find(is_use)
            .filter(|_| matches!(import.vis, syn::Visibility::Inherited))?;
        Some(Change::new(node.place.clone(), "").selecting(input, &first))
    }),
    ("missing-module-file", |input, node| {
        let file = module_file(input, node)?;
        Some(Change::default().without_file(file).selecting(input, &node.place))
    }),
    ("missing-module", |input, node| {
        let start = Target::cursor(module_file(input, node)?, 0);
        Some(Change::new(node.place.clone(), "").selecting(input, &start))
    }),
    ("extra-braces", |input, node| match &node.syntax {
        Syntax::Use(
            UseTree::Name(_) | UseTree::Rename(_) | UseTree::Glob(_) | UseTree::Path(_),
        ) if input.token_before(&node.place) == ":" => {
            replace(node, &format!("{{{}}}", input.copy(&node.place)))
        }
        _ => None,
    }),
    ("wrong-case", wrong_case),
    ("pasted-json", |input, node| {
        let Syntax::Item(Item::Struct(record)) = &node.syntax else { return None };
        let name = record.ident.to_string();
        let entry = |field: &syn::Field| {
            let key = field.ident.as_ref()?.to_string().replace("r#", "");
            Some(format!(
                "{key:?}: {}",
                json_value(&input.text_of(node, &field.ty).replace(' ', ""))
            ))
        };
        let entries: Vec<_> = record.fields.iter().map(entry).collect::<Option<_>>()?;
        replace(node, &format!("{{ {} }}", entries.join(", ")))
            .filter(|_| input.mentions(&name).count() == 1)
    }),
];

/// Where the field `node` is named in a struct literal or after a dot.
fn field_uses(input: &Input<'_>, node: &Node) -> Option<Vec<Target>> {
    let name = node.name().filter(|_| matches!(node.syntax, Syntax::Field(_)))?.to_string();
    let is_use = |place: &Target| {
        let mut around = input.tree.around(place).filter(|it| it.place != *place);
        matches!(around.next().and_then(Node::expression), Some(Expr::Struct(_) | Expr::Field(_)))
    };
    Some(input.mentions(&name).filter(is_use).collect())
}

fn is_outside_module(input: &Input<'_>, node: &Node, place: &Target) -> bool {
    let module =
        input.tree.ancestors(node).find(|it| matches!(it.syntax, Syntax::Item(Item::Mod(_))));
    let is_in_own_file = node.place.file != input.tree.program.root();
    module.map_or(is_in_own_file && place.file != node.place.file, |it| !holds(&it.place, place))
}

fn without_visibility(node: &Node, visibility: &syn::Visibility) -> Option<Change> {
    (*visibility != syn::Visibility::Inherited).then(|| Change::new(node.place_of(visibility), ""))
}

/// The file of `node`, if that is `mod name;`.
fn module_file<'p>(input: &Input<'p>, node: &Node) -> Option<&'p str> {
    let Syntax::Item(Item::Mod(module)) = &node.syntax else { return None };
    let name = module.content.is_none().then(|| module.ident.to_string().replace("r#", ""))?;
    let is_own = |path: &&str| {
        path.trim_end_matches("/mod.rs").trim_end_matches(".rs").rsplit('/').next() == Some(&name)
    };
    input.tree.program.files().map(|(path, _)| path).find(is_own)
}

/// Gives a name that is declared once the case of another kind of thing, wherever it is written.
fn wrong_case(input: &Input<'_>, node: &Node) -> Option<Change> {
    let name = node.name().filter(|it| *it != "main" && !matches!(node.syntax, Syntax::Use(_)))?;
    let is_only = input.tree.nodes.iter().filter(|it| it.name() == Some(name)).count() == 1;
    let (old, declaration) = (name.to_string(), node.place_of(name));
    let new = if old.starts_with(char::is_uppercase) {
        format!("my_{}", old.to_lowercase())
    } else {
        format!("My{old}")
    };
    let edit = |place: Target| {
        let text = if place == declaration { selected(&new) } else { new.clone() };
        (place, text)
    };
    is_only.then(|| Change::default().and_all(input.mentions(&old).map(edit)))
}

/// A value that a field of the type `ty` could be read from.
fn json_value(ty: &str) -> String {
    let inner = |prefix| ty.strip_prefix(prefix)?.strip_suffix('>');
    match ty {
        "bool" => "true".to_owned(),
        "f64" => "0.5".to_owned(),
        "String" => "\"text\"".to_owned(),
        _ if let Some(element) = inner("Vec<") => format!("[{}]", json_value(element)),
        _ if let Some(value) = inner("Box<") => format!("{{ \"boxed\": {} }}", json_value(value)),
        _ if inner("Option<").is_some() => "null".to_owned(),
        _ => "1".to_owned(),
    }
}
