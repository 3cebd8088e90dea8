//! Equations as an SMT-LIB script. The free literal at position 3 has `changed3`, and if it is a
//! number, its new value is `x3`.

use super::{arithmetic::constant, text::LiteralInGoal};
use crate::{
    requirement::Equation,
    term::{Literal, Term},
    value::Value,
};

pub(super) struct Problem<'a> {
    pub(super) free: &'a [(Literal, Value)],
    pub(super) script: String,
    /// The variables that say where the pieces of a text meet.
    pub(super) cuts: Vec<String>,
    pub(super) occurrences: Vec<LiteralInGoal<'a>>,
    names: usize,
}

impl<'a> Problem<'a> {
    /// `None` if an equation is between other things than numbers or texts.
    pub(super) fn new(equations: &[&'a Equation], free: &'a [(Literal, Value)]) -> Option<Self> {
        let mut problem = Problem {
            free,
            script: String::new(),
            cuts: Vec::new(),
            occurrences: Vec::new(),
            names: 0,
        };
        for (at, (_, old)) in free.iter().enumerate() {
            problem.script += &format!("(declare-const changed{at} Bool)\n");
            if let Some(number) = constant(old) {
                let sort = if matches!(old, Value::Int(_)) { "Int" } else { "Real" };
                problem.script += &format!("(declare-const x{at} {sort})\n");
                problem.require(&format!("(= changed{at} (distinct x{at} {number}))"));
            }
        }
        equations.iter().try_for_each(|it| problem.require_equation(it))?;
        problem.require_same_texts();
        Some(problem)
    }

    fn require_equation(
        &mut self,
        Equation { term, goal, tolerance, .. }: &'a Equation,
    ) -> Option<()> {
        if let Value::Text(goal) = goal {
            return self.require_text(term, goal);
        }
        let (term, goal) = (self.number(term)?, constant(goal)?);
        self.require(&match tolerance {
            Some(tolerance) => {
                let margin = constant(&Value::Float(tolerance / 2.0))?;
                format!("(< (abs (- {term} {goal})) {margin})")
            }
            None => format!("(= {term} {goal})"),
        });
        Some(())
    }

    pub(super) fn position(&self, literal: &Literal) -> Option<usize> {
        self.free.iter().position(|(it, _)| it == literal)
    }

    pub(super) fn can_change(&self, term: &Term) -> bool {
        term.literals().iter().any(|(it, _)| self.position(it).is_some())
    }

    pub(super) fn require(&mut self, condition: &str) {
        self.script += &format!("(assert {condition})\n");
    }

    /// A new variable.
    pub(super) fn declare(&mut self, sort: &str) -> String {
        let name = self.new_name();
        self.script += &format!("(declare-const {name} {sort})\n");
        name
    }

    /// A name for `expression`, so that using it twice does not double the script.
    pub(super) fn define(&mut self, sort: &str, expression: &str) -> String {
        let name = self.new_name();
        self.script += &format!("(define-fun {name} () {sort} {expression})\n");
        name
    }

    fn new_name(&mut self) -> String {
        self.names += 1;
        format!("v{}", self.names)
    }
}
