//! The cost of judging clippy's fixes through `clippy-driver`, beside that through Cargo.

use std::{env, fs, process::Command};

use anyhow::{Context, Result, ensure};
use astgen::{Clippy, Invocation, Registry};
use serde_json::Value;

use crate::{AS_ASTGEN, speed::measure};

const THROUGH_CARGO: &str = "clippy-through-cargo";

pub(crate) fn add_to(registry: Registry) -> Registry {
    registry.with_engine(THROUGH_CARGO, "`clippy` without shortcuts", |setup| {
        let mut setup = setup.clone();
        setup.may_take_shortcuts = false;
        Clippy::start(Invocation::new(["cargo"]), Vec::new(), &setup)
    })
}

/// Both ways get the first `cases` programs of the tables, with the default lints and no cache.
pub(crate) fn compare(cases: usize) -> Result<()> {
    println!("| Through | Programs | Changed | CPU a program |\n|---|--:|--:|--:|");
    let cargo = row("`cargo clippy --fix`", THROUGH_CARGO, cases)?;
    let driver = row("`clippy-driver`", "clippy", cases)?;
    println!("\nCargo takes {:.1} times as long.", cargo / driver);
    Ok(())
}

/// Gives the CPU seconds a program.
fn row(way: &str, engine: &str, cases: usize) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    let mut astgen = Command::new(env::current_exe()?);
    astgen.env(AS_ASTGEN, "1").current_dir(&folder);
    astgen.args(["run", "rewrite", "--scope=large", "--no-cache", "--no-reduce"]);
    let (output, cpu) =
        measure(astgen.args([format!("--engine={engine}"), format!("--limit={cases}")]))?;
    ensure!(matches!(output.status.code(), Some(0 | 1)), "astgen ended with {}", output.status);
    let summary: Value =
        serde_json::from_slice(&fs::read(folder.path().join("astgen.out/summary.json"))?)?;
    let counts = &summary["counts"];
    let programs = counts["generated"].as_f64().context("the summary has no counts")?;
    println!("| {way} | {programs} | {} | {:.1} ms |", counts["applied"], 1e3 * cpu / programs);
    Ok(cpu / programs)
}
