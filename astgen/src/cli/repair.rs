//! `astgen repair`.

use std::{
    io::{self, IsTerminal, Write},
    path::PathBuf,
    time::Duration,
};

use astgen_repair::{Declined, Error, Options, Session, Stage, Suggestion};
use clap::Args;
use itertools::Itertools;
use serde_json::json;

use super::{
    CommandError, ExitStatus,
    options::{duration, stop_on_interrupt},
    tell,
};

#[derive(Args)]
pub(super) struct Arguments {
    /// Repair only the tests that have this in their names; all are run
    filter: Option<String>,
    /// The package or workspace [default: the nearest Cargo.toml, as for cargo]
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
    /// Print a patch and write nothing [default, unless on a terminal]
    #[arg(long, conflicts_with = "apply")]
    diff: bool,
    /// Write the repairs without asking
    #[arg(long)]
    apply: bool,
    /// Also expect the opposite outcome, invent arguments and fields, and remove nondeterministic assertions
    #[arg(long)]
    weak: bool,
    /// Also make the repairs after which a test may no longer tell its cases apart
    #[arg(long)]
    suspect: bool,
    /// The git revision at which the tests last compiled [default: HEAD]
    #[arg(long, value_name = "REV")]
    since: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// The features to test with
    #[arg(long, short = 'F', value_name = "A,B")]
    features: Vec<String>,
    /// Test with all features
    #[arg(long)]
    all_features: bool,
    /// Test without the default features
    #[arg(long)]
    no_default_features: bool,
    /// The Z3 executable
    #[arg(long, value_name = "PATH", default_value = "z3")]
    z3: PathBuf,
    /// How long a test program may run
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = duration)]
    timeout: Duration,
    /// How long a build may take [default: 20 times --timeout]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    build_timeout: Option<Duration>,
}

/// The manifest at or in `named`, or else the nearest from the working folder up.
fn manifest(named: Option<PathBuf>) -> PathBuf {
    const NAME: &str = "Cargo.toml";
    let nearest = || {
        let here = std::env::current_dir().ok()?;
        here.ancestors().map(|it| it.join(NAME)).find(|it| it.is_file())
    };
    match named {
        Some(folder) if folder.is_dir() => folder.join(NAME),
        named => named.or_else(nearest).unwrap_or(NAME.into()),
    }
}

pub(super) fn run(arguments: Arguments, out: &mut dyn Write) -> Result<ExitStatus, CommandError> {
    let asks = !(arguments.diff || arguments.apply || arguments.json)
        && io::stdin().is_terminal()
        && io::stdout().is_terminal();
    let mut options = Options::new(manifest(arguments.manifest_path));
    let flags = [
        ("--all-features", arguments.all_features),
        ("--no-default-features", arguments.no_default_features),
    ];
    options.cargo_arguments =
        arguments.features.iter().map(|it| format!("--features={it}")).collect();
    options
        .cargo_arguments
        .extend(flags.iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| (*flag).to_owned()));
    (options.filter, options.weak) = (arguments.filter.unwrap_or_default(), arguments.weak || asks);
    (options.solver, options.timeout) = (Some(arguments.z3), arguments.timeout);
    (options.suspect, options.since) = (arguments.suspect || asks, arguments.since);
    options.build_timeout = arguments.build_timeout;
    // A test may read what it, or the user, has left in the temporary folder.
    options.environment.extend(super::scratch::displaced());
    let stop = options.stop.clone();
    stop_on_interrupt(stop.clone());

    let mut session = Session::run(options, &|stage| match stage {
        Stage::Testing => tell("running the tests"),
        Stage::Migrating => tell("making the tests compile"),
        Stage::Recording(tests) => tell(format_args!("recording the tests that fail: {tests}")),
        Stage::Verifying(tests) if tests > 0 => tell(format_args!("verifying repairs: {tests}")),
        _ => {}
    })?;
    let all = 0..session.suggestions().len();
    let (mut chosen, rejected) = match arguments.apply {
        true => (all.collect(), 0),
        false if asks => ask(session.suggestions(), out)?,
        false => (Vec::new(), 0),
    };
    if stop.load(std::sync::atomic::Ordering::Relaxed) {
        return Ok(ExitStatus::Interrupted);
    }
    let is_undone = match session.apply(&chosen) {
        Err(undone @ Error::Undone(_)) => {
            tell(undone);
            chosen.clear();
            true
        }
        applied => applied.map(|()| false)?,
    };

    let tests = |it: &Suggestion| it.tests.len();
    let (repaired, repairable) = (
        chosen.iter().map(|&it| tests(&session.suggestions()[it])).sum::<usize>(),
        session.suggestions().iter().map(tests).sum::<usize>(),
    );
    let failing = repairable + session.declined().len();
    if arguments.json {
        let report = json!({"format": 1, "passing": session.passing(), "failing": failing, "applied": arguments.apply && !is_undone, "suggestions": session.suggestions(), "declined": session.declined(), "left_alone": session.left_alone()});
        writeln!(out, "{report:#}")?;
    } else if !asks && !is_undone {
        write!(out, "{}", session.patch())?;
    }
    for suggestion in session.suggestions().iter().filter(|_| !asks) {
        suggestion
            .suspect
            .iter()
            .for_each(|why| tell(format_args!("suspect: {}\n  {why}", names(suggestion))));
    }
    tell_reasons("left alone", session.left_alone());
    tell_reasons("not repaired", session.declined());
    let outcome = match (arguments.apply, asks) {
        (true, _) => format!("{repaired} repaired."),
        (_, true) => format!(
            "{repaired} repaired, {rejected} rejected as regressions, {} skipped.",
            repairable - repaired - rejected
        ),
        _ if repairable == 0 => "0 can be repaired.".to_owned(),
        _ => format!("{repairable} can be repaired; --apply writes that."),
    };
    tell(format_args!("Tests: {} pass, {failing} fail, {outcome}", session.passing()));
    Ok(if repaired == failing { ExitStatus::Clean } else { ExitStatus::Defects })
}

fn tell_reasons(heading: &str, tests: &[Declined]) {
    for (reason, alike) in &tests.iter().chunk_by(|it| &it.reason) {
        tell(format_args!("{heading}: {}\n  {reason}", alike.map(|it| &it.test.name).join(", ")));
    }
}

/// The names of its first few tests.
fn names(suggestion: &Suggestion) -> String {
    const SHOWN: usize = 8;
    let more = suggestion.tests.len().saturating_sub(SHOWN);
    let shown = suggestion.tests.iter().take(SHOWN).map(|it| &it.name).join(", ");
    if more == 0 { shown } else { format!("{shown} and {more} more") }
}

/// The positions of the suggestions that the user accepts, and how many tests' they reject.
fn ask(suggestions: &[Suggestion], out: &mut dyn Write) -> io::Result<(Vec<usize>, usize)> {
    let (mut accepted, mut rejected) = (Vec::new(), 0);
    for (at, suggestion) in suggestions.iter().enumerate() {
        let names = names(suggestion);
        let weak = if suggestion.weak { ", weak: it may hide a regression" } else { "" };
        writeln!(
            out,
            "\n[{}/{}] {names} ({}{weak})",
            at + 1,
            suggestions.len(),
            suggestion.strategies.join(", ")
        )?;
        writeln!(out, "{}\n\n{}", suggestion.tests[0].failure, suggestion.diff)?;
        if let Some(why) = &suggestion.suspect {
            writeln!(out, "Suspect: {why}")?;
        }
        loop {
            write!(
                out,
                "[a]ccept, [r]eject as a real regression, [s]kip, or [q]uit and write those accepted? "
            )?;
            out.flush()?;
            match io::stdin().lines().next().transpose()?.as_deref().map(str::trim) {
                Some("a" | "y") => accepted.push(at),
                Some("r" | "n") => rejected += suggestion.tests.len(),
                Some("s") => {}
                Some("q") | None => return Ok((accepted, rejected)),
                _ => continue,
            }
            break;
        }
    }
    Ok((accepted, rejected))
}
