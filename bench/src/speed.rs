//! astgen beside the plain loop and beside the engine alone, on the same cases, cores and oracles.

use std::{
    collections::BTreeMap,
    env, fs,
    num::NonZero,
    path::Path,
    process::{Command, Output, Stdio},
    thread,
};

use anyhow::{Result, ensure};
use astgen::Rustc;
use clap::Args;
use serde_json::Value;

use crate::AS_ASTGEN;

/// Names the file to which astgen, run from here, writes the split of its CPU time.
const SPLIT: &str = "ASTGEN_BENCH_SPLIT";

/// How many cases got each verdict.
pub(crate) type Verdicts = BTreeMap<String, u64>;

#[derive(Args)]
pub(crate) struct Workload {
    /// The refactorings
    #[arg(default_values = ["rename-field", "inline-local-variable", "extract-function", "encapsulate-field"])]
    pub(crate) refactorings: Vec<String>,
    /// The most cases of each one's default scope to take
    #[arg(long, default_value_t = 100_000)]
    pub(crate) cases: usize,
    /// Give the plain loop only every N-th case, and scale its cost up
    #[arg(long, value_name = "N", default_value_t = NonZero::<usize>::MIN)]
    pub(crate) every: NonZero<usize>,
    /// How many jobs each side runs
    #[arg(long, default_value_t = thread::available_parallelism().map_or(1, NonZero::get))]
    pub(crate) jobs: usize,
}

/// What a loop reports of itself.
struct LoopReport {
    verdicts: Verdicts,
    /// Distinct input programs.
    inputs: usize,
}

pub(crate) fn compare(workload: &Workload, std_source: &Path) -> Result<()> {
    println!("CPU seconds on {} jobs. The split is of the cold run.\n", workload.jobs);
    println!(
        "| Refactoring | Cases | Targets an input | Plain loop | Cold | Plain / cold | Warm | Engine alone | Warm / engine | Engine, rustc, running, astgen |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|---|");
    workload.refactorings.iter().try_for_each(|name| row(workload, name, std_source))
}

fn row(workload: &Workload, refactoring: &str, std_source: &Path) -> Result<()> {
    let (Workload { cases, every, jobs, .. }, folder) = (workload, tempfile::tempdir()?);
    let command = |task: &str| -> Result<Command> {
        let mut command = Command::new(env::current_exe()?);
        command
            .args([task, refactoring, &format!("--jobs={jobs}"), "--rust-src"])
            .arg(std_source)
            .current_dir(&folder);
        Ok(command)
    };
    let astgen = |shards: usize| -> Result<(Verdicts, f64)> {
        let mut astgen = command("run")?;
        astgen.envs([(AS_ASTGEN, "1"), (SPLIT, "split"), ("ASTGEN_CACHE_DIR", "cache")]);
        astgen.args([
            "--engine=rust-analyzer",
            "--oracles=crash,compile,behaviour",
            &format!("--limit={cases}"),
            &format!("--shard=0/{shards}"),
        ]);
        let (output, cpu) = measure(&mut astgen)?;
        ensure!(matches!(output.status.code(), Some(0 | 1)), "astgen ended with {}", output.status);
        let summary: Value =
            serde_json::from_slice(&fs::read(folder.path().join("astgen.out/summary.json"))?)?;
        Ok((serde_json::from_value(summary["refactorings"][0]["verdicts"].clone())?, cpu))
    };
    let peer = |task: &str, cases: usize, every: usize| -> Result<(LoopReport, f64)> {
        let (output, cpu) =
            measure(command(task)?.args([format!("--cases={cases}"), format!("--every={every}")]))?;
        ensure!(output.status.success(), "{task} ended with {}", output.status);
        let (verdicts, inputs) = serde_json::from_slice(&output.stdout)?;
        Ok((LoopReport { verdicts, inputs }, cpu))
    };

    let (verdicts, cold) = astgen(1)?;
    let [building, running, own]: [f64; 3] =
        serde_json::from_slice(&fs::read(folder.path().join("split"))?)?;
    let (warm_verdicts, warm) = astgen(1)?;
    let (replayed, engine) = peer("engine-alone", *cases, 1)?;
    let (plain, sampled) = peer("plain-loop", *cases, every.get())?;
    // Starting its engines is paid once, whatever the sample.
    let start = if every.get() > 1 { peer("plain-loop", 0, 1)?.1 } else { 0.0 };
    let expected = if every.get() > 1 { astgen(every.get())?.0 } else { verdicts.clone() };
    ensure!(
        warm_verdicts == verdicts && plain.verdicts == expected,
        "the verdicts differ: {:?}, {expected:?}",
        plain.verdicts
    );

    let [all, some] = [&verdicts, &plain.verdicts].map(|it| it.values().sum::<u64>() as f64);
    let plain = start + (sampled - start) * all / some;
    let split = [cold - building - running - own, building, running, own]
        .map(|it| format!("{:.0}%", 100.0 * it / cold));
    println!(
        "| {refactoring} | {all} | {:.2} | {plain:.0} | {cold:.1} | {:.1} | {warm:.1} | {engine:.1} | {:.2} | {} |",
        all / replayed.inputs as f64,
        plain / cold,
        warm / engine,
        split.join(", ")
    );
    Ok(())
}

/// At the end of a run of astgen in this process, writes what rustc, the programs and astgen itself
/// have taken, if that is asked for.
pub(crate) fn write_split() -> Result<()> {
    let [building, running] = Rustc::cpu_time().map(|it| it.as_secs_f64());
    let split = serde_json::to_vec(&[building, running, cpu(libc::RUSAGE_SELF)])?;
    Ok(env::var_os(SPLIT).map_or(Ok(()), |path| fs::write(path, split))?)
}

/// Runs `command`, and takes the CPU time of it and of all the processes that it waited for.
pub(crate) fn measure(command: &mut Command) -> Result<(Output, f64)> {
    let before = cpu(libc::RUSAGE_CHILDREN);
    let output = command.stderr(Stdio::null()).output()?;
    Ok((output, cpu(libc::RUSAGE_CHILDREN) - before))
}

pub(crate) fn cpu(whose: libc::c_int) -> f64 {
    // SAFETY: `rusage` is plain data, and the call only fills it in.
    let usage = unsafe {
        let mut usage = std::mem::zeroed();
        libc::getrusage(whose, &mut usage);
        usage
    };
    [usage.ru_utime, usage.ru_stime]
        .iter()
        .map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6)
        .sum()
}
