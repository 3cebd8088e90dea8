//! `cargo fix --edition`. Its result is the fixed program under the next edition.
//!
//! A migration lint that is left without a fix is its warning. A search applies the suggestions itself,
//! for many programs a call of rustc.

use astgen_cargo::{Linted, Linter, apply_fixes};
use astgen_core::{Engine, EngineSetup, Fault, Outcome, Program, Request};
use astgen_rust::Rust;
use cargo_metadata::{Message, diagnostic::DiagnosticLevel};
use itertools::{Itertools, izip};

use crate::{Invocation, child, package::Package, panic_report, scratch::unwritable};

const REFACTORINGS: [&str; 2] = ["edition-migration", "rewrite"];
/// How often Cargo applies suggestions, since one fix can call for another.
const ROUNDS: usize = 4;

/// The engine `cargo-fix`.
pub struct EditionFix {
    cargo: Invocation,
    version: String,
    /// `None` unless it may take shortcuts.
    rustc: Option<Linter>,
}

impl EditionFix {
    /// `cargo` runs the toolchain to test.
    pub fn start(cargo: Invocation, setup: &EngineSetup) -> Result<Self, Fault> {
        if setup.project.is_some() {
            return Err(Fault::Engine(
                "editions are migrated in programs that stand alone, not in a crate".to_owned(),
            ));
        }
        let asked = child::run(cargo.command(str::to_owned).arg("--version"))
            .map_err(|error| cargo.cannot_run(&error))?;
        let rustc = setup.may_take_shortcuts.then(|| cargo.linter("rustc"));
        Ok(EditionFix { cargo, version: asked.stdout.trim().to_owned(), rustc })
    }

    fn through_cargo(&self, programs: &[&Program], next: &str) -> Result<Vec<Outcome>, Fault> {
        let package = Package::of(programs.iter().copied()).map_err(unwritable)?;
        let migrate = |(at, program): (usize, &&Program)| {
            let mut command = self.cargo.command(str::to_owned);
            command.args([
                "fix",
                "--edition",
                "--broken-code",
                "--allow-no-vcs",
                "--allow-dirty",
                "--message-format=json",
            ]);
            package.select(&mut command, &[at]);
            let output = child::run(&mut command).map_err(|error| self.cargo.cannot_run(&error))?;
            let messages = Message::parse_stream(output.stdout.as_bytes()).flatten().filter_map(
                |it| match it {
                    Message::CompilerMessage(it)
                        if it.message.code.is_some() || !it.message.spans.is_empty() =>
                    {
                        Some(it.message)
                    }
                    _ => None,
                },
            );
            let (warnings, errors): (Vec<_>, Vec<_>) =
                messages.partition(|it| it.level == DiagnosticLevel::Warning);
            if panic_report::tells_of_crash(&output.stderr) {
                return Ok(panic_report::crash(&output.stderr, "rustc died"));
            } else if !output.succeeded() && errors.is_empty() {
                return Err(Fault::Engine(format!("cargo fix failed:\n{}", output.stderr.trim())));
            }
            let warnings = warnings.into_iter().filter(|_| errors.is_empty()).map(|it| it.message);
            Ok(package
                .read(at, program)
                .map_or_else(Outcome::BadEdit, |it| migrated(&it, next, warnings)))
        };
        programs.iter().enumerate().map(migrate).collect()
    }
}

fn through_rustc(rustc: &Linter, programs: &[&Program], next: &str) -> Result<Vec<Outcome>, Fault> {
    let flags = ["-Awarnings".to_owned(), format!("--force-warn=rust-{next}-compatibility")];
    let mut outcomes = vec![Outcome::NotOffered; programs.len()];
    let mut pending = programs.iter().map(|&it| it.clone()).enumerate().collect_vec();
    for round in 0..=ROUNDS {
        let batch = pending.iter().map(|(_, it)| (it, None)).collect_vec();
        let linted = rustc.lint(&batch, &flags).map_err(unwritable)?;
        for ((at, program), linted) in izip!(std::mem::take(&mut pending), linted) {
            outcomes[at] = match linted {
                Linted::Accepted(warnings) => {
                    let fixed = apply_fixes(&program, &warnings);
                    pending
                        .extend(Some((at, fixed)).filter(|it| round < ROUNDS && it.1 != program));
                    migrated(&program, next, warnings.into_iter().map(|it| it.message))
                }
                Linted::Rejected(_) => migrated(&program, next, [].into_iter()),
                Linted::Died(said) => panic_report::crash(&said, "rustc died"),
            };
        }
    }
    Ok(outcomes)
}

fn migrated(fixed: &Program, edition: &str, warnings: impl Iterator<Item = String>) -> Outcome {
    let mut program = Program::new(fixed.root(), "", edition);
    fixed.files().for_each(|(path, text)| program.set_file(path, text));
    Outcome::Applied { program, warnings: warnings.unique().collect() }
}

impl Engine for EditionFix {
    fn version(&self) -> String {
        self.version.clone()
    }

    fn batch_size(&self) -> usize {
        if self.rustc.is_some() { 64 } else { 8 }
    }

    fn refactor(&mut self, program: &Program, request: &Request) -> Result<Outcome, Fault> {
        Ok(self.refactor_batch(&[(program, request)])?.remove(0))
    }

    fn refactor_batch(&mut self, batch: &[(&Program, &Request)]) -> Result<Vec<Outcome>, Fault> {
        let mut outcomes = vec![Outcome::NotOffered; batch.len()];
        let ours =
            batch.iter().positions(|(_, it)| REFACTORINGS.contains(&it.refactoring.as_str()));
        for members in Package::groups(ours.map(|at| (at, batch[at].0.clone()))) {
            let programs = members.iter().map(|&at| batch[at].0).collect_vec();
            let mut later =
                Rust::FILES.editions.iter().skip_while(|it| **it != programs[0].edition());
            let Some(next) = later.nth(1) else { continue };
            let migrated = match &self.rustc {
                Some(rustc) => through_rustc(rustc, &programs, next)?,
                None => self.through_cargo(&programs, next)?,
            };
            izip!(members, migrated).for_each(|(at, outcome)| outcomes[at] = outcome);
        }
        Ok(outcomes)
    }
}
