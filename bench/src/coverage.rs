//! Which lines of rust-analyzer's assists, rename and search a run never reaches.

use std::{
    collections::BTreeMap,
    env, fs,
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use itertools::Itertools;

/// With this variable set, the executable is a wrapper of rustc.
pub(crate) const AS_WRAPPER: &str = "ASTGEN_BENCH_AS_WRAPPER";

/// Each crate that gets counters, with the part of it that is reported.
const MEASURED: [(&str, &str); 4] = [
    ("ra_ap_ide_assists", "src/handlers/"),
    ("ra_ap_ide", "src/rename.rs"),
    ("ra_ap_ide_db", "src/rename.rs"),
    ("ra_ap_ide_db", "src/search.rs"),
];

#[derive(Args)]
pub(crate) struct Arguments {
    /// The checkout of astgen to build and run
    #[arg(long, value_name = "DIR", default_value = ".")]
    checkout: PathBuf,
    /// Where to build it
    #[arg(long, value_name = "DIR", default_value = "target/coverage")]
    target_dir: PathBuf,
    /// Keep the counts in this file, in LCOV's format
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Say how many of the lines that this saved run missed are reached now
    #[arg(long, value_name = "FILE")]
    beside: Option<PathBuf>,
    /// The command of astgen, such as `run --all --budget 20m --no-cache`
    #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true)]
    command: Vec<String>,
}

/// For each file, whether each of its lines of code was reached.
type Lines = BTreeMap<String, BTreeMap<u32, bool>>;

pub(crate) fn wrap_rustc() -> Result<()> {
    let arguments = env::args_os().skip(1).collect_vec();
    let (rustc, arguments) = arguments.split_first().context("no compiler was named")?;
    let mut command = Command::new(rustc);
    command.args(arguments);
    let has = |word: &str| arguments.iter().any(|it| it == word);
    // The code that writes the counters is linked only if the executable's own crate has some.
    if MEASURED.iter().any(|(name, _)| has(name)) || has("astgen") && has("bin") {
        // Workers are killed and write nothing at their end, so the counters live in a mapped file.
        command.args(["-Cinstrument-coverage", "-Cllvm-args=-runtime-counter-relocation"]);
    }
    Err(command.exec().into())
}

pub(crate) fn report(arguments: &Arguments) -> Result<()> {
    for tool in ["llvm-profdata", "llvm-cov"] {
        output(Command::new(tool).arg("--version"))
            .context("put the LLVM tools of the version that `rustc -vV` names on the path")?;
    }
    let earlier = arguments.beside.as_ref().map(fs::read_to_string).transpose()?;
    let lcov = measure(&build(arguments)?, &arguments.command)?;
    arguments.save.iter().try_for_each(|path| fs::write(path, &lcov))?;

    let lines = parse_lcov(&lcov);
    for (file, lines) in lines.iter().sorted_by_key(|(_, it)| usize::MAX - missed(it).count()) {
        let runs = lines.iter().chunk_by(|(_, is_reached)| **is_reached);
        let gaps = runs.into_iter().filter(|(is_reached, _)| !is_reached).map(|(_, run)| {
            let numbers = run.map(|(number, _)| number).collect_vec();
            [numbers[0], numbers[numbers.len() - 1]].iter().dedup().join("-")
        });
        let (count, gaps) = (missed(lines).count(), gaps.format(" "));
        println!("{file}: {count} of {} lines missed: {gaps}", lines.len());
    }
    let all = lines.values().flat_map(BTreeMap::values).collect_vec();
    let reached = all.iter().filter(|it| ***it).count();
    ensure!(reached > 0, "the run reached nothing: it must use the embedded engine");
    println!("{reached} of {} lines reached", all.len());
    if let Some(earlier) = earlier {
        let (gained, of) = gained(&parse_lcov(&earlier), &lines);
        println!("{gained} of the {of} lines that the other run missed are reached");
    }
    Ok(())
}

fn build(arguments: &Arguments) -> Result<PathBuf> {
    let target = std::path::absolute(&arguments.target_dir)?;
    let status = Command::new("cargo")
        .args(["build", "--locked", "--release", "--workspace", "--bin", "astgen", "--target-dir"])
        .arg(&target)
        .current_dir(&arguments.checkout)
        .env("RUSTC_WRAPPER", env::current_exe()?)
        .env(AS_WRAPPER, "1")
        .status()?;
    ensure!(status.success(), "the build failed");
    Ok(target.join("release/astgen"))
}

fn measure(astgen: &Path, command: &[String]) -> Result<String> {
    let folder = tempfile::tempdir()?;
    let pattern = folder.path().join("%p%c.profraw");
    output(Command::new(astgen).arg("--version").env("LLVM_PROFILE_FILE", &pattern))?;
    ensure!(
        fs::read_dir(&folder)?.next().is_some(),
        "the build has no counters: give it a fresh --target-dir"
    );
    let status = Command::new(astgen).args(command).env("LLVM_PROFILE_FILE", pattern).status()?;
    ensure!(matches!(status.code(), Some(0 | 1 | 3)), "astgen failed with {status}");

    let profiles: Vec<_> = fs::read_dir(&folder)?.map_ok(|it| it.path()).try_collect()?;
    let merged = folder.path().join("merged.profdata");
    // A worker may be killed before its profile is whole.
    let merge = ["merge", "--sparse", "--failure-mode=all", "-o"];
    output(Command::new("llvm-profdata").args(merge).arg(&merged).args(profiles))?;
    let export = ["export", "--format=lcov", "--skip-functions", "--instr-profile"];
    output(Command::new("llvm-cov").args(export).arg(merged).arg(astgen))
}

fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {name}"))?;
    ensure!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

fn parse_lcov(text: &str) -> Lines {
    let file = |record: &str| {
        let path = record.lines().find_map(|it| it.strip_prefix("SF:"))?;
        let name = MEASURED.iter().find_map(|(package, part)| {
            let (_version, inside) = path.split_once(&format!("/{package}-"))?.1.split_once('/')?;
            inside.starts_with(part).then(|| format!("{package}/{inside}"))
        })?;
        let counts = record.lines().filter_map(|it| it.strip_prefix("DA:")?.split_once(','));
        let lines = counts.filter_map(|(line, count)| Some((line.parse().ok()?, count != "0")));
        Some((name, lines.collect()))
    };
    text.split("end_of_record").filter_map(file).collect()
}

fn missed(lines: &BTreeMap<u32, bool>) -> impl Iterator<Item = &u32> {
    lines.iter().filter(|(_, is_reached)| !**is_reached).map(|(number, _)| number)
}

/// How many of the lines that `earlier` missed are reached `now`, and how many it missed.
fn gained(earlier: &Lines, now: &Lines) -> (usize, usize) {
    let missed = earlier.iter().flat_map(|(file, lines)| missed(lines).map(move |it| (file, it)));
    let states = missed.map(|(file, line)| now.get(file).and_then(|it| it.get(line))).collect_vec();
    (states.iter().filter(|it| **it == Some(&true)).count(), states.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_lines_of_handlers_that_were_missed_can_be_gained() {
        let run = |counts: &str| {
            parse_lcov(&format!(
                "SF:/r/ra_ap_ide_assists-0.0.1/src/handlers/a.rs\n{counts}\nend_of_record\n\
                 SF:/r/ra_ap_ide_assists-0.0.1/src/utils.rs\n{counts}\nend_of_record\n"
            ))
        };
        let (earlier, now) = (run("DA:1,4\nDA:2,0\nDA:3,0"), run("DA:1,9\nDA:2,10\nDA:3,0"));
        assert_eq!(gained(&earlier, &now), (1, 2));
    }
}
