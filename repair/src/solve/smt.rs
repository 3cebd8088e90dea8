//! Equations over several literals, for Z3. Of the solutions that change the fewest, it takes the
//! nearest to the old values, so that the answer does not depend on which one Z3 finds first.

mod arithmetic;
mod problem;
mod text;
mod z3;

use std::{collections::HashMap, time::Instant};

use itertools::Itertools;

use super::{Solver, Unsolved};
use crate::{
    requirement::Equation,
    term::{Assignment, Literal},
    value::Value,
};
use problem::Problem;

const MAX_CHANGED_LITERALS: usize = 6;
/// Changing a literal costs this, and changing the text of a format string one more.
const COST: usize = 2;
/// A float that has a choice gets the fewest decimals that will do, up to this many.
const MAX_DECIMALS: u32 = 12;

pub(super) fn solve(
    equations: &[&Equation],
    free: &[(Literal, Value)],
    solver: Solver<'_>,
) -> Result<Assignment, Unsolved> {
    let has_sort = |it: &Value| matches!(it, Value::Int(_) | Value::Float(_) | Value::Text(_));
    let free = free.iter().filter(|(_, value)| has_sort(value)).cloned().collect_vec();
    let problem = Problem::new(equations, &free).ok_or(Unsolved::Impossible)?;
    let costs = free.iter().enumerate().map(|(at, (literal, _))| {
        format!("(ite changed{at} {} 0)", COST + usize::from(literal.segment.is_some()))
    });
    let cost = format!("(+ 0 {})", costs.format(" "));

    let deadline = Instant::now() + solver.time;
    let mut search = SolverSearch { problem, solver, deadline, model: HashMap::new() };
    for budget in COST..=(COST + 1) * free.len().min(MAX_CHANGED_LITERALS) {
        if search.try_require(&format!("(<= {cost} {budget})"))? {
            // If Z3 gives up now, the solution at hand is still one.
            let _ = search.choose_nearest();
            return search.assignment().ok_or(Unsolved::Impossible);
        }
    }
    Err(Unsolved::Impossible)
}

struct SolverSearch<'a> {
    problem: Problem<'a>,
    solver: Solver<'a>,
    deadline: Instant,
    /// The last solution found: what Z3 printed for each variable.
    model: HashMap<String, String>,
}

impl SolverSearch<'_> {
    /// Narrows the solutions down to one: it keeps the earliest literals that it can, and then moves
    /// each of the others as little as it can.
    fn choose_nearest(&mut self) -> Result<(), Unsolved> {
        let same =
            self.model.iter().sorted().map(|(name, it)| format!("(= {name} {it})")).join(" ");
        if self.find(&format!("(not (and {same}))"), "0")?.is_none() {
            return Ok(());
        }
        let free = self.problem.free;
        (0..free.len()).try_for_each(|at| self.minimise(&format!("(ite changed{at} 1 0)")))?;
        for (at, (_, old)) in free.iter().enumerate() {
            match old {
                _ if self.model[&format!("changed{at}")] == "false" => {}
                Value::Int(old) => self.minimise(&distance(&format!("x{at}"), *old))?,
                Value::Float(old) => self.round(&format!("x{at}"), *old)?,
                Value::Text(old) if let Some([start, end]) = self.first_cuts(at) => {
                    self.minimise(&distance(&format!("(- {end} {start})"), old.len() as i128))?;
                }
                _ => {}
            }
        }
        self.problem.cuts.clone().iter().try_for_each(|cut| self.minimise(cut))
    }

    fn round(&mut self, variable: &str, old: f64) -> Result<(), Unsolved> {
        for scale in (0..=MAX_DECIMALS).map(|it| 10u64.pow(it)) {
            let units = self.problem.declare("Int");
            if self.try_require(&format!("(= (to_real {units}) (* {scale}.0 {variable}))"))? {
                return self.minimise(&distance(&units, (old * scale as f64).round() as i128));
            }
        }
        Ok(())
    }

    /// Keeps the solutions in which `measure`, an integer that is never negative, is least.
    fn minimise(&mut self, measure: &str) -> Result<(), Unsolved> {
        let mut best = self.find("true", measure)?.ok_or(Unsolved::GaveUp)?;
        // Most often the present solution already has the minimum. If not, the minimum is usually
        // near zero.
        let (mut floor, mut bound) = (0, best - 1);
        while floor < best {
            match self.find(&format!("(<= {measure} {bound})"), measure)? {
                Some(better) => best = better.min(bound),
                None => floor = bound + 1,
            }
            bound = floor + floor.min((best - floor) / 2);
        }
        self.problem.require(&format!("(= {measure} {best})"));
        Ok(())
    }

    /// Keeps the solutions that meet `condition`, if there are any.
    fn try_require(&mut self, condition: &str) -> Result<bool, Unsolved> {
        let is_possible = self.find(condition, "0")?.is_some();
        if is_possible {
            self.problem.require(condition);
        }
        Ok(is_possible)
    }

    /// Moves to a solution that meets `condition`, if there is one, and gives the integer `measure`
    /// in it.
    fn find(&mut self, condition: &str, measure: &str) -> Result<Option<i128>, Unsolved> {
        let Problem { free, script, cuts, .. } = &self.problem;
        let literals = free.iter().enumerate().flat_map(|(at, (_, old))| {
            old.number().map(|_| format!("x{at}")).into_iter().chain([format!("changed{at}")])
        });
        let asked = literals.chain(cuts.iter().cloned()).chain([measure.to_owned()]).collect_vec();
        let script = format!("{script}(assert {condition})\n");
        let Some(mut values) = z3::model(self.solver, &script, &asked, self.deadline)? else {
            return Ok(None);
        };
        let measure = values.pop().and_then(|it| z3::integer(&it)).ok_or(Unsolved::GaveUp)?;
        self.model = asked.into_iter().zip(values).collect();
        Ok(Some(measure))
    }

    fn first_cuts(&self, literal: usize) -> Option<[String; 2]> {
        Some(self.problem.occurrences.iter().find(|it| it.literal == literal)?.cuts.clone())
    }

    fn assignment(&self) -> Option<Assignment> {
        let changed = self.problem.free.iter().enumerate();
        let changed = changed.filter(|(at, _)| self.model[&format!("changed{at}")] == "true");
        let values = changed.map(|(at, (literal, old))| {
            let new = match old {
                Value::Int(_) => Value::Int(z3::integer(&self.model[&format!("x{at}")])?),
                Value::Float(_) => Value::Float(z3::real(&self.model[&format!("x{at}")])?),
                _ => {
                    let place = self.problem.occurrences.iter().find(|it| it.literal == at)?;
                    let [start, end] = place.cuts.each_ref().map(|it| self.model[it].parse().ok());
                    Value::Text(place.goal.get(start?..end?)?.to_owned())
                }
            };
            Some((*literal, new))
        });
        values.collect()
    }
}

/// How far the integer `number` is from `old`, counted so that no two are equally far.
fn distance(number: &str, old: i128) -> String {
    let old = arithmetic::integer(old);
    format!("(ite (>= {number} {old}) (* 2 (- {number} {old})) (+ 1 (* 2 (- {old} {number}))))")
}
