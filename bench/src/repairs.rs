//! What `astgen repair` makes of the old tests of published crates, and how long it takes.

mod pair;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use astgen::repair::{Error, Options, Session, Suggestion};
use clap::Args;
use itertools::Itertools;

/// A crate, an old version and a new one on each line.
const PAIRS: &str = include_str!("repairs/pairs.tsv");

#[derive(Args)]
pub(crate) struct Arguments {
    /// A new folder, in which each pair is left as a git repository with its repairs unstaged
    folder: PathBuf,
    /// Other pairs: a crate, an old version and a new one on each line
    #[arg(long, value_name = "FILE")]
    pairs: Option<PathBuf>,
}

pub(crate) fn tabulate(arguments: &Arguments) -> Result<()> {
    let pairs = arguments.pairs.as_ref().map_or(Ok(PAIRS.to_owned()), fs::read_to_string)?;
    fs::create_dir(&arguments.folder)
        .with_context(|| format!("cannot make {}", arguments.folder.display()))?;
    println!(
        "| Pair | Compiles | Failing | Plain | Weak | Suspect | Left | Time, against a cold `cargo test` |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for line in pairs.lines() {
        let (name, old, new) = line
            .split_whitespace()
            .collect_tuple()
            .with_context(|| format!("`{line}` is no pair"))?;
        let folder = arguments.folder.join(name);
        pair::lay_out(name, old, new, &folder)?;
        println!("| {name} {old} to {new} | {} |", measure(&folder)?);
    }
    Ok(())
}

fn measure(folder: &Path) -> Result<String> {
    let compiled = cold_test(folder, "--no-run")?.0;
    let (mut options, start) = (Options::new(folder.join("Cargo.toml")), Instant::now());
    (options.weak, options.suspect) = (true, true);
    let mut session = match Session::run(options, &|_| ()) {
        Err(Error::Input(_)) if !compiled => return Ok("no | | | | | |".to_owned()),
        session => session?,
    };
    session.apply(&(0..session.suggestions().len()).collect_vec())?;
    let time = start.elapsed().as_secs_f64();
    let count = |is_it: fn(&Suggestion) -> bool| {
        session.suggestions().iter().filter(|it| is_it(it)).map(|it| it.tests.len()).sum::<usize>()
    };
    let [plain, weak, suspect] = [
        count(|it| !it.weak && it.suspect.is_none()),
        count(|it| it.weak && it.suspect.is_none()),
        count(|it| it.suspect.is_some()),
    ];
    let left = session.declined().len();
    drop(session);
    let compiles = match (compiled, cold_test(folder, "--no-run")?.0) {
        (true, _) => "yes",
        (false, true) => "made to",
        (false, false) => "no",
    };
    // That of the repaired tests, since a build that fails ends early.
    let ratio = time / cold_test(folder, "--no-fail-fast")?.1;
    let ratio = if compiles == "no" { String::new() } else { format!("{ratio:.1}") };
    Ok(format!(
        "{compiles} | {} | {plain} | {weak} | {suspect} | {left} | {ratio}",
        plain + weak + suspect + left
    ))
}

/// Whether `cargo test` succeeds in a build folder of its own, and its seconds.
fn cold_test(folder: &Path, flag: &str) -> Result<(bool, f64)> {
    let (builds, start) = (tempfile::tempdir()?, Instant::now());
    let ran = Command::new("cargo")
        .args(["test", flag])
        .current_dir(folder)
        .env("CARGO_TARGET_DIR", builds.path())
        .output()?;
    ensure!(ran.status.code().is_some(), "cargo was ended by a signal");
    Ok((ran.status.success(), start.elapsed().as_secs_f64()))
}
