//! Builds and runs the tests, always through cargo, so that configuration, environment and runners
//! are as the user has them.

mod cargo_variants;
mod copy;
mod doctests;
pub(crate) mod libtest;
mod programs;
mod run;

use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
    process::Command,
    sync::Arc,
    thread,
    time::Duration,
};

use astgen_cargo::{BuildFolder, BuildSource, LockFile, Workspace, WorkspaceCopy};
use astgen_process::{Finished, Limits};

use crate::{Declined, Error, Options, edit::Texts, failing::TestKey};
pub(crate) use cargo_variants::CargoVariant;
pub(crate) use programs::{BuiltTests, Selection, TestProgram};

/// Where repairs are tried. Lints are not capped: a repair that trips one would not build for the user.
pub(crate) const TRIAL: BuildSource = BuildSource::RealWithCopiedTests { caps_lints: false };
/// Unless it has a limit of its own, a build may take this many times as long as a test program.
const BUILD_TIME_FACTOR: u32 = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TestOutcome {
    Passed,
    /// With what the test printed.
    Failed(String),
    Hung,
    /// A program failed, and none of its tests is to blame. With how it ended and what it printed.
    ProgramFailed(String, String),
}

pub(crate) type TestOutcomes = BTreeMap<TestKey, TestOutcome>;

/// What `cargo test` does besides running test programs.
#[derive(Default)]
pub(crate) struct OtherChecks {
    /// The names of the doctests that pass.
    pub(crate) passed: Vec<String>,
    pub(crate) failed: Vec<Declined>,
}

pub(crate) struct Suite {
    pub(crate) workspace: Workspace,
    pub(crate) scratch: WorkspaceCopy,
    pub(crate) options: Options,
    pub(crate) lock_file: LockFile,
    /// Where the manifest is, from the workspace's root. Cargo looks for its configuration there.
    folder: String,
    /// The tests that did not end, which are skipped from then on. Those of the real tree are
    /// skipped in every tree.
    hung: Vec<(BuildSource, TestKey)>,
    /// The tests of each program, by its root file and selection. `None` if it lists none.
    names: HashMap<(String, Selection), Option<Vec<String>>>,
    /// Set while the tests are run with a variant of the usual command.
    variant: Option<CargoVariant>,
    /// The files of the copy that differ from the user's before any value is repaired.
    pub(crate) base: Texts,
    /// The root files of the programs that do not compile, and are built without their tests.
    pub(crate) hidden: Vec<String>,
    /// What each file of the copy that has been written held at first.
    written: Texts,
}

impl Suite {
    /// It comes with the first build of the user's tests, beside which the copy is made ready.
    pub(crate) fn open(
        options: Options,
    ) -> Result<(Suite, BuildFolder, Result<BuiltTests, Finished>), Error> {
        if !options.manifest.is_file() {
            return Err(Error::Input(format!(
                "there is no {}; give --manifest-path",
                options.manifest.display()
            )));
        }
        let workspace = Workspace::open(&options.manifest)?;
        let manifest = options.manifest.canonicalize().ok();
        let folder = manifest.as_deref().and_then(Path::parent);
        let (scratch, prepare) = workspace.copy_within(&limits(&options, build_time(&options)))?;
        let mut build_folder = workspace.build_folder();
        let mut suite = Suite {
            folder: folder.and_then(|it| workspace.relative(it)).unwrap_or_default(),
            scratch,
            lock_file: workspace.lock_file(),
            workspace,
            options,
            hung: Vec::new(),
            names: HashMap::new(),
            variant: None,
            base: Texts::new(),
            hidden: Vec::new(),
            written: Texts::new(),
        };
        let (built, prepared) = thread::scope(|scope| {
            let preparing = scope.spawn(prepare);
            (build_folder.watch(|| suite.build(BuildSource::Real)), preparing.join())
        });
        let built = built?;
        prepared.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        Ok((suite, build_folder, built))
    }

    /// The tree that shows how the user's tests fare, once they compile.
    pub(crate) fn real(&self) -> BuildSource {
        if self.hidden.iter().chain(self.base.keys()).all(|it| !self.is_users(it)) {
            BuildSource::Real
        } else {
            TRIAL
        }
    }

    /// Whether the user's tree has the file at `path`.
    pub(crate) fn is_users(&self, path: &str) -> bool {
        self.scratch.files().iter().any(|it| it == path)
    }

    pub(crate) fn build_limits(&self) -> Limits {
        self.limits(self.build_time())
    }

    fn cargo_test(&self, tree: BuildSource, selection: &[String]) -> Command {
        self.cargo(tree, "test", selection)
    }

    fn cargo(&self, tree: BuildSource, subcommand: &str, selection: &[String]) -> Command {
        let mut cargo = self.workspace.cargo(&self.scratch, tree, &self.folder, subcommand);
        // The lines that say which program runs must be there, and in one form.
        cargo.args(["--config=term.quiet=false", "--config=term.verbose=false"]);
        cargo.args(selection);
        for (name, value) in &self.options.environment {
            match value {
                Some(value) => cargo.env(name, value),
                None => cargo.env_remove(name),
            };
        }
        match &self.variant {
            Some(CargoVariant::WithDefaultFeatures) => return cargo,
            Some(CargoVariant::FromFolder(folder)) => {
                let manifest = self.workspace.root().join(&self.folder).join("Cargo.toml");
                cargo.current_dir(folder).arg("--manifest-path").arg(manifest);
            }
            Some(CargoVariant::Alone(_)) | None => {}
        }
        cargo.args(&self.options.cargo_arguments);
        cargo
    }

    fn build_time(&self) -> Duration {
        build_time(&self.options)
    }

    fn limits(&self, time: Duration) -> Limits {
        limits(&self.options, time)
    }

    fn endless_build(&self) -> Error {
        Error::Machine(format!(
            "the build does not end within {:?}; --build-timeout gives it longer",
            self.build_time()
        ))
    }

    /// Runs a `cargo` that only builds.
    fn run_build(&mut self, mut cargo: Command) -> Result<Finished, Error> {
        let limits = self.limits(self.build_time());
        let finished = self.lock_file.watch(|| astgen_process::run(&mut cargo, &limits))?;
        if finished.status.is_some() { Ok(finished) } else { Err(self.endless_build()) }
    }
}

fn build_time(options: &Options) -> Duration {
    options.build_timeout.unwrap_or(options.timeout.saturating_mul(BUILD_TIME_FACTOR))
}

fn limits(options: &Options, time: Duration) -> Limits {
    let mut limits = Limits { time: Some(time), ..Limits::default() };
    limits.stop = Arc::clone(&options.stop);
    limits
}
