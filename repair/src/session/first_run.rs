//! Finds the broken tests: those that fail in the user's real tree, each time that they are run.

use itertools::Itertools;

use crate::{
    Declined, Error, Failing, doctest,
    suite::{BuiltTests, CargoVariant, OtherChecks, Suite, TestOutcome, TestOutcomes, TestProgram},
    user_files::UserFiles,
};

/// What `cargo test` does before any value is repaired.
#[derive(Default)]
pub(super) struct FirstTestRun {
    pub(super) programs: Vec<TestProgram>,
    pub(super) outcomes: TestOutcomes,
    pub(super) others: OtherChecks,
}

/// The failures that the filter asks about.
pub(super) struct Failures {
    /// Those to repair.
    pub(super) broken: Vec<Failing>,
    /// Those that no edit mends.
    pub(super) declined: Vec<Declined>,
    /// Those that pass in the way that the user runs them.
    pub(super) left_alone: Vec<Declined>,
}

impl FirstTestRun {
    pub(super) fn of(suite: &mut Suite, built: BuiltTests) -> Result<FirstTestRun, Error> {
        let mut runner = suite.start(suite.real());
        runner.is_first = true;
        let others =
            OtherChecks { passed: Vec::new(), failed: Vec::from_iter(built.broken_example) };
        Ok(FirstTestRun {
            outcomes: runner.all(&built.programs)?,
            programs: built.programs,
            others,
        })
    }

    /// `unbuilt` are the programs that do not compile. Any of their tests may be one that is asked about.
    pub(super) fn failures(
        &self,
        suite: &mut Suite,
        files: &UserFiles,
        unbuilt: &[Declined],
    ) -> Result<Failures, Error> {
        let (filter, timeout) = (suite.options.filter.clone(), suite.options.timeout);
        let others = self.others.failed.iter().map(|it| &it.test.name).chain(&self.others.passed);
        let mut names = self.outcomes.keys().map(|(_, name)| name).chain(others);
        if unbuilt.is_empty() && !names.any(|it| it.contains(&filter)) {
            return Err(Error::Input(if filter.is_empty() {
                "there are no tests".to_owned()
            } else {
                format!("no test has `{filter}` in its name")
            }));
        }

        let (mut failing, mut declined) = (Vec::new(), self.others.failed.clone());
        declined
            .retain(|it| files.stand_ins.iter().all(|stand_in| stand_in.test.name != it.test.name));
        for ((target, name), outcome) in
            self.outcomes.iter().filter(|(it, _)| files.stand_in(&it.0).is_none())
        {
            let test = |failure: &str| Failing {
                target: target.clone(),
                name: name.clone(),
                failure: failure.to_owned(),
            };
            match outcome {
                TestOutcome::Passed => {}
                TestOutcome::Failed(said) => failing.push(test(said)),
                TestOutcome::Hung => declined.push(Declined {
                    test: test(""),
                    reason: format!("it does not end within {timeout:?}"),
                }),
                TestOutcome::ProgramFailed(ending, said) => declined
                    .push(Declined { test: test(said), reason: format!("{target}: {ending}") }),
            }
        }
        failing.retain(|it| it.name.contains(&filter));
        declined.retain(|it| it.test.name.contains(&filter));

        let tests = failing.iter().map(|it| (&*it.target, &*it.name)).collect_vec();
        let again = suite.start(suite.real()).only(&self.programs, &tests)?;
        let passes = |it: &mut Failing| again.get(&it.key()) == Some(&TestOutcome::Passed);
        let reason = "it passes when it is run again, so it is flaky or depends on another test";
        declined.extend(
            failing.extract_if(.., passes).map(|test| Declined { test, reason: reason.to_owned() }),
        );
        let mut failures = Failures { broken: failing, declined, left_alone: Vec::new() };
        for variant in suite.cargo_variants(&failures.broken) {
            failures.spare_those_that_pass(suite, variant)?;
        }
        failures.declined.extend_from_slice(unbuilt);
        for stand_in in files.stand_ins.iter().filter(|it| !suite.hidden.contains(&it.path)) {
            let (target, name) = (stand_in.path.clone(), doctest::TEST.to_owned());
            let failure = match self.outcomes.get(&(target.clone(), name.clone())) {
                Some(TestOutcome::Passed) => continue,
                Some(TestOutcome::Failed(said)) => said.clone(),
                _ => stand_in.test.failure.clone(),
            };
            failures.broken.push(Failing { target, name, failure });
        }
        Ok(failures)
    }
}

impl Failures {
    /// Sets aside the tests that pass in `variant`, because a repair would break them there.
    fn spare_those_that_pass(
        &mut self,
        suite: &mut Suite,
        variant: CargoVariant,
    ) -> Result<(), Error> {
        if self.broken.is_empty() {
            return Ok(());
        }
        let outcomes = suite.outcomes_in(&variant)?;
        let passes = |it: &mut Failing| outcomes.get(&it.key()) == Some(&TestOutcome::Passed);
        let (spared, reason) = match variant {
            CargoVariant::FromFolder(_) => {
                (&mut self.left_alone, "it passes with the working folder's cargo configuration")
            }
            CargoVariant::Alone(_) => {
                (&mut self.left_alone, "it passes when its package is tested alone")
            }
            CargoVariant::WithDefaultFeatures => (
                &mut self.declined,
                "it passes with the default features, which expect another value",
            ),
        };
        let tests = self.broken.extract_if(.., passes);
        spared.extend(tests.map(|test| Declined { test, reason: reason.to_owned() }));
        Ok(())
    }
}
