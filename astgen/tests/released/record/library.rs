//! What the library exports, according to rustdoc.

use std::{collections::HashMap, fs, process::Command};

use astgen_xtask::{root, run};
use rustdoc_types::{Crate, FORMAT_VERSION, Id, Item, ItemEnum, ItemKind, ItemSummary};

/// The crates whose exports are promised. A path in the first is preferred to one in the others.
const STABLE: [&str; 4] = ["astgen", "astgen-core", "astgen-rust", "astgen-derive"];
/// The crates from which those re-export.
const INTERNAL: [&str; 5] =
    ["astgen-engines", "astgen-generators", "astgen-hunt", "astgen-oracles", "astgen-repair"];

pub(crate) struct Library {
    pub(crate) crates: Vec<Crate>,
    /// Every path that a user can import.
    pub(crate) paths: Vec<String>,
    /// The first of those for each item, by the path at which the item is defined.
    exported: HashMap<(Vec<String>, ItemKind), String>,
}

impl Library {
    pub(crate) fn document() -> Library {
        let packages = || STABLE.into_iter().chain(INTERNAL);
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(root()).args(["doc", "--locked", "--no-deps", "--lib"]);
        cargo.args(["--no-default-features", "--target-dir", "target/api"]);
        cargo.args(["--config", r#"profile.dev.package."*".opt-level=0"#]);
        cargo.args(packages().map(|name| format!("--package={name}")));
        // rustdoc's JSON is unstable, so only recording uses it. The tests need just the compiler.
        cargo.env("RUSTC_BOOTSTRAP", "1");
        run(cargo.env("RUSTDOCFLAGS", "-Zunstable-options --output-format json")).unwrap();

        let crates: Vec<_> = packages().map(read).collect();
        let mut exports = Vec::new();
        for krate in &crates[..STABLE.len()] {
            let module = &krate.index[&krate.root];
            collect(&crates, krate, module, module.name.as_ref().unwrap(), &mut exports);
        }
        let paths = exports.iter().map(|(path, _)| path.clone()).collect();
        let exported = exports.into_iter().rev().filter_map(|(path, definition)| {
            definition.map(|it| ((it.path.clone(), it.kind), path))
        });
        let exported = exported.collect();
        Library { crates, paths, exported }
    }

    /// The path by which a user names the item `id` of `krate`, if astgen exports it.
    pub(crate) fn exported_path(&self, krate: &Crate, id: Id) -> Option<&str> {
        let definition = krate.paths.get(&id)?;
        self.exported.get(&(definition.path.clone(), definition.kind)).map(String::as_str)
    }

    /// The same for any item, those of std and of the dependencies included.
    pub(crate) fn path(&self, krate: &Crate, id: Id) -> Option<String> {
        let exported = self.exported_path(krate, id).map(str::to_owned);
        exported.or_else(|| foreign_path(&krate.paths.get(&id)?.path))
    }
}

fn read(package: &str) -> Crate {
    let file = root().join(format!("target/api/doc/{}.json", package.replace('-', "_")));
    let json: serde_json::Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    assert_eq!(json["format_version"], FORMAT_VERSION, "use the rustdoc-types of this toolchain");
    serde_json::from_value(json).unwrap()
}

/// Adds each path at or below `module`, which is exported as `prefix`, with its item's definition.
fn collect<'c>(
    crates: &'c [Crate],
    krate: &'c Crate,
    module: &Item,
    prefix: &str,
    exports: &mut Vec<(String, Option<&'c ItemSummary>)>,
) {
    let ItemEnum::Module(module) = &module.inner else { return };
    for item in module.items.iter().map(|id| &krate.index[id]) {
        let (name, id) = match &item.inner {
            ItemEnum::Use(import) => ((!import.is_glob).then_some(&import.name), import.id),
            _ => (item.name.as_ref(), Some(item.id)),
        };
        let path = name.map_or(prefix.to_owned(), |name| format!("{prefix}::{name}"));
        let definition = id.and_then(|id| krate.paths.get(&id));
        exports.extend(name.map(|_| (path.clone(), definition)));
        if let Some((krate, item)) = definition.and_then(|it| find_module(crates, it)) {
            collect(crates, krate, item, &path, exports);
        }
    }
}

fn find_module<'c>(crates: &'c [Crate], wanted: &ItemSummary) -> Option<(&'c Crate, &'c Item)> {
    let is_wanted = |it: &ItemSummary| it.kind == ItemKind::Module && it.path == wanted.path;
    crates.iter().filter(|_| wanted.kind == ItemKind::Module).find_map(|krate| {
        let (id, _) = krate.paths.iter().find(|(_, it)| it.crate_id == 0 && is_wanted(it))?;
        Some((krate, krate.index.get(id)?))
    })
}

/// rustdoc gives the path of a definition, which often leads through private modules.
fn foreign_path(definition: &[String]) -> Option<String> {
    let definition: Vec<_> = definition.iter().map(String::as_str).collect();
    let (name, modules) = definition.split_last()?;
    let module = match modules {
        ["core", "sync", "atomic"] => "std::sync::atomic".to_owned(),
        ["core" | "alloc" | "std", module, ..] => format!("std::{module}"),
        ["syn", module @ ("parse" | "punctuated" | "token")] => {
            format!("astgen::rust::syn::{module}")
        }
        [krate @ ("syn" | "quote" | "proc_macro2"), ..] => format!("astgen::rust::{krate}"),
        ["rayon", module, ..] => format!("astgen::rayon::{module}"),
        ["serde" | "serde_core", ..] => "serde".to_owned(),
        ["serde_json", ..] => "serde_json".to_owned(),
        _ => return None,
    };
    Some(format!("{module}::{name}"))
}
