//! What a repair has to satisfy. An assertion that fails needs the source to change, and one that
//! passes needs its values to stay as they are.

use std::collections::HashSet;

use crate::{
    edit::Edit,
    source::Place,
    term::{Assignment, Node, Role, Term},
    value::Value,
};

#[derive(Clone)]
pub(crate) enum Requirement {
    Equation(Equation),
    /// The edit is right only if every execution that reaches `guard` asks for it.
    Rewrite {
        guard: Place,
        edit: Edit,
    },
    /// An edit that takes all executions into account already.
    Edit(Edit),
    Keep(Place),
}

#[derive(Clone)]
pub(crate) struct Equation {
    pub(crate) term: Term,
    pub(crate) goal: Value,
    /// For a number that need only be near the goal.
    pub(crate) tolerance: Option<f64>,
    /// The calls that its literals go to on their way here. Those do not make inputs of them.
    pub(crate) calls: HashSet<Place>,
}

impl Equation {
    pub(crate) fn new(term: &Term, goal: Value) -> Equation {
        Equation { term: term.clone(), goal, tolerance: None, calls: HashSet::new() }
    }

    pub(crate) fn holds_with(&self, new: &Assignment) -> bool {
        self.term.value_with(new).is_some_and(|value| {
            match (self.tolerance, value.number(), self.goal.number()) {
                (Some(tolerance), Some(value), Some(goal)) => (value - goal).abs() < tolerance,
                _ => value == self.goal,
            }
        })
    }
}

impl Requirement {
    pub(crate) fn equal(term: &Term, goal: Value) -> Requirement {
        Requirement::Equation(Equation::new(term, goal))
    }

    /// Whether the source has to change for it.
    pub(crate) fn is_unmet(&self) -> bool {
        match self {
            Requirement::Equation(it) => !it.holds_with(&Assignment::new()),
            Requirement::Rewrite { .. } | Requirement::Edit(_) => true,
            Requirement::Keep(_) => false,
        }
    }

    /// Adds the requirements that keep `term` as it is.
    pub(crate) fn keep(term: &Term, requirements: &mut Vec<Requirement>) {
        match term.node() {
            Node::Compound(compound) => requirements.extend(compound.place.map(Requirement::Keep)),
            Node::Constructed(..) => {}
            _ if term.origin().is_some() && term.role() < Role::Computed => {}
            _ => {
                return requirements.extend(
                    term.value()
                        .filter(|_| !term.literals().is_empty())
                        .map(|it| Requirement::equal(term, it)),
                );
            }
        }
        term.sources().into_iter().for_each(|part| Requirement::keep(part, requirements));
    }
}
