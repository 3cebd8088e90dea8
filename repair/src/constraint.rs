//! What a repair has to satisfy. An assertion that fails needs the source to change, and one that
//! passes needs its values to stay as they are.

use crate::{
    edit::Edit,
    source::Place,
    term::{Assignment, Node, Term},
    value::Value,
};

pub(crate) enum Constraint {
    Equation(Equation),
    /// The edit is right only if every execution that reaches `guard` asks for it.
    Rewrite {
        guard: Place,
        edit: Edit,
    },
    Keep(Place),
}

#[derive(Clone)]
pub(crate) struct Equation {
    pub(crate) term: Term,
    pub(crate) goal: Value,
    /// For a number that need only be near the goal.
    pub(crate) tolerance: Option<f64>,
}

impl Equation {
    pub(crate) fn holds_with(&self, new: &Assignment) -> bool {
        self.term.value_with(new).is_some_and(|value| {
            match (self.tolerance, value.number(), self.goal.number()) {
                (Some(tolerance), Some(value), Some(goal)) => (value - goal).abs() < tolerance,
                _ => value == self.goal,
            }
        })
    }
}

impl Constraint {
    pub(crate) fn equal(term: &Term, goal: Value) -> Constraint {
        Constraint::Equation(Equation { term: term.clone(), goal, tolerance: None })
    }

    /// Adds the constraints that keep `term` as it is.
    pub(crate) fn keep(term: &Term, constraints: &mut Vec<Constraint>) {
        match term.node() {
            Node::Compound(compound) => constraints.extend(compound.place.map(Constraint::Keep)),
            Node::Constructed(..) => {}
            _ => {
                return constraints.extend(
                    term.value()
                        .filter(|_| !term.literals().is_empty())
                        .map(|it| Constraint::equal(term, it)),
                );
            }
        }
        term.parts().into_iter().for_each(|part| Constraint::keep(part, constraints));
    }
}
