//! The rules of ARCHITECTURE.md on what may depend on what.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use cargo_metadata::{DependencyKind, MetadataCommand, Package};
use syn::{Item, UseTree, visit::Visit};

/// For each module or crate, those that it uses.
type Graph = BTreeMap<String, BTreeSet<String>>;

fn packages() -> Vec<Package> {
    MetadataCommand::new().current_dir(astgen_xtask::root()).no_deps().exec().unwrap().packages
}

fn parse(path: &Path) -> syn::File {
    syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap()
}

/// Every path that a piece of code imports or spells out, outside of macros.
#[derive(Default)]
struct Paths(Vec<Vec<String>>);

impl Paths {
    fn add(&mut self, mut path: Vec<String>, tree: &UseTree) {
        match tree {
            UseTree::Path(it) => {
                path.push(it.ident.to_string());
                self.add(path, &it.tree);
            }
            UseTree::Group(it) => it.items.iter().for_each(|it| self.add(path.clone(), it)),
            UseTree::Name(it) => self.0.push([path, vec![it.ident.to_string()]].concat()),
            UseTree::Rename(it) => self.0.push([path, vec![it.rename.to_string()]].concat()),
            UseTree::Glob(_) => {}
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|it| it.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }

    // Unit tests may use any part of their crate.
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.ident != "tests" {
            syn::visit::visit_item_mod(self, item);
        }
    }
}

/// The top modules of the crate whose root file is `root`. A name that the root re-exports counts as
/// a use of the module that it comes from.
fn module_graph(root: &Path) -> Graph {
    let (folder, root) = (root.parent().unwrap(), parse(root));
    let mut home = BTreeMap::new();
    let mut exports = Paths::default();
    for item in &root.items {
        match item {
            Item::Mod(it) if it.content.is_none() => {
                _ = home.insert(it.ident.to_string(), it.ident.to_string())
            }
            Item::Use(it) => exports.visit_item_use(it),
            _ => {}
        }
    }
    let modules: Vec<_> = home.keys().cloned().collect();
    for path in exports.0 {
        let path = path.strip_prefix(&["crate".to_owned()]).unwrap_or(&path);
        if modules.contains(&path[0]) {
            home.insert(path[path.len() - 1].clone(), path[0].clone());
        }
    }
    let uses = |module: &String| {
        let top = folder.join(module).with_extension("rs");
        let below = walkdir::WalkDir::new(folder.join(module)).into_iter().flatten();
        let below =
            below.map(|it| it.into_path()).filter(|it| it.extension() == Some("rs".as_ref()));
        let mut used = BTreeSet::new();
        for file in below.chain([top.clone()]).filter(|it| !it.ends_with("tests.rs")) {
            let mut paths = Paths::default();
            paths.visit_file(&parse(&file));
            let from_root =
                paths.0.iter().filter(|it| it[0] == "crate" || it[0] == "super" && file == top);
            used.extend(
                from_root.filter_map(|it| home.get(it.get(1)?)).filter(|it| *it != module).cloned(),
            );
        }
        (module.clone(), used)
    };
    modules.iter().map(uses).collect()
}

fn reachable(graph: &Graph, from: &str) -> BTreeSet<String> {
    let (mut reached, mut pending) = (BTreeSet::new(), vec![from]);
    while let Some(next) = pending.pop() {
        let used = graph.get(next).into_iter().flatten();
        pending.extend(used.filter(|it| reached.insert((*it).clone())).map(String::as_str));
    }
    reached
}

/// Each use that is part of a circle.
fn circles(graph: &Graph) -> Vec<String> {
    let uses = graph.iter().flat_map(|(from, used)| used.iter().map(move |to| (from, to)));
    let closing = uses.filter(|(from, to)| reachable(graph, to).contains(*from));
    closing.map(|(from, to)| format!("{from} -> {to}")).collect()
}

#[test]
fn a_circle_is_seen_through_a_re_export() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("circle");
    fs::create_dir_all(folder.join("b")).unwrap();
    for (path, text) in [
        ("lib.rs", "mod a; mod b; mod c; pub use a::A;"),
        ("a.rs", "pub struct A(super::b::B);"),
        ("b.rs", "mod inner;"),
        ("b/inner.rs", "use crate::{A, c};"),
        ("c.rs", ""),
    ] {
        fs::write(folder.join(path), text).unwrap();
    }
    assert_eq!(circles(&module_graph(&folder.join("lib.rs"))), ["a -> b", "b -> a"]);
}

#[test]
fn the_top_modules_of_no_crate_form_a_circle() {
    let mut found = Vec::new();
    for package in packages() {
        for target in
            package.targets.iter().filter(|it| it.is_lib() || it.is_proc_macro() || it.is_bin())
        {
            let circles = circles(&module_graph(target.src_path.as_std_path()));
            found.extend(circles.iter().map(|it| format!("{}: {it}", package.name)));
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn hunt_has_few_modules_and_its_stages_use_only_earlier_ones() {
    let graph = module_graph(&astgen_xtask::root().join("hunt/src/lib.rs"));
    assert!(graph.len() <= 12, "{graph:#?}");
    let stages = ["plan", "search", "triage", "report", "run"];
    for (earlier, later) in stages.iter().zip(&stages[1..]) {
        assert!(reachable(&graph, later).contains(*earlier), "{later} does not follow {earlier}");
    }
}

#[test]
fn hunt_and_the_oracles_know_no_language() {
    let needs = |package: Package| {
        let normal =
            package.dependencies.into_iter().filter(|it| it.kind == DependencyKind::Normal);
        (package.name.to_string(), normal.map(|it| it.name).collect())
    };
    let graph: Graph = packages().into_iter().map(needs).collect();
    for name in ["astgen-hunt", "astgen-oracles"] {
        let reached = reachable(&graph, name);
        assert!(reached.contains("astgen-core"), "{name}");
        for rust in ["astgen-rust", "astgen-cargo", "syn", "cargo_metadata"] {
            assert!(!reached.contains(rust), "{name} depends on {rust}");
        }
    }
}
