//! One repair, from the first run of the tests to the user's files.

mod apply;
mod first_run;
mod observe;
mod propose;
mod select;
mod shared_code;
mod stand_ins;
mod start;

use std::sync::atomic::Ordering;

use astgen_cargo::{BuildFolder, BuildSource};
use itertools::Itertools;

use crate::{
    Declined, Error, Failing, Options, Suggestion,
    failing::TestKey,
    source::Sources,
    suggestion::Change,
    suite::{Selection, Suite, TRIAL, TestOutcome, TestOutcomes},
    verify::{Candidate, Flaw, Verifier},
};
use first_run::Failures;
use propose::Proposals;
use start::Start;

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
    /// Tests that no longer compile are being carried over to the new API.
    Migrating,
}

/// The suggestions for a workspace's failing tests. No source of the user's is written before
/// [`apply`](Session::apply).
pub struct Session {
    suite: Suite,
    build_folder: BuildFolder,
    sources: Sources,
    start: Start,
    /// The programs that the repairs of values can touch, each with its root file.
    programs: Vec<(String, Selection)>,
    /// The outcomes without repairs, in a trial and in the copy.
    controls: [Option<TestOutcomes>; 2],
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
        let (mut suite, mut build_folder, built) = Suite::open(options)?;
        let start = build_folder.watch(|| Start::find(&mut suite, built, report))?;
        let Failures { broken: failing, declined, left_alone } = build_folder
            .watch(|| start.first_run.failures(&mut suite, &start.files, &start.unbuilt))?;
        let mut session = Session {
            sources: suite.sources(),
            suite,
            build_folder,
            start,
            programs: Vec::new(),
            controls: Default::default(),
            suggestions: Vec::new(),
            declined,
            left_alone,
            broken: failing.iter().map(Failing::key).collect(),
        };
        session.suggest_migrations();
        if !failing.is_empty() {
            report(Stage::Recording(failing.len()));
            let Session { suite, sources, start, .. } = &mut session;
            let proposals = Proposals::of(suite, sources, start, &failing)?;
            sources.files.iter().for_each(|it| start.files.note(&it.path, &it.text));
            session.select(&failing, proposals, report)?;
        }
        // An interrupted solver reports only that it gave up, so the interruption is noticed here.
        if session.suite.options.stop.load(Ordering::Relaxed) {
            return Err(Error::Interrupted);
        }
        session.suite.lock_file.restore();
        for Declined { test, reason } in &mut session.declined {
            *reason = session.start.files.reworded(test, std::mem::take(reason));
            *test = session.start.files.reported(test);
        }
        session.declined.sort_by_key(|it| it.test.key());
        Ok(session)
    }

    /// How many tests passed as they were, doctests included.
    pub fn passing(&self) -> usize {
        let Start { first_run, migrations, .. } = &self.start;
        let passed = first_run.outcomes.iter().filter(|(_, it)| **it == TestOutcome::Passed);
        passed.filter(|(key, _)| !migrations.iter().any(|it| it.mends(key))).count()
            + first_run.others.passed.len()
    }

    /// The repairs, which all work together. Those that make tests compile come first.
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
        self.start.files.diff(Default::default(), self.texts(&self.suggestions))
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

    /// Each has the tests that pass by it alone.
    fn suggest_migrations(&mut self) {
        let Start { first_run, files, migrations, .. } = &self.start;
        for (at, migration) in migrations.iter().enumerate() {
            let passed = first_run
                .outcomes
                .iter()
                .filter(|(key, it)| **it == TestOutcome::Passed && migration.mends(key));
            let tests = passed.map(|((target, name), _)| {
                let program = migration.programs.iter().find(|it| it.target == *target);
                let failure = program.map(|it| it.failure.clone()).unwrap_or_default();
                files.reported(&Failing { target: target.clone(), name: name.clone(), failure })
            });
            let mut tests = tests.collect_vec();
            if tests.is_empty() {
                tests.extend(migration.programs.iter().map(|it| Failing {
                    name: format!("the build of {}", files.reported(it).name),
                    ..files.reported(it)
                }));
            }
            self.suggestions.push(Suggestion {
                tests,
                strategies: migration.strategies.iter().copied().collect(),
                weak: migration.is_weak,
                suspect: None,
                diff: files.diff(Default::default(), migration.new.clone()),
                change: Change::Migration(at),
            });
        }
    }

    /// Tries the `candidates`, and tells `is_replaced` of each flaw. Unless that says of one that another
    /// candidate is coming, all the others have passed together.
    fn find_flaws(
        &mut self,
        candidates: &[Candidate<'_>],
        is_replaced: &mut dyn FnMut(usize, &Flaw) -> bool,
    ) -> Result<(), Error> {
        let (mut accepted, mut is_open) = (Vec::new(), false);
        for (control, tree) in [TRIAL, BuildSource::Copy].into_iter().enumerate() {
            let own =
                candidates.iter().positions(|(test, edits)| self.tree_for(test, edits) == tree);
            let order = accepted.iter().copied().chain(own).collect_vec();
            let tried = order.iter().map(|&it| candidates[it]).collect_vec();
            let is_wanted = |target: &String| match tree {
                // Any program may read a file, but a stand-in shares nothing.
                BuildSource::Copy => tried[accepted.len()..].iter().any(|(it, _)| {
                    it.target == *target
                        || self.suite.is_users(&it.target) && self.suite.is_users(target)
                }),
                _ => self.suite.is_users(target),
            };
            let programs = self.programs.iter().filter(|(it, _)| is_wanted(it)).collect_vec();
            let is_run = |(test, _): &&Candidate<'_>| programs.iter().any(|it| it.0 == test.target);
            let skipped = if tried[..accepted.len()].iter().all(|it| is_run(&it)) {
                0
            } else {
                accepted.len()
            };
            let mut verifier = Verifier {
                programs: programs.iter().map(|(_, it)| it.clone()).collect(),
                suite: &mut self.suite,
                sources: &self.sources,
                tree,
                before: &self.start.first_run.outcomes,
                control: &mut self.controls[control],
            };
            let flaws = verifier.find_flaws(
                &tried[skipped..],
                accepted.len() - skipped,
                &mut |at, flaw| {
                    let has_next = is_replaced(order[skipped + at], flaw);
                    is_open |= has_next;
                    has_next
                },
            )?;
            if is_open {
                break;
            }
            accepted = order[skipped..]
                .iter()
                .zip(flaws)
                .filter(|(_, it)| it.is_none())
                .map(|(&it, _)| it)
                .collect();
        }
        Ok(())
    }
}
