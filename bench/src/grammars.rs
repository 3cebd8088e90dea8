//! Strings from an ANTLR grammar, beside Grammarinator's. Both run as commands on one core.

use std::{collections::HashSet, env, path::PathBuf, process::Command, time::Instant};

use anyhow::{Context, Result, ensure};
use astgen::grammar::{Coverage, Membership, ReadOptions, Syntax};
use clap::Args;

const THREE_PATHS: Coverage = Coverage::Paths(3);
const SEEDS: u64 = 5;
/// Grammarinator is quickest with shallow trees, and covers most with deep ones.
const DEPTHS: [&str; 3] = ["6", "10", "20"];

#[derive(Args)]
pub(crate) struct Arguments {
    /// A combined grammar, whose strings have no line break
    grammar: PathBuf,
    /// The folder that has `grammarinator-process` and `grammarinator-generate`
    #[arg(long, value_name = "DIR")]
    grammarinator: PathBuf,
    /// How many strings Grammarinator makes in each setting. astgen makes twenty times as many
    #[arg(long, default_value_t = 20_000)]
    strings: usize,
}

pub(crate) fn compare(arguments: &Arguments) -> Result<()> {
    let syntax = Syntax::read(&arguments.grammar, &ReadOptions::default())?;
    let folder = tempfile::tempdir()?;
    let mut process = Command::new(arguments.grammarinator.join("grammarinator-process"));
    lines(process.arg(&arguments.grammar).arg("--out").arg(folder.path()))?;
    let name = arguments.grammar.file_stem().context("the grammar has no name")?.display();
    let theirs = |depth: &str, count: usize, seed: u64| {
        let mut command = Command::new(arguments.grammarinator.join("grammarinator-generate"));
        command
            .arg(format!("{name}Generator.{name}Generator"))
            .arg("--sys-path")
            .arg(folder.path());
        command.args(["--stdout", "--jobs=1", "--rule", syntax.start(), "--max-depth", depth]);
        command.args([
            "--encoding-errors=replace",
            "--serializer=grammarinator.runtime.simple_space_serializer",
        ]);
        command.args([format!("-n{count}"), format!("--random-seed={seed}")]);
        command
    };
    let ours = |count: usize| -> Result<Command> {
        let mut command = Command::new(env::current_exe()?);
        command.env(crate::AS_ASTGEN, "1").arg("gen").arg(&arguments.grammar);
        command.arg(format!("--sample={count}"));
        Ok(command)
    };

    println!(
        "| Tool | Distinct strings a second | Their mean bytes | In the language |\n|---|--:|--:|--:|"
    );
    let (mut best, count) = (0.0f64, arguments.strings);
    for depth in DEPTHS {
        // Starting Python is no part of generating.
        let (start_up, _) = lines(&mut theirs(depth, 1, 0))?;
        let (seconds, strings) = lines(&mut theirs(depth, count, 0))?;
        best = best.max(rate(
            &format!("Grammarinator, depth {depth}"),
            &strings,
            seconds - start_up,
            &syntax,
        ));
    }
    let (seconds, strings) = lines(&mut ours(20 * count)?)?;
    println!(
        "\nastgen makes {:.1} times as many.\n",
        rate("astgen", &strings, seconds, &syntax) / best
    );

    let covering = syntax.cover(THREE_PATHS)?;
    let all = covering.covered + covering.unreached.len();
    let parsed = syntax.measure(THREE_PATHS, &covering.strings)?.last().unwrap_or(0);
    println!("| Tool | 3-paths of {all}, by parsing the strings | Strings |\n|---|--:|--:|");
    println!("| astgen | {parsed} | {} |", covering.strings.len());
    for depth in DEPTHS {
        let runs = (0..SEEDS).map(|seed| {
            let strings = lines(&mut theirs(depth, count / 4, seed))?.1;
            let so_far: Vec<_> = syntax.measure(THREE_PATHS, strings)?.collect();
            let most = so_far.last().copied().unwrap_or(0);
            Ok((all - most, so_far.partition_point(|&it| it < most) + 1))
        });
        let (missed, needed) =
            runs.collect::<Result<Vec<_>>>()?.into_iter().min().unwrap_or_default();
        println!(
            "| Grammarinator, depth {depth}, best of {SEEDS} seeds | {} | {needed} |",
            all - missed
        );
    }
    Ok(())
}

/// The seconds that `command` takes, and the lines that it prints.
fn lines(command: &mut Command) -> Result<(f64, Vec<String>)> {
    let start = Instant::now();
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok((seconds, String::from_utf8_lossy(&output.stdout).lines().map(str::to_owned).collect()))
}

/// Prints a row, and gives its distinct strings a second.
fn rate(tool: &str, strings: &[String], seconds: f64, syntax: &Syntax) -> f64 {
    const MOST_CHECKED: usize = 2000;
    let distinct: HashSet<_> = strings.iter().collect();
    let bytes = distinct.iter().map(|it| it.len()).sum::<usize>() / distinct.len().max(1);
    let checked = distinct.len().min(MOST_CHECKED);
    let valid =
        distinct.iter().take(checked).filter(|it| syntax.membership(it) == Membership::Inside);
    let rate = distinct.len() as f64 / seconds;
    println!("| {tool} | {rate:.0} | {bytes} | {} of {checked} |", valid.count());
    rate
}
