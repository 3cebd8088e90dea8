//! One repair, from the first run of the tests to the user's files.

mod first_run;
mod propose;
mod select;
mod shared_code;

use std::sync::atomic::Ordering;

use astgen_cargo::BuildFolder;
use itertools::Itertools;

use crate::{
    Declined, Error, Failing, Options, Suggestion, edit,
    failing::TestKey,
    source::Sources,
    suite::{Suite, TestOutcome, TestOutcomes},
    verify::Verifier,
    write_back,
};
use first_run::{Failures, FirstTestRun};

/// What is being done, for a progress display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// The tests are being built and run as they are.
    Testing,
    /// This many failing tests are being recorded.
    Recording(usize),
    /// The repairs of this many tests are being verified.
    Verifying(usize),
}

/// The suggestions for a workspace's failing tests. No source of the user's is written before
/// [`apply`](Session::apply).
pub struct Session {
    suite: Suite,
    build_folder: BuildFolder,
    sources: Sources,
    first_run: FirstTestRun,
    control: Option<TestOutcomes>,
    suggestions: Vec<Suggestion>,
    declined: Vec<Declined>,
    left_alone: Vec<Declined>,
    /// The tests that failed each time that they were run.
    broken: Vec<TestKey>,
}

impl Session {
    /// Runs `cargo test` in the workspace, and works out and verifies repairs of the tests that fail.
    pub fn run(options: Options, report: &dyn Fn(Stage)) -> Result<Session, Error> {
        report(Stage::Testing);
        let mut suite = Suite::open(options)?;
        let mut build_folder = suite.workspace.build_folder();
        let first_run = build_folder.watch(|| FirstTestRun::run(&mut suite))?;
        let Failures { broken: failing, declined, left_alone } =
            build_folder.watch(|| first_run.failures(&mut suite))?;
        let mut session = Session {
            suite,
            build_folder,
            sources: Sources::default(),
            first_run,
            control: None,
            suggestions: Vec::new(),
            declined,
            left_alone,
            broken: failing.iter().map(Failing::key).collect(),
        };
        if !failing.is_empty() {
            report(Stage::Recording(failing.len()));
            let Session { suite, sources, first_run, .. } = &mut session;
            let (repairs, recorded) = propose::propose(suite, sources, first_run, &failing)?;
            session.select(failing.into_iter().zip(repairs).collect(), &recorded, report)?;
        }
        // An interrupted solver reports only that it gave up, so the interruption is noticed here.
        if session.suite.options.stop.load(Ordering::Relaxed) {
            return Err(Error::Interrupted);
        }
        session.suite.lock_file.restore();
        session.declined.sort_by_key(|it| it.test.key());
        Ok(session)
    }

    /// How many tests passed as they were, doctests included.
    pub fn passing(&self) -> usize {
        let FirstTestRun { outcomes, others, .. } = &self.first_run;
        outcomes.values().filter(|it| **it == TestOutcome::Passed).count() + others.passed.len()
    }

    /// The repairs, which all work together.
    pub fn suggestions(&self) -> &[Suggestion] {
        &self.suggestions
    }

    /// What makes `cargo test` fail, and has no suggestion.
    pub fn declined(&self) -> &[Declined] {
        &self.declined
    }

    /// The tests that pass for the user, but were seen to fail elsewhere, such as in the copy where
    /// values are recorded.
    pub fn left_alone(&self) -> &[Declined] {
        &self.left_alone
    }

    /// All suggestions as one unified diff, from the workspace's root.
    pub fn patch(&self) -> String {
        edit::diff(&self.sources, self.suggestions.iter().flat_map(|it| &it.edits))
    }

    /// Writes the suggestions at the positions `chosen`. If those are not all, they are verified
    /// again first. Then it runs `cargo test`, and takes them back unless their tests pass and all
    /// that passed still does.
    pub fn apply(&mut self, chosen: &[usize]) -> Result<(), Error> {
        let chosen = chosen.iter().unique().filter_map(|&it| self.suggestions.get(it).cloned());
        let chosen = chosen.collect_vec();
        let applied = if chosen.is_empty() { Ok(()) } else { self.write(&chosen) };
        self.suite.lock_file.restore();
        applied
    }

    fn write(&mut self, chosen: &[Suggestion]) -> Result<(), Error> {
        if chosen.len() < self.suggestions.len() {
            self.verify_apart(chosen)?;
        }
        let Session { suite, build_folder, sources, first_run, control, .. } = self;
        let texts = edit::applied(sources, chosen.iter().flat_map(|it| &it.edits));
        let updates = write_back::updates(suite.workspace.root(), sources, &texts)?;
        write_back::write(&updates)?;

        let tests: Vec<&Failing> = chosen.iter().flat_map(|it| &it.tests).collect();
        let mut verifier = Verifier { suite, sources, before: &first_run.outcomes, control };
        let error = match build_folder.watch(|| verifier.confirm(&tests, &first_run.others)) {
            Ok(Ok(after)) => {
                // A test may have failed only because another one stopped early.
                self.declined.retain(|it| {
                    let key = it.test.key();
                    !self.broken.contains(&key) || after.get(&key) != Some(&TestOutcome::Passed)
                });
                return Ok(());
            }
            Ok(Err(flaw)) => Error::Undone(flaw),
            Err(error) => error,
        };
        write_back::undo(&updates).and(Err(error))
    }

    fn verify_apart(&mut self, chosen: &[Suggestion]) -> Result<(), Error> {
        let candidates = chosen
            .iter()
            .flat_map(|it| it.tests.iter().map(|test| (test, &it.edits[..])))
            .collect_vec();
        let flaws = self.verifier().find_flaws(&candidates)?;
        match candidates.iter().zip(flaws).find_map(|((test, _), flaw)| Some((test, flaw?))) {
            Some((test, flaw)) => Err(Error::Input(format!(
                "without the other repairs, `{}` is not mended, so nothing was written: {flaw}",
                test.name
            ))),
            None => Ok(()),
        }
    }

    fn verifier(&mut self) -> Verifier<'_> {
        let Session { suite, sources, first_run, control, .. } = self;
        Verifier { suite, sources, before: &first_run.outcomes, control }
    }
}
