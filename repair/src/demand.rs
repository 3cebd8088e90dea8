//! What assertions ask of the source. Those that fail ask for a change, and those that pass ask
//! that their values stay.

use crate::{
    edit::Edit,
    source::Place,
    term::{Assignment, Node, Term},
    value::Value,
};

pub(crate) enum Demand {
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

impl Demand {
    pub(crate) fn equal(term: &Term, goal: Value) -> Demand {
        Demand::Equation(Equation { term: term.clone(), goal, tolerance: None })
    }

    /// Adds the demands that keep `term` as it is.
    pub(crate) fn keep(term: &Term, demands: &mut Vec<Demand>) {
        match term.node() {
            Node::Group(group) => demands.extend(group.place.map(Demand::Keep)),
            Node::Constructed(..) => {}
            _ => {
                return demands.extend(
                    term.value()
                        .filter(|_| !term.literals().is_empty())
                        .map(|it| Demand::equal(term, it)),
                );
            }
        }
        term.parts().into_iter().for_each(|part| Demand::keep(part, demands));
    }
}
