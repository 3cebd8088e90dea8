//! Tries repairs together, on plain source and in the real tree. Each must make its test pass, and
//! break no other.

use astgen_cargo::{BuildSource, CargoOutput};
use itertools::Itertools;

use crate::{
    Error,
    edit::Edit,
    failing::{Failing, TestKey},
    source::Sources,
    suite::{OtherChecks, Suite, TestOutcome, TestOutcomes, TestProgram, libtest},
};

/// A failing test, and the edits that are meant to mend it.
pub(crate) type Candidate<'a> = (&'a Failing, &'a [Edit]);

/// Lints are not capped: a repair that trips one would not build for the user.
const TRIAL: BuildSource = BuildSource::RealWithCopiedTests { caps_lints: false };

pub(crate) struct Verifier<'a> {
    pub(crate) suite: &'a mut Suite,
    pub(crate) sources: &'a Sources,
    pub(crate) before: &'a TestOutcomes,
    /// The outcomes of a trial with no repairs, which is run when it is first needed. They can
    /// differ from those of a plain `cargo test`, because a trial has another build folder.
    pub(crate) control: &'a mut Option<TestOutcomes>,
}

impl Verifier<'_> {
    /// For each of `candidates`, why it is rejected. Those with `None` have passed together.
    pub(crate) fn find_flaws(
        &mut self,
        candidates: &[Candidate<'_>],
    ) -> Result<Vec<Option<String>>, Error> {
        let (mut flaws, mut accepted) = (vec![None; candidates.len()], Vec::new());
        let mut batches = vec![(0..candidates.len()).collect_vec()];
        while let Some(batch) = batches.pop() {
            if batch.is_empty() {
                continue;
            }
            let together =
                accepted.iter().chain(&batch).map(|&it: &usize| candidates[it]).collect_vec();
            match self.attempt(&together, accepted.len())? {
                Ok(failures) if failures.iter().all(Option::is_none) => accepted.extend(batch),
                Ok(failures) => {
                    batch.iter().zip(failures).for_each(|(&at, failure)| flaws[at] = failure);
                    batches.push(batch.into_iter().filter(|&at| flaws[at].is_none()).collect());
                }
                Err(flaw) if batch.len() == 1 => flaws[batch[0]] = Some(flaw),
                Err(_) => batches
                    .extend(batch.chunks(batch.len().div_ceil(2)).rev().map(<[usize]>::to_vec)),
            }
        }
        Ok(flaws)
    }

    /// How each candidate after the first `settled` still fails, or else what they break together.
    fn attempt(
        &mut self,
        candidates: &[Candidate<'_>],
        settled: usize,
    ) -> Result<Result<Vec<Option<String>>, String>, Error> {
        self.suite
            .write_copy(self.sources, candidates.iter().flat_map(|(_, edits)| *edits).unique())?;
        let programs = match self.suite.build(TRIAL)? {
            Ok(built) => built.programs,
            Err(build) => {
                return Ok(Err(format!(
                    "its repair does not compile: {}",
                    build.complaint().lines().next().unwrap_or_default()
                )));
            }
        };
        let tests = candidates.iter().map(|(test, _)| *test).collect_vec();
        let after = match self.run(TRIAL, &programs, &tests[..settled])? {
            Ok(after) => after,
            Err(broken) if self.control.is_none() && self.fails_without_repairs(&broken)? => {
                return self.attempt(candidates, settled);
            }
            Err((_, broken)) => return Ok(Err(format!("its repair breaks `{broken}`"))),
        };
        let failure = |test: &&Failing| {
            let how = match after.get(&test.key()) {
                Some(TestOutcome::Passed) => return None,
                Some(TestOutcome::Failed(said)) => {
                    let panic = libtest::from_first_panic(said);
                    format!("still fails in the real tree: {}", panic.lines().take(2).join(" "))
                }
                Some(TestOutcome::Hung) => "hangs".to_owned(),
                Some(TestOutcome::ProgramFailed(..)) | None => "is not run".to_owned(),
            };
            Some(format!("with its assertions mended as a copy of the workspace needs, it {how}"))
        };
        Ok(Ok(tests[settled..].iter().map(failure).collect()))
    }

    /// Makes the control run, and says whether `test` fails in it.
    fn fails_without_repairs(&mut self, test: &TestKey) -> Result<bool, Error> {
        self.suite.write_copy(self.sources, [])?;
        let Ok(built) = self.suite.build(TRIAL)? else { return Ok(false) };
        let control = self.control.insert(self.suite.start(TRIAL).all(&built.programs)?);
        Ok(control.get(test).is_some_and(|it| *it != TestOutcome::Passed))
    }

    /// Runs a plain `cargo test` once the repairs of `tests` are written, and gives the outcomes, or
    /// else what is worse than promised. A test may read the files that they changed.
    pub(crate) fn confirm(
        &mut self,
        tests: &[&Failing],
        others_before: &OtherChecks,
    ) -> Result<Result<TestOutcomes, String>, Error> {
        let built = match self.suite.build(BuildSource::Real)? {
            Ok(built) => built,
            Err(build) => return Ok(Err(format!("the build fails: {}", build.complaint()))),
        };
        let after = match self.run(BuildSource::Real, &built.programs, tests)? {
            Ok(after) => after,
            Err((_, broken)) => return Ok(Err(format!("`{broken}` fails"))),
        };
        // A doctest's name holds its line, which a repair can move, so they are only counted.
        let failed = self.suite.other_checks(&built)?.failed;
        let mut names = failed.iter().map(|it| &it.test.name);
        let new = names.find(|it| others_before.failed.iter().all(|old| old.test.name != **it));
        Ok(new
            .filter(|_| failed.len() > others_before.failed.len())
            .map_or(Ok(after), |name| Err(format!("`{name}` fails"))))
    }

    /// The outcomes of all tests, or else one that fails, though it passed before or is
    /// among the `repaired`.
    fn run(
        &mut self,
        tree: BuildSource,
        programs: &[TestProgram],
        repaired: &[&Failing],
    ) -> Result<Result<TestOutcomes, TestKey>, Error> {
        let after = self.suite.start(tree).all(programs)?;
        let passes =
            |outcomes: &TestOutcomes, key: &_| outcomes.get(key) == Some(&TestOutcome::Passed);
        if let Some(test) = repaired.iter().find(|it| !passes(&after, &it.key())) {
            return Ok(Err(test.key()));
        }
        let control = self.control.as_ref().filter(|_| tree == TRIAL);
        let counts = |key: &TestKey| {
            control.and_then(|it| it.get(key)).is_none_or(|it| *it == TestOutcome::Passed)
        };
        // A program can also fail where none of its tests does.
        let is_new_crash = |(key, it): &(&_, &TestOutcome)| {
            matches!(it, TestOutcome::ProgramFailed(..))
                && !self.before.contains_key(*key)
                && counts(key)
        };
        if let Some((key, _)) = after.iter().find(is_new_crash) {
            return Ok(Err(key.clone()));
        }
        let passed = self.before.keys().filter(|it| passes(self.before, it) && counts(it));
        let mut broken = passed.filter(|it| !passes(&after, it)).peekable();
        // A test that fails now and then gets a second chance.
        let again = match broken.peek() {
            Some(_) => self.suite.start(tree).all(programs)?,
            None => TestOutcomes::new(),
        };
        let broken = broken.find(|it| !passes(&again, it)).cloned();
        Ok(broken.map_or(Ok(after), Err))
    }
}
