//! Finds the files that hold seed programs, and reads them.

use std::{
    collections::HashMap,
    env,
    fmt::Display,
    fs,
    path::{Path, PathBuf},
};

use astgen_cargo::read_source;
use astgen_core::Language;
use astgen_generators::seeds::{self, Seed};
use astgen_hunt::{Error, text};
use astgen_rust::syntax::plain;
use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

/// The package that has the tests of rust-analyzer's assists. Building astgen downloads it.
const PACKAGE: &str = "ra_ap_ide_assists-";

/// A seed, with its file and line.
#[derive(Clone)]
pub(super) struct NamedSeed {
    pub(super) name: String,
    pub(super) seed: Seed,
}

impl NamedSeed {
    pub(super) fn new(file: impl Display, seed: Seed) -> NamedSeed {
        NamedSeed { name: format!("{file}:{}", seed.line), seed }
    }
}

/// The newest copy of the engine's tests in Cargo's registry folder.
pub(super) fn engine_tests() -> Option<PathBuf> {
    let children =
        |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path());
    let home = env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or(env::home_dir().map(|it| it.join(".cargo")));
    let packages =
        home.into_iter().flat_map(|it| children(it.join("registry/src"))).flat_map(children);
    let versions = packages.filter_map(|path| {
        let version = path.file_name()?.to_str()?.strip_prefix(PACKAGE)?;
        Some((version.split('.').map(|it| it.parse().ok()).collect::<Option<Vec<u32>>>()?, path))
    });
    versions.max().map(|(_, path)| path)
}

/// Each distinct seed at or below `folders`. The first of every file comes before the second of any,
/// so that a short run reaches the tests of every assist.
pub(super) fn read(folders: &[PathBuf], language: &dyn Language) -> Result<Vec<NamedSeed>, Error> {
    let mut found = Vec::new();
    for folder in folders {
        let before = found.len();
        for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_source) {
            let path = match entry {
                Ok(entry) => entry.into_path(),
                Err(error) if error.depth() > 0 => continue,
                Err(error) => {
                    let cause = error.io_error().map_or(error.to_string(), ToString::to_string);
                    return Err(Error::Usage(format!("cannot read {}: {cause}", folder.display())));
                }
            };
            // The name is part of case ids, which must be the same on every machine of a run.
            let inside = path.strip_prefix(folder).ok().filter(|it| !it.as_os_str().is_empty());
            let file = inside.unwrap_or(path.file_name().unwrap_or_default().as_ref()).display();
            let named = |seed: Seed| NamedSeed::new(&file, seed);
            found.extend(in_file(&path).into_iter().map(named).enumerate());
            language.release();
        }
        if found.len() == before {
            let why = "it has no Rust program in a string, a doc comment or a Markdown file";
            return Err(Error::unusable(folder, why));
        }
    }
    found.sort_by_key(|(position_in_file, _)| *position_in_file);
    let seeds = found.into_iter().map(|(_, it)| it);
    let seeds = seeds.unique_by(|it| {
        (it.seed.program.clone(), it.seed.target.clone(), it.seed.tests_of.clone())
    });
    // Two folders may have a file of the same name, and one line may hold two seeds.
    let mut uses = HashMap::<String, usize>::new();
    let with_own_name =
        |it: NamedSeed| match *uses.entry(it.name.clone()).and_modify(|n| *n += 1).or_insert(1) {
            1 => it,
            number => NamedSeed { name: format!("{}#{number}", it.name), ..it },
        };
    Ok(seeds.map(with_own_name).collect())
}

/// Leaves out hidden folders, builds, and astgen's own output.
fn is_source(entry: &DirEntry) -> bool {
    let is_marked = ["CACHEDIR.TAG", ".astgen"].iter().any(|it| entry.path().join(it).exists());
    entry.depth() == 0 || !is_marked && !entry.file_name().to_string_lossy().starts_with('.')
}

/// A file that cannot be read has no seeds: a parser's test data is often broken on purpose.
fn in_file(path: &Path) -> Vec<Seed> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let seeds = match path.extension().and_then(|it| it.to_str()).filter(|_| path.is_file()) {
        Some("rs") => read_source(path).ok().map(|it| seeds::in_rust_file(&stem, &plain(&it))),
        Some("md") => text::read(path).ok().map(|it| seeds::in_markdown(&it)),
        _ => None,
    };
    seeds.unwrap_or_default()
}
