//! Keeps the repairs that hold in the real tree, and says of each other test why it has none.

use itertools::Itertools;

use super::{Session, Stage, propose::failed_sites};
use crate::{
    Declined, Error, Failing, Suggestion, edit,
    plan::{PlannedRepair, connected},
    record::{CopyRecordings, Recording},
    strategy::nondeterministic::varies,
    suite::TestOutcome,
};

impl Session {
    pub(super) fn select(
        &mut self,
        mut repairs: Vec<(Failing, PlannedRepair)>,
        recorded: &CopyRecordings,
        report: &dyn Fn(Stage),
    ) -> Result<(), Error> {
        self.note_failures_of_the_copy(recorded);
        self.decline_unwanted(&mut repairs);
        self.decline_scratch_paths(&mut repairs);
        report(Stage::Verifying(repairs.len()));
        self.decline_unverified(&mut repairs)?;
        if repairs.is_empty() {
            return Ok(());
        }

        // A repair can pass and still hold a value of the copy, in a branch that only the copy takes.
        let tests = repairs.iter().map(|(test, _)| test).collect_vec();
        let real = recorded.repeat_in_real_tree(&mut self.suite, &self.sources, &tests)?;
        let count = repairs.len();
        let differs =
            |(test, _): &mut (Failing, PlannedRepair)| !fails_alike(test, recorded, &real);
        self.declined.extend(repairs.extract_if(.., differs).map(|(test, _)| Declined {
            test,
            reason:
                "it sees other values in a copy of the workspace than in the real tree".to_owned(),
        }));
        if repairs.len() < count {
            self.decline_unverified(&mut repairs)?;
        }
        self.suggest(&repairs);
        Ok(())
    }

    fn note_failures_of_the_copy(&mut self, recorded: &CopyRecordings) {
        for (key, outcome) in &recorded.first.outcomes {
            let failure = match outcome {
                TestOutcome::Passed => continue,
                TestOutcome::Failed(said) | TestOutcome::ProgramFailed(_, said) => said.clone(),
                TestOutcome::Hung => String::new(),
            };
            if self.first_run.outcomes.get(key) == Some(&TestOutcome::Passed) {
                let (target, name) = key.clone();
                self.left_alone.push(Declined {
                    test: Failing { target, name, failure },
                    reason: "it passes in the real tree, and fails only in a copy".to_owned(),
                });
            }
        }
    }

    /// Takes out those that have no edits, or are weak and not asked for.
    fn decline_unwanted(&mut self, repairs: &mut Vec<(Failing, PlannedRepair)>) {
        let is_unwanted = |(_, it): &mut (Failing, PlannedRepair)| {
            it.edits.is_empty() || it.is_weak && !self.suite.options.weak
        };
        for (test, repair) in repairs.extract_if(.., is_unwanted) {
            let weak = (!repair.edits.is_empty()).then(|| {
                format!(
                    "its repair is weak ({}); give --weak for it",
                    repair.strategies.iter().join(", ")
                )
            });
            let reason = repair.obstacle.into_iter().chain(weak).join("; ");
            self.declined.push(Declined {
                test,
                reason: if reason.is_empty() {
                    "no edit of its expected values mends it".to_owned()
                } else {
                    reason
                },
            });
        }
    }

    /// Takes out the repairs whose new text contains the scratch folder's name. Verifying them
    /// would not show the fault, since every trial is built in that folder.
    fn decline_scratch_paths(&mut self, repairs: &mut Vec<(Failing, PlannedRepair)>) {
        let builds = self.suite.scratch.builds();
        let Some(folder) = builds.parent().and_then(|it| it.file_name()?.to_str()) else { return };
        let names_it = |(_, it): &mut (Failing, PlannedRepair)| {
            it.edits.iter().any(|edit| edit.text.contains(folder))
        };
        self.declined.extend(repairs.extract_if(.., names_it).map(|(test, _)| Declined {
            test,
            reason: "its value depends on the folder that it is built in".to_owned(),
        }));
    }

    fn decline_unverified(
        &mut self,
        repairs: &mut Vec<(Failing, PlannedRepair)>,
    ) -> Result<(), Error> {
        let candidates = repairs.iter().map(|(test, it)| (test, &it.edits[..])).collect_vec();
        let flaws = self.verifier().find_flaws(&candidates)?;
        for ((test, repair), flaw) in std::mem::take(repairs).into_iter().zip(flaws) {
            match flaw {
                Some(flaw) => {
                    self.declined.push(Declined { test, reason: repair.obstacle.unwrap_or(flaw) })
                }
                None => repairs.push((test, repair)),
            }
        }
        Ok(())
    }

    /// Makes one suggestion of the repairs that share an edit.
    fn suggest(&mut self, sound: &[(Failing, PlannedRepair)]) {
        for members in connected(&sound.iter().map(|(_, it)| it.edits.clone()).collect_vec()) {
            let (tests, repairs): (Vec<_>, Vec<_>) =
                members.into_iter().map(|it| sound[it].clone()).unzip();
            let edits = repairs.iter().flat_map(|it| &it.edits).unique().cloned().collect_vec();
            self.suggestions.push(Suggestion {
                tests,
                strategies: repairs
                    .iter()
                    .flat_map(|it| &it.strategies)
                    .copied()
                    .unique()
                    .collect(),
                weak: repairs.iter().any(|it| it.is_weak),
                diff: edit::diff(&self.sources, &edits),
                edits,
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
