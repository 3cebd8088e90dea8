//! The real `cargo clippy --fix`. The lints are fixed one after another, each as a step.

use std::collections::{BTreeMap, BTreeSet};

use astgen_cargo::{WorkspaceCopy, read_source};
use astgen_core::{Fault, Outcome, Program, Request, Step};
use astgen_process::Finished;
use cargo_metadata::{
    Message,
    diagnostic::{Applicability, Diagnostic, DiagnosticLevel},
};
use itertools::Itertools;

use crate::{Invocation, child, package::Package, panic_report, scratch::unwritable};

/// The code of rustc's warning about an unknown lint on the command line.
const UNKNOWN_LINT: &str = "E0602";
/// Without `--broken-code`, cargo takes back a fix that does not compile, and asks for a bug report.
const FIX: [&str; 4] = ["--fix", "--broken-code", "--allow-no-vcs", "--allow-dirty"];

/// Where the programs of one call lie.
pub(super) enum Sources<'c> {
    Package(Package),
    /// One version of a user's crate.
    Crate(&'c WorkspaceCopy),
}

impl<'c> Sources<'c> {
    /// Writes `programs` to `copy`, or else to a new package.
    pub(super) fn of<'p>(
        copy: Option<&'c WorkspaceCopy>,
        programs: impl Iterator<Item = &'p Program>,
    ) -> Result<Self, Fault> {
        let Some(copy) = copy else {
            return Package::of(programs).map(Sources::Package).map_err(unwritable);
        };
        let written =
            programs.flat_map(Program::files).try_for_each(|(path, text)| copy.write(path, text));
        written.map(|()| Sources::Crate(copy)).map_err(|error| Fault::Engine(error.to_string()))
    }

    fn read(&self, member: usize, original: &Program) -> Result<Program, String> {
        let copy = match self {
            Sources::Package(package) => return package.read(member, original),
            Sources::Crate(copy) => copy,
        };
        let mut program = original.clone();
        for (path, _) in original.files() {
            let text = read_source(&copy.root().join(path));
            program
                .set_file(path, text.map_err(|error| format!("`{path}` cannot be read: {error}"))?);
        }
        Ok(program)
    }
}

/// A program, what is asked for it, and the one lint that this names.
pub(super) type Asked<'a> = (&'a Program, &'a Request, Option<String>);

pub(super) struct CargoClippy {
    pub(super) cargo: Invocation,
    pub(super) flags: Vec<String>,
}

impl CargoClippy {
    /// The lints that have a fix in the first program, with `levels` on the command line.
    pub(super) fn fixable(
        &self,
        sources: &Sources<'_>,
        levels: &[String],
    ) -> Result<Vec<String>, Fault> {
        Ok(self.run(sources, &[0], &[], levels.to_vec())?.fixable.into_keys().collect())
    }

    pub(super) fn fix(
        &self,
        sources: &Sources<'_>,
        batch: &[Asked<'_>],
    ) -> Result<Vec<Outcome>, Fault> {
        let everyone = (0..batch.len()).collect_vec();
        let named = batch.iter().flat_map(|it| &it.2).collect_vec();
        let levels = named.iter().map(|lint| format!("-W{lint}")).collect();
        let ClippyReport { fixable, mut crashes, unknown } =
            self.run(sources, &everyone, &[], levels)?;
        // An unknown lint in the flags is the user's mistake. One in a request may come from another
        // version of clippy.
        if let Some((_, complaint)) = unknown.iter().find(|(lint, _)| !named.contains(lint)) {
            return Err(Fault::Engine(complaint.clone()));
        }

        let mut steps = vec![Vec::<Step>::new(); batch.len()];
        for (lint, members) in &fixable {
            let is_wanted = |&at: &usize| batch[at].2.as_ref().is_none_or(|it| it == lint);
            let members = members.iter().copied().filter(is_wanted).collect_vec();
            if members.is_empty() {
                continue;
            }
            let others = fixable.keys().filter(|it| *it != lint).map(|it| format!("-A{it}"));
            let levels = ["-Aclippy::all".to_owned(), "-Aunused".to_owned()]
                .into_iter()
                .chain(others)
                .chain([format!("-W{lint}")]);
            crashes.extend(self.run(sources, &members, &FIX, levels.collect())?.crashes);
            for at in members {
                let (original, request, _) = batch[at];
                let before = steps[at]
                    .last()
                    .and_then(|it| it.outcome.program())
                    .unwrap_or(original)
                    .clone();
                let after = sources.read(at, original);
                if after.as_ref() != Ok(&before) {
                    let outcome = after.map_or_else(Outcome::BadEdit, Outcome::applied);
                    let mut request = request.clone().with_rule(lint);
                    request.offer = None;
                    steps[at].push(Step::new(before, request, outcome));
                }
            }
        }
        let outcome = |(at, mut steps): (usize, Vec<Step>)| match (crashes.remove(&at), &batch[at])
        {
            (Some(crash), _) => crash,
            (None, (_, request, Some(lint))) if request.rule.is_some() => {
                let idle = unknown.get(lint).cloned().map_or(Outcome::NotOffered, Outcome::Refused);
                steps.pop().map_or(idle, |it| it.outcome)
            }
            (None, _) => Outcome::Composed(steps),
        };
        Ok(steps.into_iter().enumerate().map(outcome).collect())
    }

    fn run(
        &self,
        sources: &Sources<'_>,
        members: &[usize],
        flags: &[&str],
        levels: Vec<String>,
    ) -> Result<ClippyReport, Fault> {
        let mut command = self.cargo.command(str::to_owned);
        command.args(["clippy", "--message-format=json", "--keep-going"]).args(flags);
        match sources {
            Sources::Package(package) => package.select(&mut command, members),
            Sources::Crate(copy) => {
                command.args(["--workspace", "--all-targets"]).current_dir(copy.root());
                command.envs(
                    ["CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"].map(|it| (it, copy.builds())),
                );
            }
        }
        command.args(["--", "--cap-lints=warn"]).args(&self.flags).args(levels);
        // A second round would apply rustc's own advice to a broken fix, and so hide it.
        command.env("CARGO_FIX_MAX_RETRIES", "1");
        let output = child::run(&mut command).map_err(|error| self.cargo.cannot_run(&error))?;
        ClippyReport::of(&output, sources, members)
    }
}

/// What one call of clippy says of each program.
#[derive(Default)]
struct ClippyReport {
    /// For each lint, the programs in which it has a fix.
    fixable: BTreeMap<String, BTreeSet<usize>>,
    crashes: BTreeMap<usize, Outcome>,
    /// The lints on the command line that clippy does not have, each with what it says of that.
    unknown: BTreeMap<String, String>,
}

impl ClippyReport {
    fn of(
        output: &Finished,
        sources: &Sources<'_>,
        members: &[usize],
    ) -> Result<ClippyReport, Fault> {
        let (mut report, mut built_or_rejected) = (ClippyReport::default(), BTreeSet::new());
        let member = |target: &cargo_metadata::Target| {
            let is_own = |&at: &usize| {
                matches!(sources, Sources::Crate(_)) || Package::binary(at) == target.name
            };
            members.iter().copied().find(is_own)
        };
        for message in Message::parse_stream(output.stdout.as_bytes()).flatten() {
            match message {
                Message::CompilerArtifact(built) => built_or_rejected.extend(member(&built.target)),
                Message::CompilerMessage(compiled) => {
                    let Some(at) = member(&compiled.target) else { continue };
                    report.unknown.extend(unknown_lint(&compiled.message));
                    built_or_rejected
                        .extend((compiled.message.level == DiagnosticLevel::Error).then_some(at));
                    if let Some(lint) =
                        compiled.message.code.as_ref().filter(|_| has_fix(&compiled.message))
                    {
                        report.fixable.entry(lint.code.clone()).or_default().insert(at);
                    }
                }
                _ => {}
            }
        }
        let stderr = &output.stderr;
        // A crate's dependencies are built whatever becomes of the crate.
        built_or_rejected.retain(|_| {
            !(matches!(sources, Sources::Crate(_)) && panic_report::tells_of_crash(stderr))
        });
        for &at in members.iter().filter(|at| !built_or_rejected.contains(at)) {
            if !panic_report::tells_of_crash(stderr) {
                return Err(Fault::Engine(format!("cargo clippy failed:\n{}", stderr.trim())));
            }
            report.crashes.insert(at, panic_report::crash(stderr, "clippy died"));
        }
        Ok(report)
    }
}

fn unknown_lint(diagnostic: &Diagnostic) -> Option<(String, String)> {
    diagnostic.code.as_ref().filter(|it| it.code == UNKNOWN_LINT)?;
    let help = diagnostic.children.iter().filter(|it| it.level == DiagnosticLevel::Help);
    let complaint = [diagnostic].into_iter().chain(help).map(|it| &it.message).join("; ");
    Some((diagnostic.message.split('`').nth(1)?.to_owned(), complaint))
}

fn has_fix(diagnostic: &Diagnostic) -> bool {
    diagnostic
        .spans
        .iter()
        .any(|it| it.suggestion_applicability == Some(Applicability::MachineApplicable))
        || diagnostic.children.iter().any(has_fix)
}
