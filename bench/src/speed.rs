//! astgen beside the plain loop.

use std::{
    collections::BTreeMap,
    env,
    num::NonZero,
    path::Path,
    process::{Command, Output, Stdio},
    thread,
    time::Instant,
};

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::Value;

use crate::AS_ASTGEN;

/// How many cases got each verdict.
pub(crate) type Verdicts = BTreeMap<String, u64>;

#[derive(Args)]
pub(crate) struct Workload {
    /// The refactoring
    #[arg(default_value = "rename-field")]
    pub(crate) refactoring: String,
    /// The most cases of its default scope to take
    #[arg(long, default_value_t = 100_000)]
    pub(crate) cases: usize,
    /// How many jobs each side runs
    #[arg(long, default_value_t = thread::available_parallelism().map_or(1, NonZero::get))]
    pub(crate) jobs: usize,
}

struct Cost {
    cpu: f64,
    wall: f64,
}

pub(crate) fn compare(workload: &Workload, std_source: &Path) -> Result<()> {
    let Workload { refactoring, cases, jobs } = workload;
    let command = |task: &str| -> Result<Command> {
        let mut command = Command::new(env::current_exe()?);
        command.args([task, refactoring, &format!("--jobs={jobs}"), "--rust-src"]).arg(std_source);
        Ok(command)
    };

    let folder = tempfile::tempdir()?;
    let mut astgen = command("run")?;
    astgen
        .env(AS_ASTGEN, "1")
        .args(["--engine=rust-analyzer", &format!("--limit={cases}"), "--out"])
        .arg(folder.path());
    let (output, ours) = measure(&mut astgen)?;
    ensure!(matches!(output.status.code(), Some(0 | 1)), "astgen ended with {}", output.status);
    let summary: Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("summary.json"))?)?;
    let our_verdicts: Verdicts =
        serde_json::from_value(summary["refactorings"][0]["verdicts"].clone())?;

    let (output, plain) = measure(command("plain-loop")?.arg(format!("--cases={cases}")))?;
    ensure!(output.status.success(), "the plain loop ended with {}", output.status);
    let plain_verdicts: Verdicts = serde_json::from_slice(&output.stdout)?;

    let cases: u64 = plain_verdicts.values().sum();
    println!("{refactoring}, {cases} cases, {jobs} jobs\n");
    println!("| | CPU s | CPU ms a case | wall s | verdicts |\n|---|--:|--:|--:|---|");
    for (name, cost, verdicts) in
        [("plain loop", &plain, &plain_verdicts), ("astgen", &ours, &our_verdicts)]
    {
        let verdicts: Vec<_> =
            verdicts.iter().map(|(verdict, cases)| format!("{cases} {verdict}")).collect();
        let each = 1000.0 * cost.cpu / cases as f64;
        println!(
            "| {name} | {:.1} | {each:.1} | {:.1} | {} |",
            cost.cpu,
            cost.wall,
            verdicts.join(", ")
        );
    }
    println!("\nThe plain loop takes {:.1} times the CPU time.", plain.cpu / ours.cpu);

    // astgen runs more oracles, which can only object where the plain loop's are content.
    let shared = ["crash", "does-not-compile", "behaviour-changed", "invalid-input"];
    ensure!(our_verdicts.values().sum::<u64>() == cases, "the two judged different cases");
    ensure!(
        shared.iter().all(|&it| our_verdicts.get(it) == plain_verdicts.get(it)),
        "the verdicts differ"
    );
    Ok(())
}

/// Runs `command`, and takes the time of it and of all the processes that it waited for.
fn measure(command: &mut Command) -> Result<(Output, Cost)> {
    let (cpu, start) = (children_cpu(), Instant::now());
    let output = command.stderr(Stdio::inherit()).output()?;
    Ok((output, Cost { cpu: children_cpu() - cpu, wall: start.elapsed().as_secs_f64() }))
}

fn children_cpu() -> f64 {
    // SAFETY: `rusage` is plain data, and the call only fills it in.
    let usage = unsafe {
        let mut usage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    [usage.ru_utime, usage.ru_stime]
        .iter()
        .map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6)
        .sum()
}
