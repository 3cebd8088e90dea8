//! The peer: the same engine, and one build and one run of each program, before and after. rustc
//! gets the flags that astgen gives it.

use std::{
    fs,
    path::Path,
    process::{Command, ExitStatus},
    sync::{Mutex, PoisonError},
};

use anyhow::{Context, Result};
use astgen::{
    Case, Engine, EngineSetup, Gen, Outcome, Program, RustAnalyzer, Rustc, Scope, Verdict,
};

use crate::{
    on_large_stacks,
    speed::{Verdicts, Workload},
};

/// Prints the verdicts as JSON.
pub(crate) fn run(workload: &Workload, rustc: &Rustc, setup: &EngineSetup) -> Result<()> {
    let cases = astgen::registry()
        .refactoring(&workload.refactoring)?
        .cases()
        .context("it has no generator")?;
    let indices = Mutex::new(Scope::default().indices(&cases, 0)?.take(workload.cases));
    let next = || indices.lock().unwrap_or_else(PoisonError::into_inner).next();

    let judged = on_large_stacks(workload.jobs, setup, |setup| {
        let mut engine = RustAnalyzer::start(setup)?;
        let indices = std::iter::from_fn(next);
        indices
            .map(|index| judge(&cases.nth(index)?.context("a hole")?, &mut engine, rustc.path()))
            .collect::<Result<Vec<_>>>()
    })?;
    let mut verdicts = Verdicts::new();
    for verdict in judged.concat() {
        *verdicts.entry(verdict.to_string()).or_default() += 1;
    }
    println!("{}", serde_json::to_string(&verdicts)?);
    Ok(())
}

fn judge(case: &Case, engine: &mut RustAnalyzer, rustc: &Path) -> Result<Verdict> {
    let Some(before) = build_and_run(&case.program, rustc)? else {
        return Ok(Verdict::InvalidInput);
    };
    let outcomes = engine.refactor_batch(&[(&case.program, &case.request)])?;
    Ok(match outcomes[0].result() {
        Outcome::Applied { program, .. } => match build_and_run(program, rustc)? {
            None => Verdict::DoesNotCompile,
            Some(after) if after != before => Verdict::BehaviourChanged,
            Some(_) => Verdict::Ok,
        },
        Outcome::Crashed { .. } => Verdict::Crash,
        Outcome::BadEdit(_) => Verdict::BadEdit,
        Outcome::Refused(_) => Verdict::Refused,
        _ => Verdict::NotOffered,
    })
}

fn build_and_run(program: &Program, rustc: &Path) -> Result<Option<(ExitStatus, Vec<u8>)>> {
    let folder = tempfile::tempdir()?;
    for (path, text) in program.files() {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().context("a file has no folder")?)?;
        fs::write(path, text)?;
    }
    let flags = [
        "-Awarnings",
        "-Ccodegen-units=1",
        "-Cstrip=symbols",
        "-o",
        "program",
        "--edition",
        program.edition(),
    ];
    if !Command::new(rustc)
        .current_dir(&folder)
        .args(flags)
        .arg(program.root())
        .output()?
        .status
        .success()
    {
        return Ok(None);
    }
    let output = Command::new(folder.path().join("program")).output()?;
    Ok(Some((output.status, output.stdout)))
}
