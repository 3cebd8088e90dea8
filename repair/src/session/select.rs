//! Keeps the repairs that hold in the real tree, and says of each other test why it has none.

use std::collections::BTreeMap;

use astgen_cargo::BuildSource;
use itertools::Itertools;

use super::{
    Session, Stage,
    propose::{Proposals, failed_sites},
};
use crate::{
    Declined, Error, Failing, Suggestion,
    connected::connected,
    edit,
    plan::PlannedRepair,
    record::{CopyRecordings, Recording},
    strategy::nondeterministic::varies,
    suggestion::Change,
    suite::TestOutcome,
    verify::Flaw,
};

/// How often the repairs that fail give way to others. Each time costs a build.
const MAX_ROUNDS: usize = 6;

impl Session {
    pub(super) fn select(
        &mut self,
        failing: &[Failing],
        mut proposals: Proposals,
        report: &dyn Fn(Stage),
    ) -> Result<(), Error> {
        self.note_failures_of_the_copy(&proposals.recorded);
        self.programs = proposals.programs.clone();
        // Why each test that has no repair has none.
        let mut reasons = BTreeMap::new();
        let (mut round, mut has_repeated) = (0, false);
        let sound = loop {
            let planned = proposals.repairs(
                &self.sources,
                &self.suite.options,
                &self.start.first_run.outcomes,
                failing.len(),
            );
            let mut repairs = planned.into_iter().enumerate().collect_vec();
            for (test, repair) in &mut repairs {
                self.add_doubt_of_migration(&failing[*test], repair);
                if let Some(reason) = self.objection(repair) {
                    reasons.entry(*test).or_insert(reason);
                }
            }
            repairs.retain(|(test, _)| !reasons.contains_key(test));
            if round == 0 {
                report(Stage::Verifying(repairs.len()));
            }
            round += 1;

            let (candidates, mut is_open) = (
                repairs.iter().map(|(test, it)| (&failing[*test], &it.edits[..])).collect_vec(),
                false,
            );
            let mut flawed = Vec::new();
            self.find_flaws(&candidates, &mut |at, flaw: &Flaw| {
                let (test, repair) = &repairs[at];
                let has_next =
                    round < MAX_ROUNDS && proposals.plan.reconsider(*test, flaw.is_in_edits);
                flawed.extend(
                    (!has_next)
                        .then(|| (*test, repair.obstacle.clone().unwrap_or(flaw.reason.clone()))),
                );
                is_open |= has_next;
                has_next
            })?;
            reasons.extend(flawed);
            repairs.retain(|(test, _)| !reasons.contains_key(test));
            if is_open {
                continue;
            }
            let doubtful = repairs
                .iter()
                .map(|it| it.0)
                .filter(|it| !has_repeated && proposals.conditional.contains(it));
            let differing = self.differing_in_real_tree(
                &proposals.recorded,
                doubtful.map(|it| (it, &failing[it])).collect(),
            )?;
            if differing.is_empty() {
                break repairs;
            }
            has_repeated = true;
            reasons.extend(differing.into_iter().map(|it| {
                (
                    it,
                    "it sees other values in a copy of the workspace than in the real tree"
                        .to_owned(),
                )
            }));
        };
        self.declined.extend(
            reasons
                .into_iter()
                .map(|(test, reason)| Declined { test: failing[test].clone(), reason }),
        );
        self.suggest(
            &sound.into_iter().map(|(test, it)| (failing[test].clone(), it)).collect_vec(),
        );
        Ok(())
    }

    /// A repair can pass and still hold a value of the copy, in a branch that only the copy takes.
    fn differing_in_real_tree(
        &mut self,
        recorded: &CopyRecordings,
        mut tests: Vec<(usize, &Failing)>,
    ) -> Result<Vec<usize>, Error> {
        tests.retain(|(_, it)| self.suite.is_users(&it.target));
        if tests.is_empty() {
            return Ok(Vec::new());
        }
        let programs = self
            .programs
            .iter()
            .filter(|(target, _)| tests.iter().any(|(_, it)| it.target == *target));
        let (programs, own) = (
            programs.map(|(_, it)| it.clone()).collect_vec(),
            tests.iter().map(|it| it.1).collect_vec(),
        );
        let real = recorded.repeat_in_real_tree(&mut self.suite, &self.sources, &programs, &own)?;
        Ok(tests
            .into_iter()
            .filter(|(_, it)| !fails_alike(it, recorded, &real))
            .map(|it| it.0)
            .collect())
    }

    fn note_failures_of_the_copy(&mut self, recorded: &CopyRecordings) {
        for (key, outcome) in &recorded.first.outcomes {
            let failure = match outcome {
                TestOutcome::Passed => continue,
                TestOutcome::Failed(said) | TestOutcome::ProgramFailed(_, said) => said.clone(),
                TestOutcome::Hung => String::new(),
            };
            if self.start.first_run.outcomes.get(key) == Some(&TestOutcome::Passed) {
                let (target, name) = key.clone();
                self.left_alone.push(Declined {
                    test: Failing { target, name, failure },
                    reason: "it passes in the real tree, and fails only in a copy".to_owned(),
                });
            }
        }
    }

    /// A value that follows from an invented argument says nothing of the change.
    fn add_doubt_of_migration(&self, test: &Failing, repair: &mut PlannedRepair) {
        let migration = self.start.migrations.iter().find(|it| it.has(&test.target));
        if migration.is_some_and(|it| it.guessed_tests.contains(&test.key())) {
            repair.doubt.get_or_insert(
                "it fails with an argument or a name that was guessed to make it compile"
                    .to_owned(),
            );
        }
    }

    /// Why `repair` is not even tried.
    fn objection(&self, repair: &PlannedRepair) -> Option<String> {
        let (options, builds) = (&self.suite.options, self.suite.scratch.builds());
        // Verifying would not show this fault, since every trial is built in that folder.
        let scratch = builds.parent().and_then(|it| it.file_name()?.to_str());
        let is_unwanted_weak = repair.is_weak && !options.weak;
        let doubt = repair.doubt.as_ref().filter(|_| !options.suspect);
        let own = match doubt {
            _ if repair.edits.is_empty() => {
                return Some(
                    repair
                        .obstacle
                        .clone()
                        .unwrap_or("no edit of its expected values mends it".to_owned()),
                );
            }
            _ if repair
                .edits
                .iter()
                .any(|edit| scratch.is_some_and(|it| edit.text.contains(it))) =>
            {
                return Some("its value depends on the folder that it is built in".to_owned());
            }
            _ if is_unwanted_weak => {
                let also = doubt.map(|it| format!(", and suspect ({it})")).unwrap_or_default();
                let flags = if doubt.is_some() { "--weak --suspect" } else { "--weak" };
                let place = self.sources.name(repair.edits[0].place);
                format!(
                    "{place}: its repair is weak ({}){also}; give {flags} for it",
                    repair.strategies.iter().join(", ")
                )
            }
            Some(doubt) => {
                return Some(format!(
                    "its repair is suspect: {doubt}; change its input or its set-up, or give --suspect"
                ));
            }
            None => return None,
        };
        Some(repair.obstacle.iter().chain([&own]).join("; "))
    }

    /// Where the `edits` of `test` can be tried. The real tree would not see an edit of a file that
    /// is read at run time, and has no stand-ins.
    pub(super) fn tree_for(&self, test: &Failing, edits: &[edit::Edit]) -> BuildSource {
        let is_real = self.suite.is_users(&test.target)
            && !edits.iter().any(|it| self.sources.is_data(it.place));
        if is_real { crate::suite::TRIAL } else { BuildSource::Copy }
    }

    /// Makes one suggestion of the repairs that share an edit.
    fn suggest(&mut self, sound: &[(Failing, PlannedRepair)]) {
        for members in connected(&sound.iter().map(|(_, it)| it.edits.clone()).collect_vec()) {
            let (tests, repairs): (Vec<_>, Vec<_>) =
                members.into_iter().map(|it| sound[it].clone()).unzip();
            let edits = repairs.iter().flat_map(|it| &it.edits).unique().cloned().collect_vec();
            let (files, base) = (&self.start.files, self.migrated(|_| true));
            let after =
                base.clone().into_iter().chain(edit::applied(&self.sources, &edits)).collect();
            self.suggestions.push(Suggestion {
                tests: tests.iter().map(|it| files.reported(it)).collect(),
                strategies: repairs
                    .iter()
                    .flat_map(|it| &it.strategies)
                    .copied()
                    .unique()
                    .collect(),
                weak: repairs.iter().any(|it| it.is_weak),
                suspect: tests
                    .iter()
                    .zip(&repairs)
                    .find_map(|(test, it)| Some(files.reworded(test, it.doubt.clone()?))),
                diff: files.diff(base, after),
                change: Change::Edits(tests, edits),
            });
        }
    }
}

/// Whether each assertion of `test` that failed in the copy fails in the `real` tree too, and with the
/// same values unless those differ in every run.
fn fails_alike(test: &Failing, copy: &CopyRecordings, real: &Recording) -> bool {
    let [first, second, real] = [&copy.first, &copy.second, real].map(|it| it.of(test));
    failed_sites(first).into_iter().all(|site| {
        failed_sites(real).contains(&site)
            && (varies(site, first, second) || !varies(site, first, real))
    })
}
