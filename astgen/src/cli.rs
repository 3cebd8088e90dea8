//! The command line. Results go to standard output and everything else to standard error.

mod baseline;
mod check;
mod doctor;
mod fixers;
mod fixtures;
mod generate;
mod grammar;
mod ignore;
mod java;
mod list;
mod log;
mod options;
mod parsers;
mod progress;
mod reduce;
mod repair;
mod run;
mod scratch;
mod show;
mod summary;
mod terminal;

use std::{io, process::ExitCode, thread};

use astgen_core::{Fault, SourceFiles, catch_crash};
use astgen_hunt::{Error, Registry, worker};
use astgen_rust::Rust;
use clap::{ArgAction, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::config;
pub(crate) use java::add_eclipse;
pub(crate) use parsers::TASKS as PARSER_TASKS;
use terminal::{EscapedStdout, tell};

/// Parsing and walking syntax trees recurses as deep as the programs nest.
const STACK_BYTES: usize = 256 << 20;

/// Finds bugs in refactoring engines.
#[derive(Parser)]
#[command(name = "astgen", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Show what each engine is sent and what it answers; twice, also each process that is started
    #[arg(short, long, global = true, action = ArgAction::Count)]
    verbose: u8,
}

const EXAMPLES: [&str; 23] = [
    "run encapsulate-field",
    "run rename-field --where reference=macro-body",
    "run --all --budget 10m --baseline astgen-baseline.toml",
    "run --all --budget 10m --engine lsp:./old --engine lsp:./new",
    "run --around astgen.out/findings/ID/repro.rs",
    "run --changed main --engine lsp:target/release/rust-analyzer",
    "run extract-function --on path/to/crate --limit 50",
    "run encapsulate-field --engine eclipse",
    "run accept reject --grammar toml.abnf --engine cmd:./my-parser",
    "check astgen.out/findings/*/repro.rs",
    "check --group reports/*.rs",
    "reduce report.rs",
    "show inline-call-does",
    "ignore inline-call-does --note reported",
    "merge shard-0 shard-1 --out astgen.out",
    "baseline astgen.out --write astgen-baseline.toml",
    "gen inline-call --sample 3",
    "gen field.bnf --coverage production",
    "gen JSON.g4 --coverage k-path=3",
    "repair --apply",
    "list --json",
    "completions bash",
    "doctor --rust-src path/to/library",
];

const STATUSES: &str = "\
Exit status: 0 no new defect, 1 new defects or failing tests, 2 wrong usage or input, 3 astgen could
not test or judge what it was asked to, 130 interrupted.";

/// The parser, whose help ends with the examples of the command that is asked about.
fn parser() -> clap::Command {
    let examples = |command: &str| {
        let fitting = EXAMPLES.iter().filter(|it| it.starts_with(command));
        fitting.fold("Examples:".to_owned(), |text, example| text + "\n  astgen " + example)
    };
    Arguments::command().after_help(format!("{}\n\n{STATUSES}", examples(""))).mut_subcommands(
        |it| {
            let examples = examples(it.get_name());
            it.after_help(examples)
        },
    )
}

#[derive(Subcommand)]
enum Command {
    /// Generate programs, have engines refactor them, and report what goes wrong
    Run(Box<run::Arguments>),
    /// Judge fixtures: files with a header and `$0` markers
    Check(check::Arguments),
    /// Make a failing fixture as small as it can be
    Reduce(reduce::Arguments),
    /// Print one finding of a run in full
    Show(show::Arguments),
    /// Add one finding of a run to the baseline
    Ignore(ignore::Arguments),
    /// Join the output folders of a run's shards, and group their failures anew
    Merge(run::MergeArguments),
    /// Record a run's defects as known
    Baseline(baseline::Arguments),
    /// Print or count what a generator makes
    Gen(generate::Arguments),
    /// Mend the tests that an intended change broke
    Repair(repair::Arguments),
    /// Show the refactorings, generators, engines and oracles
    List(list::Arguments),
    /// Print a script that completes commands and flags in a shell
    Completions { shell: clap_complete::Shell },
    /// Check that the compiler, the std source and the engines work
    Doctor(doctor::Arguments),
}

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum ExitStatus {
    Clean = 0,
    Defects = 1,
    Usage = 2,
    Unable = 3,
    Interrupted = 130,
}

/// Why a command stopped short.
#[derive(Debug, thiserror::Error)]
enum CommandError {
    #[error(transparent)]
    Error(#[from] Error),
    #[error(transparent)]
    Repair(#[from] astgen_repair::Error),
    #[error("cannot write to standard output: {0}")]
    Output(#[from] io::Error),
}

impl From<Fault> for CommandError {
    fn from(fault: Fault) -> CommandError {
        CommandError::Error(fault.into())
    }
}

/// Runs the command line with the parts in `registry`.
///
/// Call it first thing in `main`, and with the same registry every time: workers are this executable,
/// started again. If no other thread is running, it points `TMPDIR` at a folder that it removes.
pub fn main(registry: Registry) -> ExitCode {
    let registry = registry.with_default_source_files(Rust::FILES);
    let files = registry.source_files();
    let registry = config::add_engines(registry);
    if std::env::args_os().nth(1).is_some_and(|argument| argument == worker::SUBCOMMAND) {
        std::env::args().skip(2).take(1).for_each(|level| log::start_in_worker(&level));
        let _ = registry.map(|registry| worker::serve(&registry)).inspect_err(|error| tell(error));
        return ExitCode::FAILURE;
    }
    let Arguments { command, verbose } =
        Arguments::from_arg_matches(&parser().get_matches()).unwrap_or_else(|error| error.exit());
    log::start(verbose);
    scratch::remove_abandoned();
    if command.has_children() {
        scratch::claim();
    }
    let work = || {
        // A part that a user has added may panic, such as a generator while it is counted.
        catch_crash(|| dispatch(command, registry, files))
            .unwrap_or_else(|crash| Err(Error::Bug(crash.to_string()).into()))
    };
    let status = thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        worker.join().unwrap_or(Ok(ExitStatus::Unable))
    });
    scratch::release();
    ExitCode::from(status.unwrap_or_else(|stop| explain(&stop)) as u8)
}

impl Command {
    fn has_children(&self) -> bool {
        use Command::{Check, Doctor, Merge, Reduce, Repair, Run};
        matches!(self, Run(_) | Merge(_) | Check(_) | Reduce(_) | Repair(_) | Doctor(_))
    }
}

/// A broken `astgen.toml` stops only the commands that need the `registry`.
fn dispatch(
    command: Command,
    registry: Result<Registry, Error>,
    files: SourceFiles,
) -> Result<ExitStatus, CommandError> {
    let out = &mut EscapedStdout::report();
    match command {
        Command::Run(arguments) => run::run(*arguments, registry?, out),
        Command::Merge(arguments) => run::merge(&arguments, registry?, out),
        Command::Baseline(arguments) => baseline::run(&arguments, files, out),
        Command::Check(arguments) => check::run(&arguments, registry?, out),
        Command::Reduce(arguments) => {
            reduce::run(&arguments, registry?, &mut EscapedStdout::stream())
        }
        Command::Show(arguments) => show::run(&arguments, out),
        Command::Ignore(arguments) => ignore::run(&arguments, files, out),
        Command::Gen(arguments) => generate::run(
            &arguments,
            &arguments.language.registry(registry?),
            &mut EscapedStdout::stream(),
        ),
        Command::Repair(arguments) => repair::run(arguments, &mut EscapedStdout::patch()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "astgen", &mut script);
            Ok(io::Write::write_all(out, &script).map(|()| ExitStatus::Clean)?)
        }
        Command::List(arguments) => {
            list::run(&arguments, &arguments.language.registry(registry?), out)
        }
        Command::Doctor(arguments) => doctor::run(&arguments, registry?, out),
    }
}

fn explain(stop: &CommandError) -> ExitStatus {
    let status = match stop {
        CommandError::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitStatus::Clean;
        }
        CommandError::Error(Error::Fault(Fault::Interrupted))
        | CommandError::Repair(astgen_repair::Error::Interrupted) => {
            return ExitStatus::Interrupted;
        }
        CommandError::Error(error) if error.is_usage() => ExitStatus::Usage,
        CommandError::Repair(astgen_repair::Error::Input(_)) => ExitStatus::Usage,
        _ => ExitStatus::Unable,
    };
    tell(format_args!("error: {stop}"));
    status
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_command_has_examples_that_parse() {
        let named = EXAMPLES.map(|example| {
            let matches =
                parser().try_get_matches_from(["astgen"].into_iter().chain(example.split(' ')));
            matches.unwrap().subcommand_name().unwrap().to_owned()
        });
        assert!(
            parser().get_subcommands().all(|it| named.iter().any(|name| name == it.get_name()))
        );
    }
}
