//! Chooses a way to mend each failed assertion, such that the ways of all tests agree.

mod solution;

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    edit::Edit,
    requirement::Requirement,
    solve::Solver,
    strategy::{Alternatives, Context, Proposal},
};
use solution::{Solution, Systems};

/// What is to be done for one failing test.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct PlannedRepair {
    pub(crate) edits: Vec<Edit>,
    pub(crate) strategies: BTreeSet<&'static str>,
    /// Whether the edits leave the test checking less than it did, or the opposite.
    pub(crate) is_weak: bool,
    /// Why the test would no longer tell its cases apart.
    pub(crate) doubt: Option<String>,
    /// Why one of the test's failures has no edit, or no better one. The edits for other failures may
    /// still mend it.
    pub(crate) obstacle: Option<String>,
}

/// A failing test is known by its number.
#[derive(Default)]
pub(crate) struct RepairPlan {
    kept: Vec<Requirement>,
    failures: Vec<Failure>,
    systems: Systems,
}

/// One assertion or panic of one test.
struct Failure {
    test: usize,
    alternatives: Alternatives,
    chosen: usize,
}

impl Failure {
    fn proposals(&self) -> &[Proposal] {
        self.alternatives.ways.get(self.chosen).map_or(&[], Vec::as_slice)
    }

    /// Goes on to the next way, and says whether there is one.
    fn advance(&mut self) -> bool {
        let has_next = self.chosen + 1 < self.alternatives.ways.len();
        self.chosen += usize::from(has_next);
        has_next
    }
}

impl RepairPlan {
    pub(crate) fn keep(&mut self, requirements: Vec<Requirement>) {
        self.kept.extend(requirements);
    }

    pub(crate) fn add(&mut self, test: usize, alternatives: impl Into<Alternatives>) {
        self.failures.push(Failure { test, alternatives: alternatives.into(), chosen: 0 });
    }

    /// Has `test`, whose repair has failed, try other ways in place of its guesses. If the edits
    /// themselves `are_at_fault`, any other way is worth a try. Says whether there was one.
    pub(crate) fn reconsider(&mut self, test: usize, are_at_fault: bool) -> bool {
        let mut advance = |is_wanted: &dyn Fn(&Failure) -> bool| {
            let own = self.failures.iter_mut().filter(|it| it.test == test && is_wanted(it));
            own.map(Failure::advance).filter(|&it| it).count() > 0
        };
        advance(&|it| it.proposals().iter().any(|it| it.is_guess)) || advance(&|_| are_at_fault)
    }

    pub(crate) fn repairs(
        &mut self,
        context: Context<'_>,
        solver: Option<Solver<'_>>,
    ) -> BTreeMap<usize, PlannedRepair> {
        let edits = loop {
            let needs = self.failures.iter().enumerate().flat_map(|(at, it)| {
                it.proposals().iter().flat_map(|it| &it.requirements).map(move |it| (Some(at), it))
            });
            let requirements = self.kept.iter().map(|it| (None, it)).chain(needs).collect();
            let Solution { edits, obstacles } =
                Solution::of(requirements, context, solver, &mut self.systems);
            let mut has_advanced = false;
            for (at, obstacle) in obstacles {
                let failure = &mut self.failures[at];
                failure.alternatives.obstacle.get_or_insert(obstacle.reason);
                has_advanced |= obstacle.is_conflict && failure.advance();
            }
            if !has_advanced {
                break edits;
            }
        };
        let mut repairs = BTreeMap::<_, PlannedRepair>::new();
        for failure in &self.failures {
            let repair = repairs.entry(failure.test).or_default();
            repair.strategies.extend(failure.proposals().iter().map(|it| it.strategy));
            repair.is_weak |= failure.proposals().iter().any(|it| it.is_weak);
            repair.obstacle = repair.obstacle.take().or(failure.alternatives.obstacle.clone());
        }
        for (at, edit) in edits {
            let own = &mut repairs.entry(self.failures[at].test).or_default().edits;
            own.extend((own.last() != Some(&edit)).then_some(edit));
        }
        repairs
    }
}
