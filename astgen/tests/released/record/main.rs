//! Records what a release offers, for the tests in the folder above; see docs/releases.md.

#[path = "../cases.rs"]
mod cases;
#[path = "../desk.rs"]
mod desk;
mod flags;
mod library;
#[path = "../outputs.rs"]
mod outputs;
mod syntax;
mod uses;

use std::{
    collections::{BTreeMap, BTreeSet},
    env, fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use astgen::rayon::prelude::*;
use itertools::Itertools;

use desk::Desk;
use library::Library;
use outputs::Facts;

/// The medium scope has the ids that findings show. The large one has many choices in each id.
const SCOPES: [&str; 2] = ["medium", "large"];

const USES_HEADER: &str =
    "//! A use of each export of the release. Written by `record-release`; do not edit.";

fn main() -> ExitCode {
    let Some((name, binary)) = env::args().skip(1).collect_tuple() else {
        eprintln!("usage: record-release NAME BINARY");
        return ExitCode::from(2);
    };
    let (release, binary) = (desk::release(&name), Path::new(&binary));
    let desk = Desk::new(binary, &release.join("inputs"));
    let unused = flags::unused(&desk, &outputs::commands(&release));
    if !unused.is_empty() {
        eprintln!("error: commands.txt lacks these; add them\n  {}", unused.join("\n  "));
        return ExitCode::FAILURE;
    }

    let write = |name: &str, lines: Vec<String>| {
        fs::write(release.join(name), lines.join("\n") + "\n").unwrap();
    };
    let uses = uses::all(&Library::document());
    write("uses.rs", [USES_HEADER.to_owned()].into_iter().chain(uses).collect());
    let facts = outputs::replay(binary, &release);
    let lines = facts.iter().map(|(subject, seen)| [subject].into_iter().chain(seen).join("\t"));
    write("outputs.tsv", lines.collect());
    write("cases.tsv", sample_cases(&desk, &facts));
    ExitCode::SUCCESS
}

/// A line for each sampled case: its generator, its id and its digest.
fn sample_cases(desk: &Desk, facts: &Facts) -> Vec<String> {
    let mut scopes = BTreeMap::new();
    for subject in facts.keys() {
        match subject.split(' ').collect_tuple() {
            // It holds all the others' programs, and its wider scopes take minutes to sample.
            Some((_, name, "programs-of")) => drop(scopes.insert(name.to_owned(), &["small"][..])),
            Some(("refactorings" | "generators", name, _)) => {
                scopes.entry(name.to_owned()).or_insert(&SCOPES);
            }
            _ => {}
        }
    }
    for file in desk::files(&desk.path("generators")) {
        scopes.insert(format!("generators/{}", file.display()), &SCOPES);
    }
    let lines = scopes.into_par_iter().flat_map_iter(|(generator, scopes)| {
        scopes.iter().flat_map(move |scope| sample(desk, &generator, scope))
    });
    lines.collect::<BTreeSet<_>>().into_iter().collect()
}

fn sample(desk: &Desk, generator: &str, scope: &str) -> Vec<String> {
    let out = format!("samples/{generator}/{scope}");
    desk.astgen(0, &format!("gen {generator} --scope {scope} --sample 4 --seed 1 --out {out}"));
    let line = |file: &PathBuf| {
        let fixture = desk.read(Path::new(&out).join(file));
        let id = fixture.lines().find_map(|line| line.strip_prefix("// case: "))?;
        Some(format!("{generator}\t{id}\t{}", cases::digest(&fixture)))
    };
    desk::files(&desk.path(&out)).iter().filter_map(line).collect()
}
