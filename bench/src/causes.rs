//! Compares the groups of `astgen check --group` with labelled causes.

use std::{collections::HashMap, env, fs, path::PathBuf, process::Command};

use anyhow::{Context, Result, ensure};
use clap::Args;
use itertools::Itertools;
use serde_json::Value;

#[derive(Args)]
pub(crate) struct Arguments {
    /// A line of JSON for each reproducer, with its `fixture` and its `cause`
    labels: PathBuf,
}

pub(crate) fn report(arguments: &Arguments) -> Result<()> {
    let rows =
        |text: &str| text.lines().map(serde_json::from_str).collect::<Result<Vec<Value>, _>>();
    let (labels, folder) = (rows(&fs::read_to_string(&arguments.labels)?)?, tempfile::tempdir()?);
    let mut check = Command::new(env::current_exe()?);
    check.env(crate::AS_ASTGEN, "1").args(["check", "--group", "--json"]);
    for (number, row) in labels.iter().enumerate() {
        let path = folder.path().join(format!("{number}.rs"));
        fs::write(&path, row["fixture"].as_str().context("a row has no `fixture`")?)?;
        check.arg(path);
    }
    let output = check.output()?;
    let judged = rows(&String::from_utf8(output.stdout)?)?;
    ensure!(judged.len() == labels.len(), "{}", String::from_utf8_lossy(&output.stderr));

    let failing = judged
        .iter()
        .zip(&labels)
        .filter_map(|(row, label)| Some((row["finding"].as_str()?, label["cause"].as_str()?)));
    let findings: HashMap<_, Vec<_>> = failing.clone().unique().into_group_map();
    let causes = failing.clone().map(|(_, cause)| cause).unique().count();
    let mixed = findings.iter().filter(|(_, causes)| causes.len() > 1).sorted().collect_vec();
    mixed.iter().for_each(|(id, causes)| println!("{id} mixes {}", causes.join(", ")));
    println!(
        "{} of {} fixtures fail: {} findings for {causes} causes ({:.2} a cause), of which {} mix causes",
        failing.count(),
        labels.len(),
        findings.len(),
        findings.len() as f64 / causes as f64,
        mixed.len()
    );
    Ok(())
}
