//! Builds the test programs, and finds the arguments with which cargo runs each.
//!
//! Cargo unites the features of the packages that it is given, so `-p` could build a package with
//! other features than a plain `cargo test` does. A program is therefore picked only by its kind
//! and name, and runs together with those of the same kind and name in the other packages.

use astgen_cargo::{Artifact, BuildSource, CargoOutput, Package, Target};
use astgen_process::Finished;
use itertools::Itertools;

use super::{CargoVariant, Suite};
use crate::{Declined, Error, Failing};

/// A test program.
#[derive(Clone)]
pub(crate) struct TestProgram {
    /// Its root file, from the workspace's root.
    pub(crate) target: String,
    /// The name of its file.
    pub(crate) executable: String,
    pub(crate) selection: Selection,
    /// The root file and the executable of each program that `selection` runs, this one too.
    pub(super) selected: Vec<(String, String)>,
}

/// The arguments with which `cargo test` builds and runs a program.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Selection {
    pub(super) packages: Vec<String>,
    pub(super) targets: Vec<String>,
}

impl Selection {
    pub(super) fn arguments(&self) -> Vec<String> {
        [self.packages.clone(), self.targets.clone()].concat()
    }
}

impl TestProgram {
    /// Identifies the program in every tree. The executable's name differs from tree to tree.
    pub(super) fn key(&self) -> (String, Selection) {
        (self.target.clone(), self.selection.clone())
    }
}

#[derive(Default)]
pub(crate) struct BuiltTests {
    pub(crate) programs: Vec<TestProgram>,
    /// What else `cargo test` builds, if that failed.
    pub(crate) broken_example: Option<Declined>,
}

impl Suite {
    /// The test programs of `tree`, or the build that failed.
    pub(crate) fn build(
        &mut self,
        tree: BuildSource,
    ) -> Result<Result<BuiltTests, Finished>, Error> {
        let mut built = BuiltTests::default();
        for (flags, packages) in self.package_selections() {
            let mut build = |targets: &[&str]| {
                let mut cargo = self.cargo_test(tree, &flags);
                cargo.args(["--no-run", "--message-format=json"]).args(targets);
                self.run_build(cargo)
            };
            let mut finished = build(&[])?;
            let is_example = |it: &Target| it.is_example() && !it.test;
            if !finished.succeeded() && !finished.build().targets_of_errors.iter().all(is_example) {
                return Ok(Err(finished));
            }
            if !finished.succeeded() {
                let everything = std::mem::replace(&mut finished, build(&["--tests"])?);
                if !finished.succeeded() {
                    return Ok(Err(finished));
                }
                built.broken_example.get_or_insert_with(|| broken_example(&everything));
            }
            let mut programs = self.programs(tree, &flags, &packages, &finished.build().artifacts);
            let known = built.programs.iter().map(|it| it.target.clone()).collect_vec();
            programs.retain(|it| !known.contains(&it.target));
            built.programs.extend(programs);
        }
        built.programs.sort_by(|a, b| (&a.target, &a.selection).cmp(&(&b.target, &b.selection)));
        Ok(Ok(built))
    }

    /// As [`build`](Suite::build), but only of the `wanted` programs and those that come with them.
    pub(crate) fn build_only(
        &mut self,
        tree: BuildSource,
        wanted: &[Selection],
    ) -> Result<Result<Vec<TestProgram>, Finished>, Error> {
        let mut programs = Vec::new();
        for (flags, packages) in self.package_selections() {
            let own = wanted.iter().filter(|it| it.packages == flags).unique().collect_vec();
            if own.is_empty() {
                continue;
            }
            let mut cargo = self.cargo_test(tree, &flags);
            cargo
                .args(["--no-run", "--message-format=json"])
                .args(own.iter().flat_map(|it| &it.targets));
            let finished = self.run_build(cargo)?;
            if !finished.succeeded() {
                return Ok(Err(finished));
            }
            programs.extend(self.programs(tree, &flags, &packages, &finished.build().artifacts));
        }
        let programs = programs.into_iter().unique_by(|it| it.target.clone());
        Ok(Ok(programs.sorted_by_key(TestProgram::key).collect()))
    }

    /// Builds as much as it can of the `wanted` programs, or else of all, to hear of every error.
    pub(crate) fn build_for_errors(
        &mut self,
        tree: BuildSource,
        wanted: Option<&[Selection]>,
    ) -> Result<Vec<Finished>, Error> {
        let all = self
            .package_selections()
            .into_iter()
            .map(|(packages, _)| [packages, vec!["--tests".to_owned()]].concat());
        let selections = match wanted {
            Some(wanted @ [first, ..]) => vec![
                first
                    .packages
                    .iter()
                    .chain(wanted.iter().flat_map(|it| &it.targets))
                    .cloned()
                    .collect(),
            ],
            _ => all.collect_vec(),
        };
        let build = |selection: Vec<String>| {
            let mut cargo = self.cargo(tree, "build", &selection);
            cargo.args(["--profile=test", "--keep-going", "--message-format=json"]);
            self.run_build(cargo)
        };
        selections.into_iter().map(build).collect()
    }

    /// The build of the code under test alone, if that fails.
    pub(crate) fn failed_product_build(&mut self) -> Result<Option<Finished>, Error> {
        let flags = self.package_selections().pop().unwrap_or_default().0;
        let mut cargo = self.cargo(BuildSource::Real, "build", &flags);
        cargo.args(["--profile=test", "--message-format=json"]);
        Ok(Some(self.run_build(cargo)?).filter(|it| !it.succeeded()))
    }

    /// The root file of `target` in `tree`, from the workspace's root.
    pub(crate) fn root_file(&self, tree: BuildSource, target: &Target) -> Option<String> {
        let root =
            if tree == BuildSource::Copy { self.scratch.root() } else { self.workspace.root() };
        Some(target.src_path.strip_prefix(root).ok()?.to_string())
    }

    /// How the program at `target` names the crate that `file` belongs to.
    pub(crate) fn crate_name(&self, target: &str, file: &str) -> String {
        let all = self
            .workspace
            .packages()
            .iter()
            .flat_map(|it| &it.targets)
            .filter(|it| !it.is_custom_build() && !it.is_test());
        let roots = all.filter_map(|it| Some((self.workspace.relative(&it.src_path)?, it)));
        let folder = |root: &str| root.rfind('/').map_or(0, |at| at + 1);
        let holders = roots.filter(|(root, _)| file.starts_with(&root[..folder(root)]));
        match holders.max_by_key(|(root, it)| (folder(root), !it.is_bin(), root == target)) {
            Some((root, it)) if root != target => it.name.replace('-', "_"),
            _ => "crate".to_owned(),
        }
    }

    /// The selection of an integration test called `name` that only the copy has.
    pub(crate) fn selection_of_added(&self, name: &str) -> Selection {
        let packages = self.package_selections().pop().unwrap_or_default().0;
        Selection { packages, targets: vec!["--test".to_owned(), name.to_owned()] }
    }

    /// Cargo's flags and the packages that they select: first those of a plain `cargo test`, and at
    /// the top of a workspace that has more members, then all.
    pub(super) fn package_selections(&self) -> Vec<(Vec<String>, Vec<Package>)> {
        if let Some(CargoVariant::Alone(package)) = &self.variant {
            return vec![(vec![format!("--package={}", package.name)], vec![(**package).clone()])];
        }
        let (default, all) = (self.workspace.default_packages(), self.workspace.packages());
        let has_more = self.folder.is_empty() && default.len() < all.len();
        let mut selections = vec![(Vec::new(), default.into_iter().cloned().collect())];
        selections.extend(has_more.then(|| (vec!["--workspace".to_owned()], all.to_vec())));
        selections
    }

    fn programs(
        &self,
        tree: BuildSource,
        flags: &[String],
        packages: &[Package],
        artifacts: &[Artifact],
    ) -> Vec<TestProgram> {
        let root =
            if tree == BuildSource::Copy { self.scratch.root() } else { self.workspace.root() };
        let tests = artifacts.iter().filter(|it| it.profile.test).filter_map(|it| {
            let file = it.target.src_path.as_std_path();
            let file = file.strip_prefix(root).unwrap_or(file).to_string_lossy().into_owned();
            Some((it, (file, it.executable.as_ref()?.file_name()?.to_owned())))
        });
        let tests = tests.collect_vec();
        let program = |(artifact, (target, executable)): &(&Artifact, (String, String))| {
            let own = selector(&artifact.target);
            let alike = tests.iter().filter(|(it, _)| selector(&it.target) == own).collect_vec();
            let declared = packages.iter().flat_map(|it| &it.targets);
            // The selector would also take a target that has `test = false` or lacks a feature.
            let is_exact = declared.filter(|it| selector(it) == own).count() <= alike.len();
            let (selector, selected) = match is_exact {
                true => (own, alike),
                false => (vec!["--tests".to_owned()], tests.iter().collect()),
            };
            TestProgram {
                target: target.clone(),
                executable: executable.clone(),
                selection: Selection { packages: flags.to_vec(), targets: selector },
                selected: selected.into_iter().map(|(_, it)| it.clone()).collect(),
            }
        };
        tests.iter().map(program).collect()
    }
}

/// How cargo's command line names `target`.
fn selector(target: &Target) -> Vec<String> {
    let kinds = [
        ("--bin", target.is_bin()),
        ("--test", target.is_test()),
        ("--example", target.is_example()),
        ("--bench", target.is_bench()),
    ];
    match kinds.into_iter().find(|(_, is_it)| *is_it) {
        Some((flag, _)) => vec![flag.to_owned(), target.name.clone()],
        None if target.is_custom_build() => Vec::new(),
        None => vec!["--lib".to_owned()],
    }
}

fn broken_example(build: &Finished) -> Declined {
    let errors = build.build().errors;
    let file = errors.iter().flat_map(|it| &it.spans).map(|it| it.file_name.clone()).next();
    let (target, failure) = (file.unwrap_or_else(|| "Cargo.toml".to_owned()), build.complaint());
    Declined {
        reason: format!(
            "`cargo test` builds it, and that fails: {}",
            failure.lines().next().unwrap_or_default()
        ),
        test: Failing { name: target.clone(), target, failure },
    }
}
