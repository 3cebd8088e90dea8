//! A run on Java beside a plain loop, which asks the same Eclipse and then calls `javac` and `java` on each
//! program, before and after.

use std::{
    env, fs,
    path::Path,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use astgen::{Case, Engine, EngineSetup, Gen, Outcome, Program, Refactoring, Scope, Verdict};
use astgen_java::{Eclipse, Installation};
use clap::Args;
use itertools::Itertools;
use serde_json::Value;

use crate::{
    AS_ASTGEN,
    speed::{Verdicts, cpu, measure},
};

#[derive(Args)]
pub(crate) struct Arguments {
    #[arg(default_value = "encapsulate-field")]
    refactoring: String,
    /// How many cases astgen judges
    #[arg(long, default_value_t = 600)]
    cases: usize,
    /// The plain loop gets every N-th of them
    #[arg(long, value_name = "N", default_value_t = 20)]
    every: usize,
}

pub(crate) fn compare(Arguments { refactoring, cases, every }: &Arguments) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let astgen = |shards: usize| -> Result<(Verdicts, f64)> {
        let mut run = Command::new(env::current_exe()?);
        run.env(AS_ASTGEN, "1").current_dir(&folder).args(["run", refactoring, "--engine=eclipse"]);
        run.args(["--oracles=crash,compile,behaviour", "--no-reduce", "--jobs=1"]);
        run.args([format!("--limit={cases}"), format!("--shard=0/{shards}")]);
        let (output, seconds) = with_orphans(|| Ok(measure(&mut run)?.0))?;
        ensure!(matches!(output.status.code(), Some(0 | 1)), "astgen ended with {}", output.status);
        let summary: Value =
            serde_json::from_slice(&fs::read(folder.path().join("astgen.out/summary.json"))?)?;
        Ok((serde_json::from_value(summary["refactorings"][0]["verdicts"].clone())?, seconds))
    };
    // This also fills Eclipse's cache, for both sides.
    let expected = astgen((*every).max(1))?.0;
    let (verdicts, ours) = astgen(1)?;

    let installation = Installation::find(None)?;
    let mut eclipse = Eclipse::start(&installation, &EngineSetup::default())?;
    let entry = astgen_java::catalog().into_iter().find(|it| it.name() == refactoring);
    let all = entry.and_then(|it| it.cases()).context("Java has no such generator")?;
    // The engine is still running, so this counts `javac` and `java` alone, in the loop's favour.
    let before = cpu(libc::RUSAGE_CHILDREN);
    let judged =
        Scope::default().indices(&all, 0)?.take(*cases).step_by((*every).max(1)).map(|index| {
            Ok(judge(&all.nth(index)?.context("a hole")?, &mut eclipse, &installation)?.to_string())
        });
    let judged: Vec<_> = judged.collect::<Result<_>>()?;
    let plain = (cpu(libc::RUSAGE_CHILDREN) - before) / judged.len() as f64;
    let plain_verdicts: Verdicts =
        judged.into_iter().counts().into_iter().map(|(it, n)| (it, n as u64)).collect();
    ensure!(plain_verdicts == expected, "the verdicts differ: {plain_verdicts:?}, {expected:?}");

    let count: u64 = verdicts.values().sum();
    let ours = ours / count as f64;
    println!(
        "| Refactoring | Cases | Plain loop, CPU ms a case | astgen | Plain / astgen |\n|---|--:|--:|--:|--:|"
    );
    println!(
        "| {refactoring} | {count} | {:.0} | {:.0} | {:.1} |",
        1e3 * plain,
        1e3 * ours,
        plain / ours
    );
    Ok(())
}

/// Also gives the CPU time of all processes that `work` starts. A worker is killed without waiting for
/// its JVM, whose time would otherwise be counted nowhere.
fn with_orphans<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
    // SAFETY: a plain system call, which only makes this process adopt orphans.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1) };
    let before = cpu(libc::RUSAGE_CHILDREN);
    let result = work()?;
    // SAFETY: a plain system call. Nothing else in this process has a child now.
    while unsafe { libc::wait(std::ptr::null_mut()) } > 0 {}
    Ok((result, cpu(libc::RUSAGE_CHILDREN) - before))
}

fn judge(case: &Case, eclipse: &mut Eclipse, installation: &Installation) -> Result<Verdict> {
    let Some(before) = build_and_run(&case.program, installation)? else {
        return Ok(Verdict::InvalidInput);
    };
    Ok(match eclipse.refactor(&case.program, &case.request)? {
        Outcome::Applied { program, .. } if program == case.program => Verdict::EmptyEdit,
        Outcome::Applied { program, .. } => match build_and_run(&program, installation)? {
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

fn build_and_run(
    program: &Program,
    installation: &Installation,
) -> Result<Option<(Option<i32>, Vec<u8>)>> {
    let folder = tempfile::tempdir()?;
    for (path, text) in program.files() {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))?;
        fs::write(path, text)?;
    }
    let mut javac = Command::new(&installation.javac);
    javac.current_dir(&folder).args(["-d", "classes"]).args(program.files().map(|it| it.0));
    if !javac.stderr(Stdio::null()).status()?.success() {
        return Ok(None);
    }
    // A result may loop.
    let mut java = Command::new("timeout");
    let output = java
        .current_dir(&folder)
        .arg("10")
        .arg(&installation.java)
        .args(["-cp", "classes", "p.Main"])
        .output()?;
    Ok(Some((output.status.code(), output.stdout)))
}
