//! An item that has moved, or that a test got through an import of the code under test.
//!
//! ```text
//! use shop::Cart;    ->  use shop::cart::Cart;
//! Vec::new()         ->  use std::vec::Vec;        // once the crate is `no_std`
//! ```

use itertools::Itertools;
use syn::{Item, ItemUse, UseTree};

use super::{
    compile_error::{CompileError, place_of},
    fix::Fix,
    names::is_unresolved,
};
use crate::{
    api::Kind,
    edit::{self, Edit},
    source::Place,
};

/// What `no_std` takes away: each name, or method, with the import that brings it back.
#[rustfmt::skip]
const PRELUDE: [(&str, &str); 13] = [
    ("Box", "boxed::Box"), ("String", "string::String"), ("Vec", "vec::Vec"), ("ToString", "string::ToString"),
    ("to_string", "string::ToString"), ("ToOwned", "borrow::ToOwned"), ("to_owned", "borrow::ToOwned"),
    ("vec", "vec"), ("format", "format"), ("print", "print"), ("println", "println"), ("eprintln", "eprintln"), ("dbg", "dbg"),
];
const MAX_PATHS: usize = 4;

/// One name that a `use` brings in.
#[derive(Clone)]
struct Leaf {
    segments: Vec<(String, Place)>,
    /// Such as ` as Other`.
    rename: String,
}

pub(super) fn fixes(error: &CompileError<'_>) -> Vec<Fix> {
    let Some((name, place)) = error.name_at(error.place, error.label) else { return Vec::new() };
    let mut fixes = Vec::new();
    if is_unresolved(error) && ["std", "core", "alloc"].contains(&name) {
        fixes.extend(declaration(error, name).into_iter().chain(import(error, name)));
    }
    match error.around.items.last() {
        Some(Item::Use(item)) if is_unresolved(error) || error.is(&["E0252", "E0254", "E0255"]) => {
            fixes.extend(in_use(error, item, name, place))
        }
        _ if is_unresolved(error) => fixes.extend(in_code(error, name, place)),
        _ => {}
    }
    fixes
}

fn in_code(error: &CompileError<'_>, name: &str, place: Place) -> Vec<Fix> {
    let path = error.around.paths.last().and_then(|it| error.sources.written(it));
    let is_member = !error
        .is(&["E0405", "E0412", "E0422", "E0425", "E0433", "E0531", "E0532", "E0574", "E0603", ""]);
    // A name that was the crate's own is not the one that another crate happens to have.
    let is_importable = |it: &crate::api::ApiItem| {
        it.kind != Kind::Import && (it.owner.is_none() || it.kind == Kind::Variant)
    };
    let is_guess = !is_member
        && error.changes.old_items(name).any(is_importable)
        && !error.changes.now.named(name).any(|it| is_importable(it) || it.kind == Kind::Import);
    if let Some(path) = path.filter(|it| it.start < place.start && !is_member) {
        let whole = Place { end: place.end, ..path };
        return paths_to(error, name)
            .into_iter()
            .map(|it| Fix::replacing("import", whole, it).guessed_if(is_guess))
            .collect();
    }
    let lost = error.changes.old_items(name).filter(|it| {
        it.kind == Kind::Import && error.changes.now.named(name).all(|it| it.kind == Kind::Import)
    });
    let lost = lost
        .sorted_by_key(|it| it.file != error.sources.files[place.file].path)
        .map(|it| it.ty.clone());
    let prelude = PRELUDE
        .iter()
        .filter(|it| it.0 == name && is_member == name.starts_with("to_"))
        .map(|(_, it)| format!("std::{it}"));
    let paths = match is_member {
        true => prelude.chain(suggested(error, None)).collect_vec(),
        false => prelude.chain(lost.take(1)).chain(paths_to(error, name)).collect(),
    };

    let imports = paths
        .iter()
        .unique()
        .take(MAX_PATHS)
        .filter_map(|it| Some(import(error, it)?.guessed_if(is_guess)));
    // A private constant that is gone can live on in the tests.
    let constant = error
        .changes
        .old_items(name)
        .find(|it| it.kind == Kind::Constant && it.owner.is_none() && !is_member);
    imports
        .chain(constant.and_then(|it| Some(addition(error, it.source.as_deref()?)?.weak_if(true))))
        .collect()
}

fn in_use(error: &CompileError<'_>, item: &ItemUse, name: &str, place: Place) -> Vec<Fix> {
    let sources = error.sources;
    let mut leaves = Vec::new();
    flatten(error, &item.tree, &[], &mut leaves);
    let spans = error.diagnostic.spans.iter().filter(|it| it.is_primary);
    let blamed = spans
        .filter_map(|it| {
            error.name_at(place_of(sources, it)?, it.label.as_deref().unwrap_or_default())
        })
        .map(|it| it.1)
        .collect_vec();
    let is_blamed = |leaf: &Leaf| {
        leaf.segments.iter().any(|(_, it)| blamed.contains(it)) || leaf.rename.ends_with(name)
    };
    let rewritten = |new_path: &dyn Fn(&Leaf) -> Option<String>| {
        let paths = leaves.iter().filter_map(|leaf| {
            let path = if is_blamed(leaf) {
                new_path(leaf)?
            } else {
                leaf.segments.iter().map(|it| &it.0).join("::")
            };
            Some(path + &leaf.rename)
        });
        Some(Fix::new("import", vec![with_paths(error, item, paths.collect())?]))
    };

    let mut fixes = Vec::new();
    // Since the edition of 2018, a path from the crate's root says so.
    let is_first =
        leaves.iter().any(|it| it.segments[0].1 == place) && error.is(&["E0432", "E0433"]);
    if is_first
        && error.changes.now.named(name).any(|it| it.module.is_empty() && it.owner.is_none())
    {
        let start = item
            .leading_colon
            .as_ref()
            .and_then(|it| sources.place_of(it))
            .map_or(place.start, |it| it.start);
        fixes.push(Fix::replacing("import", Place { start, ..place }, format!("crate::{name}")));
    }
    let moves = |leaf: &Leaf| {
        let own = leaf
            .segments
            .iter()
            .rev()
            .map(|it| &*it.0)
            .find(|it| !["*", "self"].contains(it))
            .unwrap_or_default();
        let end = if leaf.segments.last().is_some_and(|it| it.0 == "*") { "::*" } else { "" };
        let renamed = error
            .changes
            .successors(own, &[])
            .into_iter()
            .filter(|it| it.is_sure && it.new.owner.is_none() && it.new.name != own);
        let paths = paths_to(error, own)
            .into_iter()
            .chain(renamed.flat_map(|it| paths_to(error, &it.new.name)));
        paths
            .map(|it| it + end)
            .filter(|it| *it != leaf.segments.iter().map(|it| &it.0).join("::"))
            .collect_vec()
    };
    let count = leaves
        .iter()
        .filter(|it| is_blamed(it) && is_unresolved(error))
        .map(|it| moves(it).len())
        .max()
        .unwrap_or(0);
    let has_new_name = blamed.len() == 1
        && error
            .changes
            .successors(name, &[])
            .iter()
            .any(|it| it.is_sure && it.new.owner.is_none() && it.new.module == it.old.module);
    // A new name is put in by `names`, which keeps the layout.
    if !has_new_name {
        fixes.extend(
            (0..count.min(MAX_PATHS)).filter_map(|at| {
                rewritten(&|leaf| moves(leaf).into_iter().take(at + 1).next_back())
            }),
        );
        // If the name is used, the next build says where.
        fixes.extend(rewritten(&|_| None));
    }
    fixes
}

fn flatten(
    error: &CompileError<'_>,
    tree: &UseTree,
    before: &[(String, Place)],
    leaves: &mut Vec<Leaf>,
) {
    let with = |node: &dyn quote::ToTokens| {
        let segment =
            error.sources.place_of(&node).map(|it| (error.sources.text(it).to_owned(), it));
        before.iter().cloned().chain(segment).collect_vec()
    };
    match tree {
        UseTree::Path(it) => flatten(error, &it.tree, &with(&it.ident), leaves),
        UseTree::Group(it) => it.items.iter().for_each(|it| flatten(error, it, before, leaves)),
        UseTree::Rename(it) => {
            leaves.push(Leaf { segments: with(&it.ident), rename: format!(" as {}", it.rename) })
        }
        UseTree::Name(_) | UseTree::Glob(_) => {
            leaves.push(Leaf { segments: with(tree), rename: String::new() })
        }
    }
}

/// The edit that makes `item` import just `paths`, with a line for each module.
fn with_paths(error: &CompileError<'_>, item: &ItemUse, paths: Vec<String>) -> Option<Edit> {
    let (whole, tree) = (error.sources.place_of(item)?, error.sources.place_of(&item.tree)?);
    if paths.is_empty() {
        return Some(edit::removal(error.sources, whole));
    }
    let head = error.sources.text(Place { end: tree.start, ..whole }).trim_end_matches(':');
    let split =
        paths.iter().unique().map(|it| it.rsplit_once("::").unwrap_or(("", it))).collect_vec();
    let lines = split.iter().map(|it| it.0).unique().map(|module| {
        let names = split.iter().filter(|it| it.0 == module).map(|it| it.1).collect_vec();
        match (module, &names[..]) {
            (_, ["self"]) => format!("{head}{module};"),
            ("", [only]) => format!("{head}{only};"),
            (_, [only]) => format!("{head}{module}::{only};"),
            _ => format!(
                "{head}{module}{}{{{}}};",
                if module.is_empty() { "" } else { "::" },
                names.join(", ")
            ),
        }
    });
    Some(Edit::new(whole, lines.collect_vec().join(&error.sources.line_break(whole))))
}

/// Where an item called `name` may be found now, from the likeliest.
fn paths_to(error: &CompileError<'_>, name: &str) -> Vec<String> {
    let items =
        error.changes.now.named(name).filter(|it| it.owner.is_none() || it.kind == Kind::Variant);
    let is_defined = error.changes.now.named(name).any(|it| it.kind != Kind::Import);
    let own = items.filter(|_| is_defined).flat_map(|item| {
        let root = (error.crate_of)(&item.file);
        // It may be exported further up, by a `*`.
        let depths =
            (0..=item.module.len()).rev().filter(|&it| it == item.module.len() || root != "crate");
        let path = |depth: usize| {
            [&root]
                .into_iter()
                .chain(&item.module[..depth])
                .chain(&item.owner)
                .chain([&item.name])
                .join("::")
        };
        depths
            .map(|depth| {
                (
                    (item.module.len() - depth, item.kind == Kind::Import && depth > 0, depth),
                    path(depth),
                )
            })
            .collect_vec()
    });
    let (suggested, own) = (suggested(error, Some(name)), own.sorted().map(|it| it.1));
    let (foreign, near): (Vec<_>, Vec<_>) = suggested
        .into_iter()
        .partition(|it| ["std::", "core::", "alloc::"].iter().any(|root| it.starts_with(root)));
    near.into_iter().chain(own).chain(foreign).unique().collect()
}

/// The paths that rustc suggests to import: those that end in `name`, or else all.
fn suggested(error: &CompileError<'_>, name: Option<&str>) -> Vec<String> {
    let replacements = error
        .diagnostic
        .children
        .iter()
        .flat_map(|it| &it.spans)
        .filter_map(|it| it.suggested_replacement.as_deref());
    let paths = replacements.map(str::trim).filter_map(|text| {
        let path = text.strip_prefix("use ").unwrap_or(text).trim_end_matches(';');
        let is_wanted = name.map_or(text.starts_with("use "), |name| {
            path.strip_suffix(name).is_some_and(|it| it.ends_with("::"))
        });
        is_wanted.then(|| path.to_owned())
    });
    let was_imported = |path: &String| {
        error
            .changes
            .old_items(path.rsplit(':').next().unwrap_or(path))
            .any(|it| it.ty.split_once("::").map(|it| it.1) == path.split_once("::").map(|it| it.1))
    };
    paths.sorted_by_key(|it| !was_imported(it)).collect()
}

fn import(error: &CompileError<'_>, path: &str) -> Option<Fix> {
    addition(error, &format!("use {path};"))
}

/// Adds `item` to the module that has the error, or if that is no test code, to the function.
fn addition(error: &CompileError<'_>, item: &str) -> Option<Fix> {
    let sources = error.sources;
    let inline = error
        .around
        .items
        .iter()
        .rev()
        .find_map(|it| if let Item::Mod(it) = it { it.content.as_ref() } else { None });
    let items = inline.map_or(&sources.files[error.place.file].syntax.items, |(_, items)| items);
    let first = items
        .iter()
        .find(|it| matches!(it, Item::Use(_)))
        .or(items.first())
        .and_then(|it| sources.place_of(it));
    let is_test_module = |first: &Place| {
        error.test_code.regions.iter().any(|it| {
            it.holds(*first) && it != first
                || it.start == 0
                    && it.end == sources.files[it.file].text.len()
                    && it.file == first.file
        })
    };
    let first = first
        .filter(is_test_module)
        .or_else(|| sources.place_of(error.around.blocks.first()?.stmts.first()?))?;
    Some(Fix::replacing(
        "import",
        first.at(first.start),
        format!("{item}{}", sources.line_break(first)),
    ))
}

/// Links one of the standard crates into the program's tests.
fn declaration(error: &CompileError<'_>, name: &str) -> Option<Fix> {
    let (root, line) =
        (&error.sources.files[error.test_code.root?], format!("extern crate {name};"));
    let first = error.sources.place_of(root.syntax.items.first()?)?;
    let line_break = error.sources.line_break(first);
    let text = format!("#[cfg(test)]{line_break}{line}{line_break}");
    (!root.text.contains(&text))
        .then(|| Fix::replacing("import", first.at(first.start), text + &line_break))
}
