//! Puts a stand-in for each failing doctest into the copy.

use std::{fs, path::Path};

use astgen_cargo::{Error as IoError, Package};

use crate::{
    Declined, Error, Failing,
    doctest::Doctest,
    suite::{Selection, Suite},
    user_files::{StandIn, UserFiles},
};

/// Adds one for each of the `failed` doctests that the filter asks about, and whose code can be found.
pub(super) fn add(
    suite: &mut Suite,
    files: &mut UserFiles,
    failed: &[Declined],
) -> Result<(), Error> {
    let mut found: Vec<_> =
        failed.iter().filter_map(|it| Some((&it.test, line_of(&it.test)?))).collect();
    found.retain(|(it, _)| it.name.contains(&suite.options.filter));
    found.sort_by_key(|(test, line)| (&test.target, *line));
    for (number, (test, line)) in found.into_iter().enumerate() {
        let Some((package, host, text, doctest)) = find(suite, test, line) else { continue };
        let library =
            package.targets.iter().find(|it| it.doctest).map(|it| it.name.replace('-', "_"));
        let Some(library) = library else { continue };
        let Some(manifest) = suite.workspace.relative(&package.manifest_path) else { continue };

        let name = format!("astgen_doctest_{number}");
        let path = format!("{}tests/{name}.rs", manifest.trim_end_matches("Cargo.toml"));
        declare(suite, &manifest, &name)?;
        suite.base.insert(path.clone(), doctest.stand_in(&library));
        files.note(&host, &text);
        files.stand_ins.push(StandIn {
            path,
            test: Failing { target: host, ..test.clone() },
            doctest,
        });
    }
    suite.write_copy(&Default::default())
}

pub(super) fn selection(suite: &Suite, stand_in: &StandIn) -> Selection {
    suite.selection_of_added(
        &Path::new(&stand_in.path).file_stem().unwrap_or_default().to_string_lossy(),
    )
}

fn line_of(doctest: &Failing) -> Option<usize> {
    doctest.name.rsplit_once("(line ")?.1.split_once(')')?.0.parse().ok()
}

/// The package of `test`, the path and the text of the file that holds it, and its code. They are
/// read from the real tree, since a migration may have moved the lines of the copy.
fn find(suite: &Suite, test: &Failing, line: usize) -> Option<(Package, String, String, Doctest)> {
    let at = |file: &str, line: usize| {
        let (package, path) = locate(suite, file)?;
        let text = fs::read_to_string(suite.workspace.root().join(&path)).ok()?;
        Doctest::at(&text, line).map(|doctest| (package, path, text, doctest))
    };
    // For included documentation, rustdoc may count on from the line of the attribute.
    let text = fs::read_to_string(suite.workspace.root().join(&test.target)).ok()?;
    let item = test.name.split_once(" - ")?.1.split("(line ").next()?.trim().rsplit("::").next()?;
    let lines: Vec<_> = text.lines().take(line + 3).collect();
    let included = lines.iter().enumerate().rev().find_map(|(before, attribute)| {
        let name = attribute.split_once("doc = include_str!(\"")?.1.split_once('"')?.0;
        let found =
            at(Path::new(&test.target).with_file_name(name).to_str()?, line.checked_sub(before)?)?;
        let next = lines[before..].iter().find(|it| !it.trim_start().starts_with(['#', '/']));
        Some((
            found,
            item.is_empty() && attribute.contains("#![")
                || !item.is_empty() && next.is_some_and(|it| it.contains(item)),
        ))
    });
    match included {
        Some((found, true)) => Some(found),
        _ => at(&test.target, line).or(included.map(|it| it.0)),
    }
}

/// The package of the `file` that rustdoc names, and the file's plain path from the root.
fn locate(suite: &Suite, file: &str) -> Option<(Package, String)> {
    let root = suite.scratch.root().canonicalize().ok()?;
    let real = root.join(file).canonicalize().ok()?;
    let is_inside = |it: &&Package| {
        it.manifest_path
            .parent()
            .is_some_and(|it| suite.workspace.root().join(file).starts_with(it))
    };
    let package = suite
        .workspace
        .packages()
        .iter()
        .filter(is_inside)
        .max_by_key(|it| it.manifest_path.as_str().len())?;
    Some((package.clone(), real.strip_prefix(root).ok()?.to_str()?.to_owned()))
}

/// Names the test in the copy's `manifest`, if cargo might not find it by itself.
fn declare(suite: &Suite, manifest: &str, name: &str) -> Result<(), Error> {
    let path = suite.scratch.root().join(manifest);
    let text = fs::read_to_string(&path).map_err(IoError::at(path))?;
    if text.contains("autotests") || text.contains("[[test]]") {
        suite.scratch.write(manifest, &format!("{text}\n[[test]]\nname = \"{name}\"\n"))?;
    }
    Ok(())
}
