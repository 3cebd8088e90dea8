//! Other `cargo test` commands with which the user may run the same tests, with other outcomes.

use std::{env, mem, path::PathBuf};

use astgen_cargo::Package;

use super::{Suite, TestOutcomes};
use crate::{Error, Failing};

/// How a `cargo test` differs from the one in the manifest's folder with the options' arguments.
#[derive(Clone)]
pub(crate) enum CargoVariant {
    /// With `--manifest-path`, from a folder that has a cargo configuration of its own.
    FromFolder(PathBuf),
    WithDefaultFeatures,
    /// With `-p`, which unlike `--workspace` takes no features from other members.
    Alone(Box<Package>),
}

impl Suite {
    /// The variants in which some of `tests` might pass.
    pub(crate) fn cargo_variants(&self, tests: &[Failing]) -> Vec<CargoVariant> {
        let own = self.workspace.root().join(&self.folder);
        let is_configured = |folder: &PathBuf| {
            let mut apart = folder.ancestors().filter(|it| !own.starts_with(it));
            apart.any(|it| it.join(".cargo").is_dir())
        };
        let folder = env::current_dir().ok().filter(is_configured).map(CargoVariant::FromFolder);
        let has_features = !self.options.cargo_arguments.is_empty();
        let features = has_features.then_some(CargoVariant::WithDefaultFeatures);

        let default = self.workspace.default_packages();
        let has_test = |package: &&Package| {
            let mut roots =
                package.targets.iter().filter_map(|it| self.workspace.relative(&it.src_path));
            roots.any(|root| tests.iter().any(|it| it.target == root))
        };
        let others = self.workspace.packages().iter().filter(|it| !default.contains(it));
        let alone = others.filter(has_test).map(|it| CargoVariant::Alone(Box::new(it.clone())));
        folder.into_iter().chain(features).chain(alone).collect()
    }

    /// The outcomes in the real tree. There are none if the tests do not build in this `variant`.
    pub(crate) fn outcomes_in(&mut self, variant: &CargoVariant) -> Result<TestOutcomes, Error> {
        // Which tests there are, and which of them hang, may differ too.
        let known = (mem::take(&mut self.names), self.hung.clone());
        self.variant = Some(variant.clone());
        let real = self.real();
        let outcomes = self
            .build(real)
            .and_then(|built| self.start(real).all(&built.unwrap_or_default().programs));
        self.variant = None;
        (self.names, self.hung) = known;
        outcomes
    }
}
