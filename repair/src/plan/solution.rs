//! Solves the requirements of all tests together.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use itertools::Itertools;

use crate::{
    connected::connected,
    edit::Edit,
    requirement::{Equation, Requirement},
    solve::{Solver, Unsolved, solve},
    source::Place,
    strategy::{Context, PROTECTED, literal},
    term::{Assignment, Literal},
    value::Value,
};

/// The number of the failure that needs something, or `None` if that only has to stay true.
type Owner = Option<usize>;

/// The systems of equations that have been solved, by their terms and goals. Z3 may take long.
pub(super) type Systems = HashMap<Vec<(usize, String)>, Result<Assignment, Unsolved>>;

#[derive(Default)]
pub(super) struct Solution {
    /// In the order of the source, each with its failure.
    pub(super) edits: Vec<(usize, Edit)>,
    pub(super) obstacles: BTreeMap<usize, Obstacle>,
}

pub(super) struct Obstacle {
    pub(super) reason: String,
    /// Whether the requirements cannot be met, so that others should take their place.
    pub(super) is_conflict: bool,
}

impl Solution {
    pub(super) fn of(
        requirements: Vec<(Owner, &Requirement)>,
        context: Context<'_>,
        solver: Option<Solver<'_>>,
        systems: &mut Systems,
    ) -> Solution {
        let (mut equations, mut rewrites, mut kept) = (Vec::new(), Vec::new(), BTreeSet::new());
        let mut solution = Solution::default();
        for (owner, requirement) in requirements {
            match requirement {
                Requirement::Equation(it) => {
                    equations.push((owner.filter(|_| requirement.is_unmet()), it))
                }
                Requirement::Rewrite { guard, edit } => {
                    rewrites.extend(owner.map(|it| (*guard, (it, edit))))
                }
                Requirement::Edit(edit) => {
                    solution.edits.extend(owner.map(|it| (it, edit.clone())))
                }
                Requirement::Keep(place) => drop(kept.insert(*place)),
            }
        }
        for (guard, rewrites) in rewrites.into_iter().into_group_map() {
            if !kept.contains(&guard) && rewrites.iter().map(|(_, edit)| edit).all_equal() {
                solution
                    .edits
                    .extend(rewrites.into_iter().map(|(owner, edit)| (owner, edit.clone())));
            } else {
                let why = "this code runs more than once, and the runs now need different things";
                solution.obstruct(context, rewrites.iter().map(|it| it.0), guard, why, true);
            }
        }
        let (new, owners) = solution.solve_equations(&equations, context, solver, systems);
        solution.write_literals(context, &new, &owners);
        solution.edits.sort_by_key(|(_, it)| it.place);
        solution
    }

    fn obstruct(
        &mut self,
        context: Context<'_>,
        owners: impl IntoIterator<Item = usize>,
        place: Place,
        why: &str,
        is_conflict: bool,
    ) {
        let reason = format!("{}: {why}", context.sources.name(place));
        for owner in owners {
            self.obstacles
                .entry(owner)
                .or_insert_with(|| Obstacle { reason: reason.clone(), is_conflict });
        }
    }

    fn write_literals(
        &mut self,
        context: Context<'_>,
        new: &Assignment,
        owners: &HashMap<Literal, Vec<usize>>,
    ) {
        for (place, literals) in new.keys().into_group_map_by(|it| it.place) {
            let (old, owners) =
                (context.sources.text(place), literals.iter().flat_map(|it| &owners[it]).copied());
            let segment = |at| match new.get(&Literal { place, segment: Some(at) })? {
                Value::Text(text) => Some(text.clone()),
                _ => None,
            };
            let text = match literals[0].segment {
                Some(_) => literal::reformatted(old, segment),
                None => literal::restyled(old, &new[literals[0]]),
            };
            match text {
                Some(text) => {
                    self.edits.extend(owners.unique().map(|it| (it, Edit::new(place, &text))))
                }
                None => {
                    let why = format!(
                        "`{}` cannot be written as a literal like `{old}`",
                        new[literals[0]]
                    );
                    self.obstruct(context, owners, place, &why, true);
                }
            }
        }
    }

    /// The new values, and the failures that each is for.
    fn solve_equations(
        &mut self,
        equations: &[(Owner, &Equation)],
        context: Context<'_>,
        solver: Option<Solver<'_>>,
        systems: &mut Systems,
    ) -> (Assignment, HashMap<Literal, Vec<usize>>) {
        let mut free = BTreeMap::new();
        for (owner, equation) in equations.iter().filter_map(|(owner, it)| Some(((*owner)?, it))) {
            let literals = equation.term.literals().into_iter();
            let (stuck, own): (Vec<_>, Vec<_>) = literals
                .partition(|(it, _)| context.protected.has_beyond(it.place, &equation.calls));
            if let (Some((literal, _)), []) = (stuck.first(), &own[..]) {
                self.obstruct(context, [owner], literal.place, PROTECTED, true);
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
            let literals = members.iter().flat_map(|&it| &mentions[it]).unique().sorted();
            let literals = literals.map(|it| (*it, free[it].clone())).collect_vec();
            let failures = members.iter().filter_map(|&it| equations[it].0).unique().collect_vec();
            let system = members.iter().map(|&it| equations[it].1).collect_vec();
            let key = system.iter().map(|it| (it.term.identity(), it.goal.to_string())).collect();
            let solved = systems.entry(key).or_insert_with(|| solve(&system, &literals, solver));
            let why = match solved {
                Ok(values) => {
                    owners.extend(values.keys().map(|it| (*it, failures.clone())));
                    new.extend(values.clone());
                    continue;
                }
                Err(Unsolved::NoSolver) => {
                    "no single literal mends the expected value, and solving for several needs Z3; put `z3` on the path".to_owned()
                }
                Err(Unsolved::GaveUp) => format!(
                    "no single literal mends the expected value, and Z3 gave no answer within {:?}",
                    solver.map(|it| it.time).unwrap_or_default()
                ),
                Err(Unsolved::Impossible) if system.len() == 1 => {
                    format!("no change of literals makes the expected value `{}`", system[0].goal)
                }
                Err(Unsolved::Impossible) => {
                    format!("{} assertions share this literal, and now need different values", system.len())
                }
            };
            self.obstruct(
                context,
                failures,
                literals[0].0.place,
                &why,
                matches!(solved, Err(Unsolved::Impossible)),
            );
        }
        (new, owners)
    }
}
