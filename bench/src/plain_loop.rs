//! The peers: the same engine, either alone, or with one build and one run of each program, before
//! and after. rustc gets the flags and the environment that astgen gives it for one program.

use std::{
    collections::HashSet,
    fs,
    path::Path,
    process::{Command, ExitStatus},
    sync::{Mutex, PoisonError},
};

use anyhow::{Context, Result};
use astgen::{
    Case, Engine, EngineSetup, Gen, Outcome, Program, RustAnalyzer, Rustc, Scope, Verdict,
};

use itertools::Itertools;

use crate::{on_large_stacks, speed::Workload};

/// Prints the verdicts and the number of distinct inputs as JSON. Without `rustc`, nothing is judged.
pub(crate) fn run(workload: &Workload, rustc: Option<&Rustc>, setup: &EngineSetup) -> Result<()> {
    let cases = astgen::registry()
        .refactoring(&workload.refactorings[0])?
        .cases()
        .context("it has no generator")?;
    let indices = Mutex::new(
        Scope::default().indices(&cases, 0)?.take(workload.cases).step_by(workload.every.get()),
    );
    let next = || indices.lock().unwrap_or_else(PoisonError::into_inner).next();

    let judged = on_large_stacks(workload.jobs, setup, |setup| {
        let mut engine = RustAnalyzer::start(setup)?;
        let one = |index| {
            let case = cases.nth(index)?.context("a hole")?;
            let verdict = match rustc {
                Some(rustc) => judge(&case, &mut engine, rustc.path())?,
                None => {
                    engine.refactor_batch(&[(&case.program, &case.request)]).map(|_| Verdict::Ok)?
                }
            };
            Ok((verdict.to_string(), case.program))
        };
        std::iter::from_fn(next).map(one).collect::<Result<Vec<_>>>()
    })?;
    let (verdicts, inputs): (Vec<_>, HashSet<_>) = judged.into_iter().flatten().unzip();
    println!("{}", serde_json::to_string(&(verdicts.into_iter().counts(), inputs.len()))?);
    Ok(())
}

fn judge(case: &Case, engine: &mut RustAnalyzer, rustc: &Path) -> Result<Verdict> {
    let Some(before) = build_and_run(&case.program, rustc)? else {
        return Ok(Verdict::InvalidInput);
    };
    let outcomes = engine.refactor_batch(&[(&case.program, &case.request)])?;
    Ok(match outcomes[0].result() {
        Outcome::Applied { program, .. } if *program == case.program => Verdict::EmptyEdit,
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
        "-Cembed-bitcode=no",
        "-o",
        "program",
        "--edition",
        program.edition(),
    ];
    if !Command::new(rustc)
        .current_dir(&folder)
        .args(flags)
        .envs(astgen_process::HUGE_PAGES)
        .arg(program.root())
        .output()?
        .status
        .success()
    {
        return Ok(None);
    }
    // A result may loop.
    let output = Command::new("timeout").arg("5").arg(folder.path().join("program")).output()?;
    Ok(Some((output.status, output.stdout)))
}
