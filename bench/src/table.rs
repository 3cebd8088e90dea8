//! The table of a run by refactoring, in the manner of ASTGen's own.

use std::{collections::HashMap, fs, path::Path};

use anyhow::{Context, Result};
use itertools::Itertools;
use serde_json::Value;

const ORACLES: [&str; 7] =
    ["crash", "compile", "behaviour", "warning-status", "inverse", "structural", "differential"];

/// `folder` is the output of a run with one engine.
pub(crate) fn report(folder: &Path) -> Result<()> {
    let summary: Value = serde_json::from_slice(&fs::read(folder.join("summary.json"))?)?;
    let list = |key: &str| summary[key].as_array().with_context(|| format!("no `{key}`"));
    let defects = list("findings")?.iter().filter(|it| it["class"] == "defect").collect_vec();
    let seconds = search_seconds(&fs::read_to_string(folder.join("journal.jsonl"))?)?;

    let oracles = ORACLES.map(|it| format!("`{it}`")).join(" | ");
    println!("| Refactoring | Inputs | Compile | Applied | Seconds | {oracles} | Defects |");
    println!("|---|{}", "--:|".repeat(5 + ORACLES.len()));
    let mut total = vec![0; 5 + ORACLES.len()];
    for stats in list("refactorings")? {
        let name = stats["refactoring"].as_str().context("a row has no name")?;
        let count = |key: &str| stats["counts"][key].as_u64().unwrap_or(0);
        let own = defects.iter().filter(|it| it["refactoring"] == name).collect_vec();
        let by_oracle = ORACLES.map(|oracle| {
            let oracles = own.iter().filter_map(|it| it["oracles"].as_array());
            oracles.filter(|it| it.contains(&oracle.into())).count() as u64
        });
        let time = seconds.get(name).copied().unwrap_or(0.0).round() as u64;
        let cases =
            [count("generated"), count("generated") - count("invalid"), count("applied"), time];
        let row = [&cases[..], &by_oracle, &[own.len() as u64]].concat();
        total.iter_mut().zip(&row).for_each(|(sum, it)| *sum += it);
        println!("| `{name}` | {} |", row.iter().join(" | "));
    }
    println!("| All | {} |", total.iter().join(" | "));
    Ok(())
}

/// For each refactoring, the time that the jobs took over its batches.
fn search_seconds(journal: &str) -> Result<HashMap<String, f64>> {
    let lines: Vec<Value> = journal.lines().map(serde_json::from_str).try_collect()?;
    let catalog = &lines.first().context("the journal is empty")?["header"]["catalog"];
    let mut seconds = HashMap::new();
    for batch in lines.iter().filter_map(|it| it.get("batch")) {
        let name = batch["refactoring"].as_u64().and_then(|at| catalog[at as usize][0].as_str());
        let name = name.context("a batch has no refactoring")?;
        let time = batch["milliseconds"].as_f64().context("the journal has no times")?;
        *seconds.entry(name.to_owned()).or_default() += time / 1e3;
    }
    Ok(seconds)
}
