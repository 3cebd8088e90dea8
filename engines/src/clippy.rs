//! The fixes of clippy's and rustc's lints.
//!
//! A search applies each suggestion by itself, in `suggestions`, which lints hundreds of programs a
//! call. All else goes through the real `cargo clippy --fix`, in `cargo_fix`. Either way an edit is of
//! one lint, so that a failure has one lint to blame.

mod cargo_fix;
mod suggestions;

use astgen_cargo::{Linter, Workspace, WorkspaceCopy};
use astgen_core::{Engine, EngineSetup, Fault, Outcome, Program, Project, Request, Step, Target};
use itertools::{Itertools, izip};

use crate::{Invocation, child, offers, package::Package};
use cargo_fix::{CargoClippy, Sources};

const REFACTORINGS: [&str; 2] = ["clippy-fix", "rewrite"];
/// The groups that are off by default and are about code. `cargo` is about manifests.
const OTHER_GROUPS: [&str; 3] =
    ["-Wclippy::pedantic", "-Wclippy::nursery", "-Wclippy::restriction"];

/// The engine `clippy`. A request's rule, if it has one, is the only lint to fix.
pub struct Clippy {
    cargo: CargoClippy,
    version: String,
    /// The name of each of its lints.
    lints: Vec<String>,
    /// `None` unless it may take shortcuts.
    driver: Option<Linter>,
    /// Its own copy of the user's crate, since `--fix` writes.
    copy: Option<WorkspaceCopy>,
}

impl Clippy {
    /// `cargo` runs the toolchain to test. `flags` go to clippy, such as `-Wclippy::pedantic`.
    pub fn start(
        cargo: Invocation,
        flags: Vec<String>,
        setup: &EngineSetup,
    ) -> Result<Self, Fault> {
        let asked = child::run(cargo.command(str::to_owned).args(["clippy", "--version"]))
            .map_err(|error| cargo.cannot_run(&error))?;
        let missing = || {
            Fault::Engine(
                "there is no `cargo clippy`\n  run `rustup component add clippy`".to_owned(),
            )
        };
        let driver = cargo.linter("clippy-driver");
        let lints = driver.lints().ok().filter(|_| asked.succeeded()).ok_or_else(missing)?;
        let clippy = Clippy {
            cargo: CargoClippy { cargo, flags },
            version: asked.stdout.trim().to_owned(),
            lints,
            driver: Some(driver).filter(|_| setup.may_take_shortcuts && setup.project.is_none()),
            copy: setup.project.as_ref().map(copy_of).transpose()?,
        };
        if let Some(copy) = &clippy.copy {
            // The dependencies are built now, while there is time for that.
            clippy.cargo.fixable(&Sources::Crate(copy), &[])?;
        } else if clippy.driver.is_some() && !clippy.cargo.flags.is_empty() {
            // Only this way says which of the flags is wrong.
            let program = Program::new("main.rs", "fn main() {}", "2021");
            clippy.through_cargo(&[(
                &program,
                &Request::new(REFACTORINGS[0], Target::cursor("main.rs", 0)),
            )])?;
        }
        Ok(clippy)
    }

    /// The lints of any group that have a fix somewhere in `project`.
    #[doc(hidden)]
    pub fn fixable_in(cargo: Invocation, project: &Project) -> Result<Vec<String>, Fault> {
        let levels = OTHER_GROUPS.map(str::to_owned);
        CargoClippy { cargo, flags: Vec::new() }
            .fixable(&Sources::Crate(&copy_of(project)?), &levels)
    }

    /// The one lint that `request` asks for, in its usual spelling if clippy has it. An offer's title
    /// starts with its lint.
    fn lint_of(&self, request: &Request) -> Option<String> {
        let spelt =
            request.rule.as_deref().or_else(|| request.offer.as_deref()?.split('(').next())?;
        Some(Linter::resolve(spelt, &self.lints).map_or(spelt, String::as_str).to_owned())
    }

    fn through_cargo(&self, batch: &[(&Program, &Request)]) -> Result<Vec<Outcome>, Fault> {
        let mut outcomes = vec![Outcome::NotOffered; batch.len()];
        let ours =
            batch.iter().positions(|(_, it)| REFACTORINGS.contains(&it.refactoring.as_str()));
        let groups = match self.copy {
            Some(_) => ours.map(|at| vec![at]).collect(),
            None => Package::groups(ours.map(|at| (at, batch[at].0.clone()))),
        };
        for members in groups {
            let asked = members
                .iter()
                .map(|&at| (batch[at].0, batch[at].1, self.lint_of(batch[at].1)))
                .collect_vec();
            let sources = Sources::of(self.copy.as_ref(), asked.iter().map(|it| it.0))?;
            for (at, (.., lint), outcome) in
                izip!(members, &asked, self.cargo.fix(&sources, &asked)?)
            {
                outcomes[at] = match lint.as_ref().filter(|it| !self.lints.contains(it)) {
                    Some(name) if outcome == Outcome::NotOffered => {
                        Outcome::Refused(format!("`{name}` is not the name of one lint"))
                    }
                    _ => outcome,
                };
            }
        }
        Ok(outcomes)
    }
}

fn copy_of(project: &Project) -> Result<WorkspaceCopy, Fault> {
    let copy = Workspace::open(&project.folder.join("Cargo.toml")).and_then(|it| it.copy());
    copy.map_err(|error| Fault::Engine(error.to_string()))
}

impl Engine for Clippy {
    fn version(&self) -> String {
        [&self.version].into_iter().chain(&self.cargo.flags).join(" ")
    }

    fn batch_size(&self) -> usize {
        match (&self.driver, &self.copy) {
            (Some(_), _) => 200,
            (_, Some(_)) => 1,
            _ => 16,
        }
    }

    fn refactor(&mut self, program: &Program, request: &Request) -> Result<Outcome, Fault> {
        Ok(self.refactor_batch(&[(program, request)])?.remove(0))
    }

    fn refactor_batch(&mut self, batch: &[(&Program, &Request)]) -> Result<Vec<Outcome>, Fault> {
        let first = |mut steps: Vec<Step>| steps.swap_remove(0).outcome;
        Ok(self.refactor_each_offer(batch)?.into_iter().map(first).collect())
    }

    fn refactor_each_offer(
        &mut self,
        batch: &[(&Program, &Request)],
    ) -> Result<Vec<Vec<Step>>, Fault> {
        let lints = batch.iter().map(|(_, request)| self.lint_of(request)).collect_vec();
        let is_plain = izip!(batch, &lints).all(|((_, request), lint)| {
            REFACTORINGS.contains(&request.refactoring.as_str())
                && lint.as_ref().is_none_or(|it| self.lints.contains(it))
        });
        let answers = match self.driver.as_ref().filter(|_| is_plain) {
            Some(driver) => suggestions::each(driver, &self.cargo.flags, batch, &lints)?,
            None => izip!(batch, self.through_cargo(batch)?)
                .map(|(it, outcome)| vec![(it.1.clone(), outcome)])
                .collect(),
        };
        Ok(izip!(batch, answers)
            .map(|((program, request), it)| offers::steps(program, request, it))
            .collect())
    }
}
