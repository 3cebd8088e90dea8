//! Spells a name in another way, or makes a name that the engine wrote mean something else.

use astgen_core::Target;
use itertools::Itertools;
use syn::Item;

use super::{
    change::Change,
    focus::Focus,
    input::{Input, Variations},
};
use crate::syntax::tree::{Node, Syntax, holds};

/// The types and traits of the prelude that a program may well define for itself, by their module.
#[rustfmt::skip]
const PRELUDE: [(&str, &[&str]); 9] = [
    ("option", &["Option"]), ("result", &["Result"]), ("boxed", &["Box"]), ("string", &["String"]), ("vec", &["Vec"]),
    ("default", &["Default"]), ("convert", &["From", "Into", "TryFrom"]), ("iter", &["Iterator"]),
    ("primitive", &["bool", "char", "str", "u8", "u32", "i32", "usize"]),
];

/// The module of `std` that has `name`, if it needs no import.
pub(super) fn path_in_std(name: &str) -> Option<&'static str> {
    PRELUDE.iter().find(|(_, names)| names.contains(&name)).map(|(module, _)| *module)
}

pub(super) fn vary(input: &Input<'_>, node: &Node) -> Variations {
    let Some(name) = own_name(input, node) else { return Vec::new() };
    let is_type = name.starts_with(char::is_uppercase);
    let mut names = vec![
        ("name/raw", "r#type".to_owned()),
        ("name/needlessly-raw", format!("r#{name}")),
        ("name/keyword-in-other-case", if is_type { "Match" } else { "Loop" }.to_owned()),
        ("name/not-ascii", if is_type { "Ärger" } else { "übrig" }.to_owned()),
        ("name/underscore", format!("_{name}")),
    ];
    let is_parameter = |it: &Node| matches!(it.syntax, Syntax::GenericParam(_));
    // Two things of one name: it compiles where they lie in different scopes or namespaces.
    let others = input
        .tree
        .nodes
        .iter()
        .filter(|it| is_parameter(it) == is_parameter(node))
        .filter_map(|it| Some((own_name(input, it)?, it.place.range.start)));
    let others =
        others.filter(|(it, _)| *it != name && it.starts_with(char::is_uppercase) == is_type);
    let nearest = others.min_by_key(|(_, start)| start.abs_diff(node.place.range.start));
    names.extend(nearest.map(|(other, _)| ("clash/with-neighbour", other)));
    names.into_iter().map(|(variation, new)| (variation, renamed(input, &name, &new))).collect()
}

/// For each name that the engine wrote, gives it another meaning where it was written.
pub(super) fn clashes(input: &Input<'_>, focus: &Focus<'_>) -> Variations {
    let is_name = |word: &str| {
        syn::parse_str::<syn::Ident>(word).is_ok()
            && input.request.new_name.as_deref() != Some(word)
    };
    let mut variations = Variations::new();
    for (place, word) in
        focus.written.iter().filter(|(_, word)| is_name(word)).unique_by(|(_, word)| word)
    {
        let is_declared = input.tree.nodes.iter().any(|it| it.name().is_some_and(|it| it == word));
        if is_declared {
            variations.extend(shadowed(input, place, word).map(|it| ("clash/shadowed", it)));
        } else if let Some(module) = path_in_std(word).filter(|it| *it != "primitive") {
            let qualified = input
                .mentions(word)
                .filter(|it| input.token_before(it) != ":" || !is_in_path(input, it));
            let qualified = qualified.map(|it| (it, format!("std::{module}::{word}")));
            let own = match word.as_str() {
                "Result" => "\ntype Result<T> = std::result::Result<T, ()>;\n".to_owned(),
                _ => format!("\nstruct {word} {{}}\n"),
            };
            variations
                .push(("clash/prelude", Change::new(input.end_of_root(), own).and_all(qualified)));
        } else if input.mentions(word).next().is_none()
            && !matches!(&**word, "Some" | "None" | "Ok" | "Err")
        {
            let is_alike = |it: &String| {
                it.starts_with(char::is_uppercase) == word.starts_with(char::is_uppercase)
            };
            let near =
                focus.nodes.iter().filter_map(|it| own_name(input, it)).filter(is_alike).unique();
            variations
                .extend(near.take(2).map(|it| ("clash/with-written", renamed(input, &it, word))));
        }
    }
    variations
}

fn is_in_path(input: &Input<'_>, place: &Target) -> bool {
    input.copy(&Target::new(&place.file, 0..place.range.start)).ends_with("::")
}

/// Declares `name` again just before the statement at `place`, if nothing from there on uses it.
fn shadowed(input: &Input<'_>, place: &Target, name: &str) -> Option<Change> {
    let statement =
        input.tree.around(place).find(|it| matches!(it.syntax, Syntax::Statement(_)))?;
    let block = input.tree.parent(statement)?;
    let is_type = name.starts_with(char::is_uppercase);
    // An item is seen in all of its block.
    let start = if is_type { block.place.range.start } else { statement.place.range.start };
    let scope = block.part(start..block.place.range.end);
    let declaration =
        if is_type { format!("struct {name};\n") } else { format!("let {name} = 77;\n") };
    input
        .mentions(name)
        .all(|it| !holds(&scope, &it))
        .then(|| Change::new(statement.start(), declaration))
}

/// The name that `node` declares, if the program is free to choose it.
fn own_name(input: &Input<'_>, node: &Node) -> Option<String> {
    let is_fixed = match &node.syntax {
        Syntax::Use(syn::UseTree::Name(_)) => true,
        Syntax::Item(Item::Mod(it)) => it.content.is_none(),
        _ => false,
    };
    let name = node.name().filter(|_| !is_fixed)?.to_string();
    (name != "main" && name != "_" && input.request.new_name.as_ref() != Some(&name))
        .then_some(name)
}

fn renamed(input: &Input<'_>, old: &str, new: &str) -> Change {
    Change::default().and_all(input.mentions(old).map(|it| (it, new.to_owned())))
}
