//! Cuts that do away with modules and files.

use astgen_core::{Program, Reduction, Target};
use itertools::Itertools;
use syn::Item;

use crate::syntax::index::{IndexedTree, deleted, inside, unwrapped};
use crate::syntax::tree::{Node, Syntax, Tree};

pub(super) fn cuts(index: &IndexedTree<'_>) -> Vec<Reduction> {
    let mut cuts = Vec::new();
    for node in &index.tree.nodes {
        match &node.syntax {
            Syntax::Item(Item::Mod(it)) => cuts.extend(match &it.content {
                Some((braces, _)) => {
                    let body = inside(&node.part(braces.span.join().byte_range()));
                    Some(dissolved(index, node, &it.ident.to_string(), &body))
                }
                None => inlined(index.tree, node),
            }),
            Syntax::Item(Item::Use(_)) => {}
            Syntax::Expression(syn::Expr::Path(_)) | Syntax::Type(syn::Type::Path(_)) => {
                let first =
                    index.tree.tokens_in(&node.place).first().map(|it| node.part(it.range()));
                let prefix = first.and_then(|it| index.with_next(&it, "::"));
                let is_relative = |it: &Target| {
                    ["crate", "self", "super"]
                        .iter()
                        .any(|word| index.tree.text(it).starts_with(word))
                };
                cuts.extend(prefix.filter(is_relative).map(|it| vec![deleted(it)]));
            }
            _ => {}
        }
    }
    // A file that no `mod` leads to is not built.
    let program = index.tree.program;
    let others = program.files().filter(|(path, text)| *path != program.root() && !text.is_empty());
    cuts.extend(others.map(|(path, text)| vec![deleted(Target::new(path, 0..text.len()))]));
    cuts
}

/// Leaves the items of a module in its place, and drops its name from the paths to them.
fn dissolved(index: &IndexedTree<'_>, module: &Node, name: &str, body: &Target) -> Reduction {
    let mut cut = unwrapped(&module.place, body);
    let steps = index.mentions(name).iter().chain(index.mentions_within("super", body));
    for step in steps.filter_map(|it| index.with_next(it, "::")) {
        let item = index.tree.around(&step).find(|it| it.is_item());
        let import = item.filter(|it| matches!(it.syntax, Syntax::Item(Item::Use(_))));
        cut.push(deleted(import.map_or(step.clone(), |it| it.place.clone())));
    }
    cut
}

/// Moves the file of `mod name;` into braces, once it declares no files of its own.
fn inlined(tree: &Tree<'_>, declaration: &Node) -> Option<Reduction> {
    let (parent, program) = (&declaration.place.file, tree.program);
    let (folder, stem) = parent.strip_suffix(".rs")?.rsplit_once('/').map_or_else(
        || (String::new(), parent.trim_end_matches(".rs")),
        |(folder, stem)| (format!("{folder}/"), stem),
    );
    let own = (parent != program.root() && stem != "mod").then(|| stem.to_owned());
    let names = tree.ancestors(declaration).collect_vec().into_iter().rev().chain([declaration]);
    let names = names.filter_map(|it| Some(it.name()?.to_string()));
    let path = folder + &own.into_iter().chain(names).join("/").replace("r#", "");
    let (path, text) = [format!("{path}.rs"), format!("{path}/mod.rs")]
        .into_iter()
        .find_map(|path| program.file(&path).map(|text| (path, text)))?;
    if file_modules(tree).any(|it| it.place.file == path) {
        return None;
    }
    let semicolon = declaration.part(declaration.place.range.end - 1..declaration.place.range.end);
    Some(vec![(semicolon, format!(" {{\n{text}\n}}")), deleted(Target::new(path, 0..text.len()))])
}

fn file_modules<'t>(tree: &'t Tree<'_>) -> impl Iterator<Item = &'t Node> {
    let is_in_a_file =
        |it: &&Node| matches!(&it.syntax, Syntax::Item(Item::Mod(it)) if it.content.is_none());
    tree.nodes.iter().filter(is_in_a_file)
}

/// The next step from a crate to a program of one file: a module moves into its parent, and at last
/// the root gets a `main`. `None` if there is no more to do.
pub(crate) fn in_one_file(program: &Program) -> Option<Reduction> {
    let tree = Tree::of(program);
    let moves = file_modules(&tree).filter_map(|it| inlined(&tree, it)).concat();
    let end = program.file(program.root())?.len();
    let main = (Target::cursor(program.root(), end), "\nfn main() {}\n".to_owned());
    let has_main = IndexedTree::of(&tree).main().is_some();
    let needs_main = !has_main && syn::parse_file(program.file(program.root())?).is_ok();
    Some(moves).filter(|it| !it.is_empty()).or_else(|| needs_main.then(|| vec![main]))
}
