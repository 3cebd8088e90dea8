//! `cargo clippy --fix`, on many programs a call: each is a binary of one package.
//!
//! The lints are fixed one after another, each as a step, so that a failure has one lint to blame.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Write,
    path::Path,
};

use astgen_core::{Engine, EngineSetup, Fault, Outcome, Program, Request, Step};
use astgen_process::{Finished, ScratchFolder};
use astgen_rust::syntax::has_tests;
use cargo_metadata::{
    Message,
    diagnostic::{Applicability, Diagnostic, DiagnosticLevel},
};
use itertools::Itertools;

use crate::{
    Invocation, child, panic_report,
    scratch::{self, unwritable},
};

const REFACTORINGS: [&str; 2] = ["clippy-fix", "rewrite"];
/// The code of rustc's warning about an unknown lint on the command line.
const UNKNOWN_LINT: &str = "E0602";

/// The engine `clippy`. A request's rule, if it has one, is the only lint to fix.
pub struct Clippy {
    cargo: Invocation,
    flags: Vec<String>,
    version: String,
}

impl Clippy {
    /// `cargo` runs the toolchain to test. `flags` go to clippy, such as `-Wclippy::pedantic`.
    pub fn start(
        cargo: Invocation,
        flags: Vec<String>,
        setup: &EngineSetup,
    ) -> Result<Self, Fault> {
        if setup.project.is_some() {
            return Err(Fault::Engine(
                "clippy is tested on programs that stand alone, not on a crate".to_owned(),
            ));
        }
        let asked = child::run(cargo.command(str::to_owned).args(["clippy", "--version"]))
            .map_err(|error| cargo.cannot_run(&error))?;
        if !asked.succeeded() {
            return Err(Fault::Engine(
                "there is no `cargo clippy`\n  run `rustup component add clippy`".to_owned(),
            ));
        }
        Ok(Clippy { cargo, flags, version: asked.stdout.trim().to_owned() })
    }

    fn fix_together(&self, batch: &[(&Program, &Request)]) -> Result<Vec<Outcome>, Fault> {
        let folder = package(batch).map_err(unwritable)?;
        let everyone = (0..batch.len()).collect_vec();
        let named = batch
            .iter()
            .filter_map(|(_, request)| request.rule.as_ref())
            .map(|lint| format!("-W{lint}"));
        let listed = self.cargo(folder.path(), &everyone, &["--keep-going"], named.collect())?;
        let ClippyReport { fixable, mut crashes, unknown } = ClippyReport::of(&listed, &everyone)?;
        // An unknown lint in the flags is the user's mistake. One in a request is not an error,
        // since it may come from another version of clippy.
        let is_requested = |lint| batch.iter().any(|(_, it)| it.rule.as_ref() == Some(lint));
        if let Some((_, complaint)) = unknown.iter().find(|(lint, _)| !is_requested(*lint)) {
            return Err(Fault::Engine(complaint.clone()));
        }

        let mut steps = vec![Vec::<Step>::new(); batch.len()];
        for (lint, members) in &fixable {
            let is_wanted = |&at: &usize| {
                let names = [lint, lint.trim_start_matches("clippy::")];
                batch[at].1.rule.as_deref().is_none_or(|rule| names.contains(&rule))
            };
            let members = members.iter().copied().filter(is_wanted).collect_vec();
            if members.is_empty() {
                continue;
            }
            let others = fixable.keys().filter(|it| *it != lint).map(|it| format!("-A{it}"));
            let levels = ["-Aclippy::all".to_owned(), "-Aunused".to_owned()]
                .into_iter()
                .chain(others)
                .chain([format!("-W{lint}")]);
            // Otherwise cargo takes back a fix that does not compile, and asks for a bug report.
            let flags =
                ["--fix", "--broken-code", "--allow-no-vcs", "--allow-dirty", "--keep-going"];
            let fixed = self.cargo(folder.path(), &members, &flags, levels.collect())?;
            crashes.extend(ClippyReport::of(&fixed, &members)?.crashes);
            for at in members {
                let (original, request) = batch[at];
                let before = steps[at]
                    .last()
                    .and_then(|it| it.outcome.program())
                    .unwrap_or(original)
                    .clone();
                let after = scratch::read_program(&folder.path().join(name(at)), original);
                if after.as_ref() != Ok(&before) {
                    let outcome = after.map_or_else(Outcome::BadEdit, Outcome::applied);
                    steps[at].push(Step::new(before, request.clone().with_rule(lint), outcome));
                }
            }
        }
        let outcome = |(at, mut steps): (usize, Vec<Step>)| match crashes.remove(&at) {
            Some(crash) => crash,
            None if let Some(rule) = &batch[at].1.rule => {
                let idle = unknown.get(rule).cloned().map_or(Outcome::NotOffered, Outcome::Refused);
                steps.pop().map_or(idle, |it| it.outcome)
            }
            None => Outcome::Composed(steps),
        };
        Ok(steps.into_iter().enumerate().map(outcome).collect())
    }

    fn cargo(
        &self,
        folder: &Path,
        members: &[usize],
        flags: &[&str],
        levels: Vec<String>,
    ) -> Result<Finished, Fault> {
        let mut command = self.cargo.command(str::to_owned);
        command.args(["clippy", "--offline", "--jobs=1", "--message-format=json"]).args(flags);
        command.arg("--manifest-path").arg(folder.join("Cargo.toml"));
        command.arg("--tests").args(members.iter().map(|&at| format!("--bin={}", name(at))));
        command.args(["--", "--cap-lints=warn"]).args(&self.flags).args(levels);
        command
            .env("CARGO_TARGET_DIR", folder.join("target"))
            .envs([("CARGO_INCREMENTAL", "0"), ("RUSTC_ICE", "0")])
            // A second round would apply rustc's own advice to a broken fix, and so hide it.
            .env("CARGO_FIX_MAX_RETRIES", "1");
        child::run(&mut command).map_err(|error| self.cargo.cannot_run(&error))
    }
}

impl Engine for Clippy {
    fn version(&self) -> String {
        [&self.version].into_iter().chain(&self.flags).join(" ")
    }

    fn refactor(&mut self, program: &Program, request: &Request) -> Result<Outcome, Fault> {
        Ok(self.refactor_batch(&[(program, request)])?.remove(0))
    }

    fn refactor_batch(&mut self, batch: &[(&Program, &Request)]) -> Result<Vec<Outcome>, Fault> {
        let mut outcomes = vec![Outcome::NotOffered; batch.len()];
        let ours = batch
            .iter()
            .positions(|(_, request)| REFACTORINGS.contains(&request.refactoring.as_str()));
        // Cargo can only be asked for the tests of all of a package's programs at once.
        let package = |&at: &usize| (batch[at].0.edition(), has_tests(batch[at].0).then_some(at));
        for members in ours.into_group_map_by(package).into_values() {
            let fixed = self.fix_together(&members.iter().map(|&at| batch[at]).collect_vec())?;
            members.into_iter().zip(fixed).for_each(|(at, outcome)| outcomes[at] = outcome);
        }
        Ok(outcomes)
    }
}

fn name(member: usize) -> String {
    format!("case{member}")
}

fn package(batch: &[(&Program, &Request)]) -> std::io::Result<ScratchFolder> {
    let folder = ScratchFolder::new()?;
    let edition = batch.first().map_or("2021", |(program, _)| program.edition());
    let mut manifest = format!("[package]\nname = \"cases\"\nedition = {edition:?}\n[workspace]\n");
    for (at, (program, _)) in batch.iter().enumerate() {
        let name = name(at);
        let _ = writeln!(
            manifest,
            "[[bin]]\nname = {name:?}\npath = \"{name}/{}\"\ntest = {}",
            program.root(),
            has_tests(program)
        );
        program
            .files()
            .try_for_each(|(path, text)| folder.write(&format!("{name}/{path}"), text))?;
    }
    folder.write("Cargo.toml", &manifest).map(|()| folder)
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
    fn of(output: &Finished, members: &[usize]) -> Result<ClippyReport, Fault> {
        let (mut report, mut built_or_rejected) = (ClippyReport::default(), BTreeSet::new());
        let member = |target: &cargo_metadata::Target| {
            members.iter().copied().find(|&at| name(at) == target.name)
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
