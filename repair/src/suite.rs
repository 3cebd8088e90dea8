//! Builds and runs the tests in the scratch copy.

use std::{collections::BTreeMap, env, path::PathBuf, process::Command, sync::Arc};

use astgen_cargo::{Finished, Limits, Scratch, Workspace};
use itertools::Itertools;

use crate::{
    Error, Options,
    edit::{self, Edit},
    source::Sources,
};

/// The name of the one test of a program that has a harness of its own.
const WHOLE_PROGRAM: &str = "main";

/// A test program.
pub(crate) struct Program {
    /// Its root file, from the workspace's root.
    pub(crate) target: String,
    pub(crate) is_integration: bool,
    executable: PathBuf,
    package: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Passed,
    /// With what it said.
    Failed(String),
    Hung,
}

/// By the root file of the program, and the test's name.
pub(crate) type Outcomes = BTreeMap<(String, String), Outcome>;

pub(crate) struct Suite {
    pub(crate) workspace: Workspace,
    pub(crate) scratch: Scratch,
    pub(crate) options: Options,
    /// They are skipped from then on.
    hung: Vec<(String, String)>,
    /// Where a test of a proc macro finds std.
    libraries: std::ffi::OsString,
}

impl Suite {
    pub(crate) fn open(options: Options) -> Result<Suite, Error> {
        if !options.manifest.is_file() {
            return Err(Error::Input(format!(
                "there is no {}; give --manifest-path",
                options.manifest.display()
            )));
        }
        let workspace = Workspace::open(&options.manifest)?;
        let scratch = workspace.copy()?;
        let asked = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
            .current_dir(scratch.root())
            .arg("--print=target-libdir")
            .output();
        let own = [
            scratch.builds().join("debug/deps"),
            asked.map(|it| String::from_utf8_lossy(&it.stdout).trim().into()).unwrap_or_default(),
        ];
        let inherited = env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
        let folders =
            own.into_iter().chain(env::split_paths(&inherited)).filter(|it| it.is_absolute());
        let libraries = env::join_paths(folders).unwrap_or_default();
        Ok(Suite { workspace, scratch, options, hung: Vec::new(), libraries })
    }

    /// Makes the copy the user's source with `edits`, and nothing else.
    pub(crate) fn lay_out<'e>(
        &self,
        sources: &Sources,
        edits: impl IntoIterator<Item = &'e Edit>,
    ) -> Result<(), Error> {
        let edited = edit::applied(sources, edits);
        let mut files = sources.files.iter().enumerate();
        Ok(files.try_for_each(|(number, file)| {
            self.scratch.write(&file.path, edited.get(&number).unwrap_or(&file.text))
        })?)
    }

    /// The test programs, or the build that failed.
    pub(crate) fn build(&self) -> Result<Result<Vec<Program>, Finished>, Error> {
        let manifest = self
            .options
            .manifest
            .canonicalize()
            .ok()
            .and_then(|it| self.workspace.relative(it))
            .unwrap_or("Cargo.toml".to_owned());
        let mut cargo = self.scratch.cargo("test");
        cargo.args(["--tests", "--no-run", "--message-format=json", "--manifest-path", &manifest]);
        cargo
            .args((manifest == "Cargo.toml").then_some("--workspace"))
            .args(&self.options.cargo_arguments);
        let finished = astgen_cargo::run(
            &mut cargo,
            &Limits { time: None, stop: Arc::clone(&self.options.stop) },
        )?;
        if !finished.succeeded() {
            return Ok(Err(finished));
        }
        let programs =
            finished.build().artifacts.into_iter().filter(|it| it.profile.test).filter_map(|it| {
                Some(Program {
                    target: it.target.src_path.strip_prefix(self.scratch.root()).ok()?.to_string(),
                    is_integration: it.target.is_test(),
                    executable: it.executable?.into(),
                    package: it.manifest_path.parent()?.into(),
                })
            });
        Ok(Ok(programs.sorted_by(|a, b| a.target.cmp(&b.target)).collect()))
    }

    pub(crate) fn run_all(&mut self, programs: &[Program]) -> Result<Outcomes, Error> {
        let mut all = Outcomes::new();
        for program in programs {
            all.extend(
                self.run(program, &[], &[])?
                    .into_iter()
                    .map(|(name, it)| ((program.target.clone(), name), it)),
            );
        }
        Ok(all)
    }

    /// Runs the tests `only`, or all if there are none. If one takes the program down, those that
    /// did not finish are run one by one.
    pub(crate) fn run(
        &mut self,
        program: &Program,
        only: &[&str],
        variables: &[(&str, PathBuf)],
    ) -> Result<BTreeMap<String, Outcome>, Error> {
        let skipped = self
            .hung
            .iter()
            .filter(|(target, _)| *target == program.target)
            .flat_map(|(_, name)| ["--skip", name]);
        let arguments = skipped.chain(only.iter().copied()).collect_vec();
        let finished = self.execute(program, &arguments, variables)?;
        if !finished.stdout.lines().any(|it| it.starts_with("running ")) {
            return Ok(BTreeMap::from([(WHOLE_PROGRAM.to_owned(), ending(&finished))]));
        }
        let mut outcomes = reported(&finished);
        if !finished.stdout.contains("\ntest result: ") {
            let listed =
                self.execute(program, &[&arguments[..], &["--list"]].concat(), variables)?.stdout;
            // What a failed test said is printed only at the end.
            outcomes.retain(|_, it| *it == Outcome::Passed);
            for name in listed
                .lines()
                .filter_map(|it| it.strip_suffix(": test"))
                .filter(|it| !outcomes.contains_key(*it))
                .collect_vec()
            {
                let alone = self.execute(program, &[name], variables)?;
                outcomes.extend(if alone.stdout.contains("\ntest result: ") {
                    reported(&alone)
                } else {
                    [(name.to_owned(), ending(&alone))].into()
                });
            }
        }
        let hung = outcomes.iter().filter(|(_, it)| **it == Outcome::Hung);
        self.hung.extend(hung.map(|(name, _)| (program.target.clone(), name.clone())));
        Ok(outcomes)
    }

    fn execute(
        &self,
        program: &Program,
        arguments: &[&str],
        variables: &[(&str, PathBuf)],
    ) -> Result<Finished, Error> {
        let mut command = Command::new(&program.executable);
        command
            .current_dir(&program.package)
            .env("CARGO_MANIFEST_DIR", &program.package)
            .env("LD_LIBRARY_PATH", &self.libraries);
        command
            .env("RUST_BACKTRACE", "0")
            .env_remove("RUST_TEST_NOCAPTURE")
            .envs(variables.iter().cloned());
        command.args((!arguments.is_empty()).then_some("--exact")).args(arguments);
        Ok(astgen_cargo::run(
            &mut command,
            &Limits { time: Some(self.options.timeout), stop: Arc::clone(&self.options.stop) },
        )?)
    }
}

fn ending(finished: &Finished) -> Outcome {
    match finished.status {
        None => Outcome::Hung,
        Some(status) if status.success() => Outcome::Passed,
        Some(status) => Outcome::Failed(format!(
            "the test program ends with {status}\n{}",
            finished.stderr.trim()
        )),
    }
}

fn reported(finished: &Finished) -> BTreeMap<String, Outcome> {
    let said = |name: &str| {
        let rest = finished
            .stdout
            .split_once(&format!("---- {name} stdout ----\n"))
            .map_or("", |(_, it)| it);
        let end = ["\n---- ", "\nfailures:\n", "\nnote: run with"]
            .iter()
            .filter_map(|it| rest.find(it))
            .min();
        rest[..end.unwrap_or(rest.len())].trim().to_owned()
    };
    let results = finished.stdout.lines().filter_map(|line| {
        let (name, result) = line.strip_prefix("test ")?.split_once(" ... ")?;
        let name = name.trim_end_matches(" - should panic");
        match result {
            "ok" => Some((name.to_owned(), Outcome::Passed)),
            "FAILED" => Some((name.to_owned(), Outcome::Failed(said(name)))),
            _ => None,
        }
    });
    results.collect()
}
