//! Puts an item and its users in different modules or files, and joins them by each route.

use astgen_core::Target;
use itertools::Itertools;
use syn::Item;

use super::{
    change::{Change, Edit},
    input::{Input, Variations},
};
use crate::syntax::tree::{Node, Syntax, holds};

pub(super) fn vary(input: &Input<'_>, node: &Node) -> Variations {
    if !input.is_in_root_module(node) {
        return Vec::new();
    }
    let is_at_root = |it: &Node| input.tree.parent(it).is_none();
    match &node.syntax {
        Syntax::Use(_)
            if input.tree.ancestors(node).find(|it| it.is_item()).is_some_and(is_at_root) =>
        {
            with_clients(input, node)
        }
        Syntax::Item(Item::Macro(_) | Item::Use(_)) => Vec::new(),
        Syntax::Item(_) if is_at_root(node) => {
            [moved_away(input, node), with_clients(input, node), all_nested(input)].concat()
        }
        _ => Vec::new(),
    }
}

/// The item moves to a module `home`.
fn moved_away(input: &Input<'_>, node: &Node) -> Variations {
    let item = input.moved(&node.place, &made_public(input, node));
    let name = node.name().map(ToString::to_string);
    let import = |route: &str| match name.as_deref() {
        None => String::new(),
        Some("main") => "fn main() { home::main(); }".to_owned(),
        Some(name) => route.replace("NAME", name),
    };
    let inline = |imports: &str, route: &str| {
        Change::new(
            node.place.clone(),
            format!("mod home {{\n{imports}\n{item}\n}}\n{}", import(route)),
        )
    };
    let in_file = |path: &str, imports: &str| {
        let declaration = format!("mod home;\n{}", import("use home::NAME;"));
        Change::new(node.place.clone(), declaration)
            .with_file(path.to_owned(), format!("{imports}\n{item}\n"))
    };
    let (all, needed) = ("use super::*;", needed_imports(input, node));
    let mut variations = vec![
        ("module/imported", inline(all, "use home::NAME;")),
        ("module/sees-only-its-imports", inline(&needed, "use home::NAME;")),
        ("file/imported", in_file("home.rs", all)),
        ("file/sees-only-its-imports", in_file("home/mod.rs", &needed)),
    ];
    if let Some(name) = name.as_deref().filter(|it| *it != "main") {
        let outside = input
            .mentions(name)
            .filter(|it| !holds(&node.place, it) && input.token_before(it) != ".");
        let outside = outside.collect_vec();
        let written = |text: String| outside.iter().map(move |it| (it.clone(), text.clone()));
        variations.extend([
            ("module/glob", inline(all, "use home::*;")),
            (
                "module/re-exported",
                inline(all, "mod shop { pub(crate) use crate::home::NAME; }\nuse shop::NAME;"),
            ),
            ("module/by-path", inline(all, "").and_all(written(format!("home::{name}")))),
            (
                "module/renamed",
                inline(all, "use home::NAME as Known;").and_all(written("Known".to_owned())),
            ),
        ]);
    }
    variations
}

/// Another module uses the name too.
fn with_clients(input: &Input<'_>, node: &Node) -> Variations {
    let Some(name) = node.name().map(ToString::to_string).filter(|it| it != "main") else {
        return Vec::new();
    };
    let is_user = |it: &&Node| {
        matches!(it.syntax, Syntax::Item(Item::Fn(_)))
            && it.place != node.place
            && input.words_in(&it.place).contains(&&*name)
    };
    let client = match input.root_items().find(is_user) {
        Some(user) => format!("{}\n{}", needed_imports(input, user), input.copy(&user.place)),
        None => format!("use crate::{name};"),
    };
    let declared = |text: String| Change::new(input.end_of_root(), text);
    vec![
        ("client/module", declared(format!("\nmod client {{\n{client}\n}}\n"))),
        (
            "client/file",
            declared("\nmod client;\n".to_owned()).with_file("client.rs".to_owned(), client + "\n"),
        ),
        ("client/renaming", declared(format!("\nmod client {{ use super::{name} as Known; }}\n"))),
    ]
}

/// The whole program moves into a module, or into the body of a function.
fn all_nested(input: &Input<'_>) -> Variations {
    let start = input.start_of_root();
    let all = Target::new(&start.file, start.range.start..input.end_of_root().range.end);
    let main = input.root_items().filter(|it| it.name().is_some_and(|it| it == "main"));
    let items = input.moved(&all, &main.flat_map(|it| made_public(input, it)).collect_vec());
    let nested = [
        (
            "nesting/program-in-module",
            format!("mod all {{\n{items}\n}}\nfn main() {{ all::main(); }}\n"),
        ),
        ("nesting/program-in-function", format!("fn main() {{\n{items}\nmain();\n}}\n")),
    ];
    nested.map(|(name, text)| (name, Change::new(all.clone(), text))).into()
}

/// What lets the rest of the crate use `item`, its fields and its methods from outside its module.
fn made_public(input: &Input<'_>, item: &Node) -> Vec<Edit> {
    let (is_named, has_members) = match &item.syntax {
        Syntax::Item(Item::Impl(it)) => (false, it.trait_.is_none()),
        syntax => (true, matches!(syntax, Syntax::Item(Item::Struct(_) | Item::Union(_)))),
    };
    let members = input
        .tree
        .children(item)
        .filter(|it| has_members && matches!(it.syntax, Syntax::Field(_) | Syntax::ImplItem(_)));
    let starts = members.chain(is_named.then_some(item)).map(|it| input.after_attributes(it));
    starts
        .filter(|it| input.token_after(it) != "pub")
        .map(|it| (it, "pub(crate) ".to_owned()))
        .collect()
}

/// An import of each name of the root that `item` mentions, and of each trait.
fn needed_imports(input: &Input<'_>, item: &Node) -> String {
    let imported = input
        .root_items()
        .filter(|it| matches!(it.syntax, Syntax::Item(Item::Use(_))))
        .collect_vec();
    let imported = input
        .tree
        .nodes
        .iter()
        .filter(|it| imported.iter().any(|import| holds(&import.place, &it.place)));
    let is_needed = |node: &&Node| match &node.syntax {
        Syntax::Item(Item::Macro(_)) => false,
        Syntax::Item(Item::Trait(_)) => true,
        _ => node
            .name()
            .is_some_and(|name| name != "self" && input.words_in(&item.place).any(|it| name == it)),
    };
    let needed =
        input.root_items().chain(imported).filter(|it| it.place != item.place).filter(is_needed);
    needed.filter_map(Node::name).unique().map(|name| format!("use crate::{name};")).join("\n")
}
