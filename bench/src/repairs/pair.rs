//! Lays the tests of a crate's old release over the code of a newer one.

use std::{
    env, fs,
    ops::Range,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use toml::{Table, Value};
use walkdir::WalkDir;

/// Makes `folder` a git repository whose commit has the old code, and whose index and files have the new.
pub(super) fn lay_out(name: &str, old: &str, new: &str, folder: &Path) -> Result<()> {
    let (old, new) = (unpacked(name, old)?, unpacked(name, new)?);
    let git =
        |arguments: &str| run(Command::new("git").args(arguments.split(' ')).current_dir(folder));
    combine(&old, &old, folder)?;
    [
        "init",
        "add .",
        "-c user.name=bench -c user.email=bench@example.org commit -m old",
        "rm -r .",
    ]
    .into_iter()
    .try_for_each(git)?;
    combine(&new, &old, folder)?;
    git("add .")
}

fn run(command: &mut Command) -> Result<()> {
    let ran = command.output()?;
    ensure!(ran.status.success(), "{command:?} fails: {}", String::from_utf8_lossy(&ran.stderr));
    Ok(())
}

/// The folder in which cargo keeps a release.
fn unpacked(name: &str, version: &str) -> Result<PathBuf> {
    run(Command::new("cargo")
        .args(["info", &format!("{name}@{version}")])
        .current_dir(env::temp_dir()))?;
    let home = env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or(env::home_dir().map(|it| it.join(".cargo")));
    let registries =
        fs::read_dir(home.context("there is no home folder")?.join("registry/src"))?.flatten();
    registries
        .map(|it| it.path().join(format!("{name}-{version}")))
        .find(|it| it.is_dir())
        .context("cargo has not unpacked it")
}

/// The path of each file in `root`, and what it holds.
fn files(root: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let files = WalkDir::new(root)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .filter(|it| it.file_type().is_file());
    files
        .map(|it| {
            Ok((it.path().strip_prefix(root)?.to_string_lossy().into_owned(), fs::read(it.path())?))
        })
        .collect()
}

/// Writes the release `code` without its tests, and then those `tests` that need no other crate.
fn combine(code: &Path, tests: &Path, folder: &Path) -> Result<()> {
    let write = |path: &str, bytes: &[u8]| {
        fs::create_dir_all(folder.join(path).parent().unwrap_or(folder))
            .and_then(|()| fs::write(folder.join(path), bytes))
    };
    let left_out = [
        "tests/",
        "benches/",
        "examples/",
        "Cargo.lock",
        "Cargo.toml.orig",
        "rust-toolchain",
        ".cargo-ok",
        ".gitignore",
    ];
    for (path, bytes) in
        files(code)?.into_iter().filter(|(path, _)| !left_out.iter().any(|it| path.starts_with(it)))
    {
        match (path.as_str(), std::str::from_utf8(&bytes)) {
            ("Cargo.toml", Ok(text)) => write(&path, manifest(text)?.as_bytes())?,
            (_, Ok(text)) if path.starts_with("src/") && path.ends_with(".rs") => {
                write(&path, without_tests(text).as_bytes())?
            }
            _ => write(&path, &bytes)?,
        }
    }
    let helpers = test_dependencies(&fs::read_to_string(tests.join("Cargo.toml"))?.parse()?);
    for (path, bytes) in files(tests)? {
        let (Ok(text), is_rust) = (String::from_utf8(bytes), path.ends_with(".rs")) else {
            continue;
        };
        let is_test_file = path.split(['/', '.']).any(|it| it == "test" || it == "tests");
        let is_whole =
            path.starts_with("tests/") || path.starts_with("src/") && is_rust && is_test_file;
        let own = if is_whole {
            text
        } else {
            test_items(&text).into_iter().map(|it| &text[it]).join("\n\n")
        };
        let is_self_contained = || own.parse().is_ok_and(|it| !mentions(it, &helpers));
        if is_whole && (!is_rust || is_self_contained()) {
            write(&path, own.as_bytes())?;
        } else if path.starts_with("src/") && is_rust && !own.is_empty() && is_self_contained() {
            let product = fs::read_to_string(folder.join(&path)).unwrap_or_default();
            write(&path, format!("{}\n\n{own}\n", product.trim_end()).as_bytes())?;
        }
    }
    Ok(write(".gitignore", b"target\nCargo.lock\n")?)
}

/// Without doctests, lints, further targets and the dependencies of tests.
fn manifest(text: &str) -> Result<String> {
    let mut manifest: Table = text.parse()?;
    manifest.retain(|key, _| {
        !["bin", "test", "bench", "example", "lints", "profile", "dev-dependencies"].contains(&key)
    });
    let platforms = manifest
        .get_mut("target")
        .and_then(Value::as_table_mut)
        .into_iter()
        .flat_map(|it| it.iter_mut());
    platforms
        .filter_map(|(_, it)| it.as_table_mut())
        .for_each(|it| drop(it.remove("dev-dependencies")));
    manifest
        .get_mut("package")
        .and_then(Value::as_table_mut)
        .context("it has no package")?
        .remove("autotests");
    let library = manifest
        .entry("lib")
        .or_insert(Table::new().into())
        .as_table_mut()
        .context("its `lib` is no table")?;
    library.insert("doctest".to_owned(), false.into());
    manifest.insert("workspace".to_owned(), Table::new().into());
    Ok(manifest.to_string())
}

/// The crates that only its tests are sure to have.
fn test_dependencies(manifest: &Table) -> Vec<String> {
    let platforms =
        manifest.get("target").and_then(Value::as_table).into_iter().flat_map(|it| it.values());
    let tables = platforms.filter_map(Value::as_table).chain([manifest]);
    let is_needed = |name: &String| {
        manifest
            .get("dependencies")
            .and_then(|it| it.get(name))
            .is_some_and(|it| it.get("optional").is_none())
    };
    let names =
        tables.filter_map(|it| it.get("dev-dependencies")?.as_table()).flat_map(Table::keys);
    names.filter(|it| !is_needed(it)).map(|it| it.replace('-', "_")).collect()
}

fn mentions(tokens: TokenStream, names: &[String]) -> bool {
    tokens.into_iter().any(|tree| match tree {
        TokenTree::Group(group) => mentions(group.stream(), names),
        other => names.contains(&other.to_string()),
    })
}

fn without_tests(text: &str) -> String {
    let mut rest = text.to_owned();
    test_items(text).into_iter().rev().for_each(|it| rest.replace_range(it, ""));
    // The old tests may trip a lint.
    let is_strict =
        |line: &str| ["#![deny(", "#![cfg_attr(test, deny("].iter().any(|it| line.starts_with(it));
    let (mut kept, mut is_in_attribute) = (String::new(), false);
    for line in rest.split_inclusive('\n') {
        is_in_attribute |= is_strict(line);
        kept.push_str(if is_in_attribute { "" } else { line });
        is_in_attribute &= !line.contains(']');
    }
    kept
}

/// The items at the top of a file that have `#[test]` or `#[cfg(test)]`. It goes by tokens, since old
/// editions have syntax that no longer parses.
fn test_items(text: &str) -> Vec<Range<usize>> {
    let (mut items, mut start, mut is_test) = (Vec::new(), None, false);
    let mut trees = text.parse::<TokenStream>().unwrap_or_default().into_iter().peekable();
    while let Some(tree) = trees.next() {
        let (range, dense) = (tree.span().byte_range(), tree.to_string().replace(' ', ""));
        let is_comment = text[range.clone()].starts_with('/');
        let is_inner = dense == "#" && trees.next_if(|it| it.to_string() == "!").is_some();
        if is_inner {
            trees.next();
            continue;
        }
        let first = if is_comment { start } else { Some(*start.get_or_insert(range.start)) };
        is_test |=
            dense == "[test]" || dense == "[cfg(test)]" || dense.starts_with("[cfg(all(test");
        if dense == ";"
            || matches!(&tree, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace)
        {
            let end = trees
                .next_if(|it| it.to_string() == ";")
                .map_or(range.end, |it| it.span().byte_range().end);
            items.extend(first.filter(|_| is_test).map(|it| it..end));
            (start, is_test) = (None, false);
        }
    }
    items
}
