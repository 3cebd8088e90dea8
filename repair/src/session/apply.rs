//! Writes the chosen suggestions, and takes them back unless `cargo test` confirms them.

use astgen_cargo::BuildSource;
use itertools::Itertools;

use super::Session;
use crate::{
    Error, Failing, Suggestion,
    edit::{self, Texts},
    suggestion::Change,
    suite::{TRIAL, TestOutcome},
    verify::{Candidate, Verifier},
    write_back,
};

impl Session {
    pub(super) fn write(&mut self, chosen: &[Suggestion]) -> Result<(), Error> {
        let is_migrated = |at: usize| {
            chosen.iter().any(|it| matches!(it.change, Change::Migration(own) if own == at))
        };
        let candidates = candidates(chosen);
        let unmigrated = self
            .start
            .migrations
            .iter()
            .enumerate()
            .filter(|(at, _)| !is_migrated(*at))
            .map(|(_, it)| it)
            .collect_vec();
        let needs_more = |(test, edits): &&Candidate<'_>| {
            let paths =
                edits.iter().map(|it| &self.sources.files[it.place.file].path).collect_vec();
            unmigrated.iter().any(|it| {
                it.has(&test.target) || paths.iter().any(|path| it.new.contains_key(*path))
            })
        };
        if let Some((test, _)) = candidates.iter().find(needs_more) {
            return Err(self.not_mended_alone(test, "it needs the repair that makes it compile"));
        }
        let is_whole = self
            .suite
            .hidden
            .iter()
            .chain(unmigrated.iter().flat_map(|it| it.new.keys()))
            .all(|it| !self.suite.is_users(it));
        if candidates.len() < self::candidates(&self.suggestions).len() {
            let mut first = None;
            self.find_flaws(&candidates, &mut |at, flaw| {
                first.replace((at, flaw.reason.clone())).is_none()
            })?;
            first
                .map_or(Ok(()), |(at, flaw)| Err(self.not_mended_alone(candidates[at].0, &flaw)))?;
        }
        let texts = self.texts(chosen);
        self.suite.write_copy(&texts)?;
        let Session { suite, build_folder, sources, start, controls, .. } = self;
        let texts = start.files.texts(texts);
        let updates = write_back::updates(suite.workspace.root(), &start.files.originals, &texts)?;
        write_back::write(&updates)?;

        let tests: Vec<&Failing> =
            candidates.iter().map(|it| it.0).filter(|it| suite.is_users(&it.target)).collect();
        let is_doctest =
            |test: &&Failing| start.files.stand_ins.iter().any(|it| it.test.name == test.name);
        let is_mended = |test: &&Failing| self.declined.iter().all(|it| it.test.name != test.name);
        let doctests =
            chosen.iter().flat_map(|it| &it.tests).filter(is_doctest).filter(is_mended).count();
        // While some program does not compile, a plain `cargo test` runs nothing.
        let tree = if is_whole { BuildSource::Real } else { TRIAL };
        let before = &start.first_run.outcomes;
        let mut verifier = Verifier {
            suite,
            sources,
            tree,
            programs: Vec::new(),
            before,
            control: &mut controls[0],
        };
        let error = match build_folder
            .watch(|| verifier.confirm(&tests, doctests, &start.first_run.others))
        {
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

    /// The copy's files with the `chosen` suggestions.
    pub(super) fn texts(&self, chosen: &[Suggestion]) -> Texts {
        let mut texts = self.migrated(|at| {
            chosen.iter().any(|it| matches!(it.change, Change::Migration(own) if own == at))
        });
        texts.extend(edit::applied(
            &self.sources,
            candidates(chosen).into_iter().flat_map(|it| it.1).unique(),
        ));
        texts
    }

    /// The copy's files with the migrations whose position `is_chosen`.
    pub(super) fn migrated(&self, is_chosen: impl Fn(usize) -> bool) -> Texts {
        let migrations = self.start.migrations.iter().enumerate().filter(|(at, _)| is_chosen(*at));
        migrations.flat_map(|(_, it)| it.new.clone()).collect()
    }

    fn not_mended_alone(&self, test: &Failing, flaw: &str) -> Error {
        let name = self.start.files.reported(test).name;
        Error::Input(format!(
            "without the other repairs, `{name}` is not mended, so nothing was written: {flaw}"
        ))
    }
}

fn candidates(suggestions: &[Suggestion]) -> Vec<Candidate<'_>> {
    let candidates = suggestions.iter().filter_map(|it| match &it.change {
        Change::Edits(tests, edits) => Some(tests.iter().map(|test| (test, &edits[..]))),
        Change::Migration(_) => None,
    });
    candidates.flatten().collect()
}
