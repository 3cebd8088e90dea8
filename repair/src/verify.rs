//! Tries repairs together, on plain source and in the real tree. Each must make its test pass, and
//! break no other.

use astgen_cargo::{BuildSource, CargoOutput};
use astgen_process::Finished;
use itertools::Itertools;

use crate::{
    Error,
    edit::{self, Edit},
    expansion::with_macro_calls,
    failing::{Failing, TestKey},
    source::{Place, Sources},
    suite::{
        OtherChecks, Selection, Suite, TRIAL, TestOutcome, TestOutcomes, TestProgram, libtest,
    },
};

/// A failing test, and the edits that are meant to mend it.
pub(crate) type Candidate<'a> = (&'a Failing, &'a [Edit]);

/// Why a candidate is rejected.
#[derive(Clone)]
pub(crate) struct Flaw {
    pub(crate) reason: String,
    /// Whether the edits do harm, and do not merely fall short.
    pub(crate) is_in_edits: bool,
}

pub(crate) struct Verifier<'a> {
    pub(crate) suite: &'a mut Suite,
    pub(crate) sources: &'a Sources,
    /// Where the repairs are tried.
    pub(crate) tree: BuildSource,
    /// The programs that the repairs can touch.
    pub(crate) programs: Vec<Selection>,
    pub(crate) before: &'a TestOutcomes,
    /// The outcomes of a trial with no repairs, which is run when it is first needed. They can
    /// differ from those of a plain `cargo test`, because a trial has another build folder.
    pub(crate) control: &'a mut Option<TestOutcomes>,
}

impl Verifier<'_> {
    /// For each of `candidates` but the first `settled`, why it is rejected. Those with `None` have
    /// passed together, unless `is_replaced` has said of some flaw that another candidate is coming.
    pub(crate) fn find_flaws(
        &mut self,
        candidates: &[Candidate<'_>],
        settled: usize,
        is_replaced: &mut dyn FnMut(usize, &Flaw) -> bool,
    ) -> Result<Vec<Option<Flaw>>, Error> {
        let (mut flaws, mut accepted) = (vec![None; candidates.len()], (0..settled).collect_vec());
        let mut batches = vec![(settled..candidates.len()).collect_vec()];
        while let Some(batch) = batches.pop() {
            if batch.is_empty() {
                continue;
            }
            let together = accepted.iter().chain(&batch).map(|&it| candidates[it]).collect_vec();
            let found = match self.attempt(&together, accepted.len())? {
                Ok(found) => found,
                Err(reason) if batch.len() == 1 => vec![Some(Flaw { reason, is_in_edits: true })],
                Err(_) => {
                    batches
                        .extend(batch.chunks(batch.len().div_ceil(2)).rev().map(<[usize]>::to_vec));
                    continue;
                }
            };
            let found =
                batch.iter().zip(found).filter_map(|(&at, it)| Some((at, it?))).collect_vec();
            if found.is_empty() {
                accepted.extend(batch);
                continue;
            }
            let replaced = found.iter().filter(|(at, flaw)| is_replaced(*at, flaw)).count();
            found.into_iter().for_each(|(at, flaw)| flaws[at] = Some(flaw));
            if replaced > 0 {
                break;
            }
            batches.push(batch.into_iter().filter(|&at| flaws[at].is_none()).collect());
        }
        Ok(flaws)
    }

    /// The flaw of each candidate after the first `settled`, or else what they break together.
    fn attempt(
        &mut self,
        candidates: &[Candidate<'_>],
        settled: usize,
    ) -> Result<Result<Vec<Option<Flaw>>, String>, Error> {
        let edits = candidates.iter().flat_map(|(_, edits)| *edits).unique().collect_vec();
        self.suite.write_copy(&edit::applied(self.sources, edits.iter().copied()))?;
        let programs = match self.suite.build_only(self.tree, &self.programs)? {
            Ok(programs) => programs,
            Err(build) => return Ok(self.blame(&build, &edits, &candidates[settled..])),
        };
        let tests = candidates.iter().map(|(test, _)| *test).collect_vec();
        let after = match self.run(self.tree, &programs, &tests[..settled])? {
            Ok(after) => after,
            Err(broken) if self.control.is_none() && self.fails_without_repairs(&broken)? => {
                return self.attempt(candidates, settled);
            }
            Err((_, broken)) => return Ok(Err(format!("its repair breaks `{broken}`"))),
        };
        let flaw = |test: &&Failing| {
            let how = match after.get(&test.key()) {
                Some(TestOutcome::Passed) => return None,
                Some(TestOutcome::Failed(said)) => {
                    let (panic, tree) = (
                        libtest::from_first_panic(said),
                        if self.tree == TRIAL { " in the real tree" } else { "" },
                    );
                    format!("still fails{tree}: {}", panic.lines().take(2).join(" "))
                }
                Some(TestOutcome::Hung) => "hangs".to_owned(),
                Some(TestOutcome::ProgramFailed(..)) | None => "is not run".to_owned(),
            };
            let reason =
                format!("with its assertions mended as a copy of the workspace needs, it {how}");
            Some(Flaw { reason, is_in_edits: false })
        };
        Ok(Ok(tests[settled..].iter().map(flaw).collect()))
    }

    /// The flaws of the `candidates` at whose edits a `build` failed, or else its first error.
    fn blame(
        &self,
        build: &Finished,
        edits: &[&Edit],
        candidates: &[Candidate<'_>],
    ) -> Result<Vec<Option<Flaw>>, String> {
        let reason = |error: &str| {
            format!("its repair does not compile: {}", error.lines().next().unwrap_or_default())
        };
        let errors = build.build().errors;
        let places = errors.iter().flat_map(|error| {
            let spans = error.spans.iter().flat_map(with_macro_calls);
            spans.filter_map(move |span| {
                let file = self.sources.named(&span.file_name)?;
                let [first, last] = [span.byte_start, span.byte_end]
                    .map(|it| edit::place_before(edits.iter().copied(), file, it as usize));
                Some((Place { end: last.end, ..first }, error))
            })
        });
        let places = places.collect_vec();
        let flaws = candidates.iter().map(|(_, edits)| {
            let (_, error) =
                places.iter().find(|(place, _)| edits.iter().any(|it| it.place.touches(*place)))?;
            Some(Flaw {
                reason: reason(error.rendered.as_deref().unwrap_or(&error.message)),
                is_in_edits: true,
            })
        });
        Some(flaws.collect_vec())
            .filter(|it| it.iter().any(Option::is_some))
            .ok_or_else(|| reason(&build.complaint()))
    }

    /// Makes the control run, and says whether `test` fails in it.
    fn fails_without_repairs(&mut self, test: &TestKey) -> Result<bool, Error> {
        self.suite.write_copy(&Default::default())?;
        let Ok(programs) = self.suite.build_only(self.tree, &self.programs)? else {
            return Ok(false);
        };
        let control = self.control.insert(self.suite.start(self.tree).all(&programs)?);
        Ok(control.get(test).is_some_and(|it| *it != TestOutcome::Passed))
    }

    /// Runs all of `cargo test` once the repairs of `tests` and of some `doctests` are written, and gives
    /// the outcomes, or else what is worse than promised. A test may read the files that they changed.
    pub(crate) fn confirm(
        &mut self,
        tests: &[&Failing],
        doctests: usize,
        others_before: &OtherChecks,
    ) -> Result<Result<TestOutcomes, String>, Error> {
        let built = match self.suite.build(self.tree)? {
            Ok(built) => built,
            Err(build) => return Ok(Err(format!("the build fails: {}", build.complaint()))),
        };
        let after = match self.run(self.tree, &built.programs, tests)? {
            Ok(after) => after,
            Err((_, broken)) => return Ok(Err(format!("`{broken}` fails"))),
        };
        // A doctest's name holds its line, which a repair can move, so they are only counted.
        let mut failed = self.suite.doctests()?.failed;
        failed.extend(built.broken_example);
        let is_new =
            |name: &&String| others_before.failed.iter().all(|old| old.test.name != **name);
        let name = failed.iter().map(|it| &it.test.name).find_or_first(is_new);
        Ok(name
            .filter(|_| failed.len() + doctests > others_before.failed.len())
            .map_or(Ok(after), |name| Err(format!("`{name}` fails"))))
    }

    /// A test that is named after its row has another name once the row is repaired. It counts as
    /// passed if all such new tests of its function pass.
    fn outcomes(
        &mut self,
        tree: BuildSource,
        programs: &[TestProgram],
    ) -> Result<TestOutcomes, Error> {
        let mut after = self.suite.start(tree).all(programs)?;
        let function =
            |(target, name): &TestKey| Some((target.clone(), name.rsplit_once("::")?.0.to_owned()));
        let new = after.iter().filter(|(key, _)| !self.before.contains_key(key));
        let new = new
            .filter_map(|(key, it)| Some((function(key)?, *it == TestOutcome::Passed)))
            .into_group_map();
        for key in self.before.keys().filter(|key| {
            function(key).and_then(|it| new.get(&it)).is_some_and(|it| !it.contains(&false))
        }) {
            after.entry(key.clone()).or_insert(TestOutcome::Passed);
        }
        Ok(after)
    }

    /// The outcomes of all tests, or else one that fails, though it passed before or is
    /// among the `repaired`.
    fn run(
        &mut self,
        tree: BuildSource,
        programs: &[TestProgram],
        repaired: &[&Failing],
    ) -> Result<Result<TestOutcomes, TestKey>, Error> {
        let after = self.outcomes(tree, programs)?;
        let passes =
            |outcomes: &TestOutcomes, key: &_| outcomes.get(key) == Some(&TestOutcome::Passed);
        if let Some(test) = repaired.iter().find(|it| !passes(&after, &it.key())) {
            return Ok(Err(test.key()));
        }
        let (before, control) =
            (self.before, self.control.clone().filter(|_| tree != BuildSource::Real));
        let counts = |key: &TestKey| {
            control.as_ref().and_then(|it| it.get(key)).is_none_or(|it| *it == TestOutcome::Passed)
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
        let is_run = |(target, _): &&TestKey| programs.iter().any(|it| it.target == *target);
        let passed = before.keys().filter(is_run).filter(|it| passes(before, it) && counts(it));
        let mut broken = passed.filter(|it| !passes(&after, it)).peekable();
        // A test that fails now and then gets a second chance.
        let again = match broken.peek() {
            Some(_) => self.outcomes(tree, programs)?,
            None => TestOutcomes::new(),
        };
        let broken = broken.find(|it| !passes(&again, it)).cloned();
        Ok(broken.map_or(Ok(after), Err))
    }
}
