//! Gets the tests to where they run: migrates those that no longer compile, and hides the rest of those.

use astgen_cargo::{BuildSource, CargoOutput};
use astgen_process::Finished;
use itertools::Itertools;

use super::{Stage, first_run::FirstTestRun, stand_ins};
use crate::{
    Declined, Error, Failing,
    failing::TestKey,
    history::History,
    migrate::{self, Migrated, Migration},
    suite::{BuiltTests, OtherChecks, Suite, TRIAL, TestOutcome},
    user_files::UserFiles,
};

pub(super) struct Start {
    pub(super) first_run: FirstTestRun,
    pub(super) history: Option<History>,
    pub(super) files: UserFiles,
    pub(super) migrations: Vec<Migration>,
    /// The programs that do not compile, each under the name of its root file.
    pub(super) unbuilt: Vec<Declined>,
}

impl Start {
    pub(super) fn find(
        suite: &mut Suite,
        built: Result<BuiltTests, Finished>,
        report: &dyn Fn(Stage),
    ) -> Result<Start, Error> {
        let history = History::read(
            suite.workspace.root(),
            suite.options.since.as_deref(),
            &suite.build_limits(),
        )?;

        let unbuildable =
            |complaint: String| Error::Input(format!("the tests do not build:\n{complaint}"));
        let is_in_a_test = |build: &Finished| {
            build.build().targets_of_errors.first().is_some_and(|it| it.is_test())
        };
        if built.as_ref().is_err_and(|it| !is_in_a_test(it))
            && let Some(product) = suite.failed_product_build()?
        {
            return Err(unbuildable(product.complaint()));
        }
        let others = suite.doctests()?;
        let mut start = Start {
            first_run: FirstTestRun::default(),
            history,
            files: UserFiles::default(),
            migrations: Vec::new(),
            unbuilt: Vec::new(),
        };
        match built {
            Ok(built) => {
                start.first_run = FirstTestRun::of(suite, built)?;
                start.reorder_arguments(suite)?;
            }
            Err(build) => {
                report(Stage::Migrating);
                let migrated = migrate::migrate(suite, start.history.as_ref(), TRIAL, None)?;
                let has_hope = !migrated.migrations.is_empty();
                start.adopt(suite, migrated)?;
                let built =
                    suite.build(suite.real())?.map_err(|_| unbuildable(build.complaint()))?;
                start.first_run = FirstTestRun::of(suite, built)?;
                if !has_hope
                    && start.first_run.outcomes.is_empty()
                    && others.passed.is_empty()
                    && others.failed.is_empty()
                {
                    return Err(unbuildable(format!(
                        "{}\n\n{}",
                        build.complaint(),
                        start.unbuilt.iter().map(|it| &it.reason).unique().join("\n")
                    )));
                }
            }
        }
        start.add_doctests(suite, others)?;
        Ok(start)
    }

    /// Tests that pass two arguments of one type in the old order still compile, and only fail.
    fn reorder_arguments(&mut self, suite: &mut Suite) -> Result<(), Error> {
        let passes =
            |run: &FirstTestRun, key: &TestKey| run.outcomes.get(key) == Some(&TestOutcome::Passed);
        let failing = self.first_run.outcomes.keys().filter(|it| !passes(&self.first_run, it));
        let targets = failing.map(|(target, _)| target.clone()).dedup().collect_vec();
        let Some(history) = self.history.as_ref().filter(|_| !targets.is_empty()) else {
            return Ok(());
        };
        let migrated = migrate::reordered(suite, history, &targets);
        if migrated.migrations.is_empty() {
            return Ok(());
        }
        self.adopt(suite, migrated)?;
        let after = suite.build(TRIAL)?.ok().map(|it| FirstTestRun::of(suite, it)).transpose()?;
        let before = &self.first_run;
        match after.filter(|after| {
            before.outcomes.keys().all(|it| {
                !passes(before, it) || after.outcomes.get(it) == Some(&TestOutcome::Passed)
            })
        }) {
            Some(after) => {
                let passed =
                    before.outcomes.keys().filter(|it| passes(before, it)).cloned().collect_vec();
                self.migrations.iter_mut().for_each(|it| it.passed_before = passed.clone());
                self.first_run = after;
            }
            None => {
                (suite.base, self.migrations) = Default::default();
                suite.write_copy(&Default::default())?;
            }
        }
        Ok(())
    }

    /// Gives each failing doctest a stand-in, and runs those that had to be migrated.
    fn add_doctests(&mut self, suite: &mut Suite, others: OtherChecks) -> Result<(), Error> {
        stand_ins::add(suite, &mut self.files, &others.failed)?;
        let is_unbuilt = |test: &Failing| test.failure.contains("Couldn't compile the test");
        let unbuilt = self.files.stand_ins.iter().filter(|it| is_unbuilt(&it.test));
        let unbuilt = unbuilt.map(|it| stand_ins::selection(suite, it)).collect_vec();
        if !unbuilt.is_empty() {
            let migrated =
                migrate::migrate(suite, self.history.as_ref(), BuildSource::Copy, Some(&unbuilt))?;
            self.adopt(suite, migrated)?;
            if let Ok(programs) = suite.build_only(BuildSource::Copy, &unbuilt)? {
                self.first_run.outcomes.extend(suite.start(BuildSource::Copy).all(&programs)?);
            }
        }
        self.first_run.others.passed.extend(others.passed);
        self.first_run.others.failed.extend(others.failed);
        Ok(())
    }

    /// Makes the copy's base what has been `migrated`, as far as that is wanted.
    fn adopt(
        &mut self,
        suite: &mut Suite,
        Migrated { migrations, mut failed }: Migrated,
    ) -> Result<(), Error> {
        for migration in migrations {
            if migration.is_weak && !suite.options.weak {
                let reason = format!(
                    "it does not compile, and its repair is weak ({}); give --weak for it",
                    migration.strategies.iter().join(", ")
                );
                failed.extend(
                    migration
                        .programs
                        .into_iter()
                        .map(|test| Declined { test, reason: reason.clone() }),
                );
                continue;
            }
            migration.old.iter().for_each(|(path, text)| self.files.note(path, text));
            suite.base.extend(migration.new.clone());
            self.migrations.push(migration);
        }
        let programs = failed.iter().map(|it| it.test.target.clone());
        suite.hidden.extend(programs);
        self.unbuilt.extend(failed);
        suite.write_copy(&Default::default())
    }
}
