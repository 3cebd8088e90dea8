//! Solves the requirements of all tests together, and gives each failing test its edits.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use itertools::Itertools;

use crate::{
    edit::Edit,
    requirement::{Equation, Requirement},
    solve::{Solver, Unsolved, solve},
    source::Place,
    strategy::{Context, PROTECTED, Proposal, literal},
    term::{Assignment, Literal},
    value::Value,
};

/// What is to be done for one failing test.
#[derive(Clone, Default)]
pub(crate) struct PlannedRepair {
    pub(crate) edits: Vec<Edit>,
    pub(crate) strategies: BTreeSet<&'static str>,
    /// Whether the edits leave the test checking less than it did.
    pub(crate) is_weak: bool,
    /// Why one of the test's failures has no edit. The edits for other failures may still mend it.
    pub(crate) obstacle: Option<String>,
}

/// The requirements so far. A failing test is known by its number.
#[derive(Default)]
pub(crate) struct RepairPlan {
    /// Each with the test that needs it to become true, or `None` if it only has to stay true.
    equations: Vec<(Option<usize>, Equation)>,
    rewrites: Vec<(usize, Place, Edit)>,
    kept: BTreeSet<Place>,
    repairs: BTreeMap<usize, PlannedRepair>,
}

impl RepairPlan {
    pub(crate) fn keep(&mut self, requirements: Vec<Requirement>) {
        self.add_requirements(None, requirements);
    }

    pub(crate) fn add(&mut self, test: usize, proposal: Result<Proposal, String>) {
        match proposal {
            Ok(Proposal { strategy, requirements, is_weak }) => {
                let repair = self.repairs.entry(test).or_default();
                repair.strategies.insert(strategy);
                repair.is_weak |= is_weak;
                self.add_requirements(Some(test), requirements);
            }
            Err(reason) => self.add_obstacle(test, reason),
        }
    }

    pub(crate) fn add_obstacle(&mut self, test: usize, reason: String) {
        self.repairs.entry(test).or_default().obstacle.get_or_insert(reason);
    }

    fn add_requirements(&mut self, test: Option<usize>, requirements: Vec<Requirement>) {
        for requirement in requirements {
            match requirement {
                Requirement::Equation(it) => {
                    self.equations.push((test.filter(|_| !it.holds_with(&Assignment::new())), it))
                }
                Requirement::Rewrite { guard, edit } => {
                    self.rewrites.extend(test.map(|test| (test, guard, edit)))
                }
                Requirement::Keep(place) => drop(self.kept.insert(place)),
            }
        }
    }

    pub(crate) fn solve(
        mut self,
        context: Context<'_>,
        solver: Option<Solver<'_>>,
    ) -> BTreeMap<usize, PlannedRepair> {
        let mut edits = self.agreed_rewrites(context);
        let (new, owners) = self.solve_equations(context, solver);
        for (place, literals) in new.keys().into_group_map_by(|it| it.place) {
            let (old, tests) =
                (context.sources.text(place), literals.iter().flat_map(|it| &owners[it]));
            let segment = |at| {
                if let Value::Text(text) = new.get(&Literal { place, segment: Some(at) })? {
                    Some(text.clone())
                } else {
                    None
                }
            };
            let text = if literals[0].segment.is_some() {
                literal::reformatted(old, segment)
            } else {
                literal::restyled(old, &new[literals[0]])
            };
            for &test in tests {
                match &text {
                    Some(text) => edits.push((test, Edit::new(place, text))),
                    None => self.add_obstacle(
                        test,
                        format!(
                            "{}: `{}` cannot be written as a literal like `{old}`",
                            context.sources.name(place),
                            new[literals[0]]
                        ),
                    ),
                }
            }
        }
        for (test, edit) in edits.into_iter().unique().sorted_by_key(|(_, it)| it.place) {
            self.repairs.entry(test).or_default().edits.push(edit);
        }
        self.repairs
    }

    fn agreed_rewrites(&mut self, context: Context<'_>) -> Vec<(usize, Edit)> {
        let mut edits = Vec::new();
        for (guard, rewrites) in
            std::mem::take(&mut self.rewrites).into_iter().into_group_map_by(|(_, guard, _)| *guard)
        {
            let agree =
                !self.kept.contains(&guard) && rewrites.iter().map(|(.., edit)| edit).all_equal();
            for (test, _, edit) in rewrites {
                if agree {
                    edits.push((test, edit));
                } else {
                    self.add_obstacle(test, format!("{}: this code runs more than once, and the runs now need different things", context.sources.name(guard)));
                }
            }
        }
        edits
    }

    /// The new values, and the tests that each is for.
    fn solve_equations(
        &mut self,
        context: Context<'_>,
        solver: Option<Solver<'_>>,
    ) -> (Assignment, HashMap<Literal, Vec<usize>>) {
        let equations = std::mem::take(&mut self.equations);
        let mut free = BTreeMap::new();
        for (test, equation) in equations.iter().filter_map(|(test, it)| Some(((*test)?, it))) {
            let (stuck, own): (Vec<_>, Vec<_>) = equation
                .term
                .literals()
                .into_iter()
                .partition(|(it, _)| context.protected.has(it.place));
            if let (Some((literal, _)), []) = (stuck.first(), &own[..]) {
                self.add_obstacle(
                    test,
                    format!("{}: {PROTECTED}", context.sources.name(literal.place)),
                );
            }
            free.extend(own.into_iter().map(|(literal, value)| (literal, value.clone())));
        }
        let mentions = equations.iter().map(|(_, it)| {
            it.term
                .literals()
                .into_iter()
                .map(|(it, _)| it)
                .filter(|it| free.contains_key(it))
                .collect_vec()
        });
        let mentions = mentions.collect_vec();

        let (mut new, mut owners) = (Assignment::new(), HashMap::new());
        for members in connected(&mentions) {
            let literals = members
                .iter()
                .flat_map(|&it| &mentions[it])
                .unique()
                .sorted()
                .map(|it| (*it, free[it].clone()))
                .collect_vec();
            let tests = members.iter().filter_map(|&it| equations[it].0).unique().collect_vec();
            let system = members.iter().map(|&it| &equations[it].1).collect_vec();
            let place = context.sources.name(literals[0].0.place);
            let reason = match solve(&system, &literals, solver) {
                Ok(values) => {
                    owners.extend(values.keys().map(|it| (*it, tests.clone())));
                    new.extend(values);
                    continue;
                }
                Err(Unsolved::NoSolver) => format!(
                    "{place}: no single literal mends the expected value, and solving for several needs Z3; put `z3` on the path"
                ),
                Err(Unsolved::GaveUp) => format!(
                    "{place}: no single literal mends the expected value, and Z3 gave no answer within {:?}",
                    solver.map(|it| it.time).unwrap_or_default()
                ),
                Err(Unsolved::Impossible) if system.len() == 1 => format!(
                    "{place}: no change of literals makes the expected value `{}`",
                    system[0].goal
                ),
                Err(Unsolved::Impossible) => format!(
                    "{place}: {} assertions share this literal, and now need different values",
                    system.len()
                ),
            };
            tests.into_iter().for_each(|test| self.add_obstacle(test, reason.clone()));
        }
        (new, owners)
    }
}

/// The positions of `sets`, grouped so that sets with a member in common are together. Empty sets
/// are left out.
pub(crate) fn connected<T: Eq + std::hash::Hash>(sets: &[Vec<T>]) -> Vec<Vec<usize>> {
    let mut holders = sets
        .iter()
        .enumerate()
        .flat_map(|(at, set)| set.iter().map(move |it| (it, at)))
        .into_group_map();
    let (mut groups, mut is_taken) = (Vec::new(), sets.iter().map(Vec::is_empty).collect_vec());
    for first in 0..sets.len() {
        let (mut group, mut pending) = (Vec::new(), vec![first]);
        while let Some(at) = pending.pop() {
            if !std::mem::replace(&mut is_taken[at], true) {
                group.push(at);
                pending.extend(sets[at].iter().filter_map(|it| holders.remove(it)).flatten());
            }
        }
        group.sort_unstable();
        groups.extend((!group.is_empty()).then_some(group));
    }
    groups
}
