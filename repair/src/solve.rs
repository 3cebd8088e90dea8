//! Finds new values for as few literals as possible, so that all equations hold. One literal is
//! solved for directly. More take Z3.

mod smt;
#[cfg(test)]
mod tests;

use std::{
    path::Path,
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use itertools::Itertools;

use crate::{
    Options, number,
    requirement::Equation,
    term::{Assignment, Literal, Node, Term},
    value::Value,
};

/// If Z3 has not answered in this time, it seldom answers at all.
const MAX_SOLVER_TIME: Duration = Duration::from_secs(20);

#[derive(Clone, Copy)]
pub(crate) struct Solver<'a> {
    z3: &'a Path,
    /// For all the questions about one system of equations.
    pub(crate) time: Duration,
    stop: &'a Arc<AtomicBool>,
}

impl Solver<'_> {
    pub(crate) fn of(options: &Options) -> Option<Solver<'_>> {
        let (z3, time) = (options.solver.as_deref()?, options.timeout.min(MAX_SOLVER_TIME));
        Some(Solver { z3, time, stop: &options.stop })
    }
}

pub(crate) enum Unsolved {
    Impossible,
    /// More than one literal would have to change, and Z3 could not be run.
    NoSolver,
    /// Z3 ran out of time, or gave no answer.
    GaveUp,
}

/// `free` are the literals that may change, with their values.
pub(crate) fn solve(
    equations: &[&Equation],
    free: &[(Literal, Value)],
    solver: Option<Solver<'_>>,
) -> Result<Assignment, Unsolved> {
    let holds = |new: &Assignment| equations.iter().all(|it| it.holds_with(new));
    let Some(broken) = equations.iter().find(|it| !it.holds_with(&Assignment::new())) else {
        return Ok(Assignment::new());
    };
    let single = free.iter().filter_map(|(literal, old)| {
        let inverted = invert(&broken.term, *literal, broken.goal.clone())
            .into_iter()
            .flat_map(|it| roundings(old, it));
        // A shift or a mask cannot be undone, but its operand is usually small.
        let small = (0..=u8::MAX)
            .filter(|_| matches!(old, Value::Int(_)) && !broken.term.parts().is_empty())
            .map(|it| Value::Int(it.into()));
        let new =
            inverted.chain(small).find(|it| holds(&Assignment::from([(*literal, it.clone())])))?;
        Some((*literal, old, new))
    });
    // Prefer an argument of `format!` to the text of the format string, then the fewest changed
    // characters, then the smallest relative change of a number.
    let cost = |(literal, old, new): &(Literal, &Value, Value)| {
        let change = old
            .number()
            .zip(new.number())
            .map_or(0.0, |(old, new)| (new - old).abs() / old.abs().max(1.0));
        (
            literal.segment.is_some(),
            strsim::levenshtein(&old.to_string(), &new.to_string()),
            change.to_bits(),
        )
    };
    if let Some((literal, _, new)) = single.min_by_key(cost) {
        return Ok(Assignment::from([(literal, new)]));
    }
    let is_plain = |it: &&Equation| matches!(it.term.node(), Node::Literal(..));
    // A plain equation leaves its literal one value, and that has been tried.
    if equations.iter().all(is_plain) || free.len() == 1 && equations.iter().any(is_plain) {
        return Err(Unsolved::Impossible);
    }
    smt::solve(equations, free, solver.ok_or(Unsolved::NoSolver)?)
        .and_then(|it| Some(it).filter(holds).ok_or(Unsolved::Impossible))
}

/// For a float, first the precision that `old` has, and then ever more.
fn roundings(old: &Value, exact: Value) -> impl Iterator<Item = Value> {
    let (first, number) = match (old, &exact) {
        (Value::Float(old), Value::Float(new)) => {
            (old.to_string().split_once('.').map_or(0, |(_, it)| it.len()), Some(*new))
        }
        _ => (0, None),
    };
    (first..=17)
        .filter_map(move |digits| format!("{:.digits$}", number?).parse().ok().map(Value::Float))
        .chain([exact])
}

/// The value of `literal` for which `term` is `goal`, by undoing each operation. It is only a
/// candidate: a division rounds.
fn invert(term: &Term, literal: Literal, goal: Value) -> Option<Value> {
    let has = |term: &Term| term.literals().iter().any(|(it, _)| *it == literal);
    let arithmetic = |operator, a: &Value, b: &Value| number::arithmetic(operator, a, b, None);
    let like = |term: &Term, goal: Value| match (term.value()?, goal) {
        (Value::Float(_), Value::Int(goal)) => Some(Value::Float(goal as f64)),
        (Value::Int(_), Value::Float(goal)) => Some(Value::Int(goal.round() as i128)),
        (Value::Char(_), Value::Text(goal)) => goal.parse().ok().map(Value::Char),
        (now, goal) => {
            (std::mem::discriminant(&now) == std::mem::discriminant(&goal)).then_some(goal)
        }
    };
    match (term.node(), &goal) {
        (Node::Literal(it, _), _) if *it == literal => like(term, goal),
        (Node::Arithmetic(operator, left, right), _) => match (has(left), operator) {
            (true, '%' | '&' | '|') => invert(left, literal, goal),
            (true, _) => {
                invert(left, literal, arithmetic(opposite(*operator)?, &goal, &right.value()?)?)
            }
            (false, '+' | '*' | '^') => {
                invert(right, literal, arithmetic(opposite(*operator)?, &goal, &left.value()?)?)
            }
            (false, _) => invert(right, literal, arithmetic(*operator, &left.value()?, &goal)?),
        },
        // A cast that changes the sign is undone by another.
        (Node::Cast(inner, false), _) if inner.integer_type().is_some() => {
            invert(inner, literal, number::to_integer(&goal, inner.integer_type())?)
        }
        (Node::Cast(inner, _), _) => invert(inner, literal, like(inner, goal)?),
        (Node::Absolute(inner), _) if inner.value()?.number()? < 0.0 => {
            invert(inner, literal, arithmetic('-', &Value::Int(0), &goal)?)
        }
        (Node::Absolute(inner), _) => invert(inner, literal, goal),
        (Node::Formatted(inner, format), Value::Text(text)) => {
            let is_plain =
                !format.is_debug && matches!(inner.value()?, Value::Text(_) | Value::Char(_));
            invert(
                inner,
                literal,
                like(inner, if is_plain { goal.clone() } else { Value::parse(text) })?,
            )
        }
        (Node::Concatenation(parts), Value::Text(text)) => {
            // Where it occurs more than once, as a separator does, each takes an equal share.
            let (first, holder) = parts.iter().find_position(|it| has(it))?;
            let length = |parts: &[Term]| {
                parts
                    .iter()
                    .filter(|it| !has(it))
                    .map(|it| Some(it.text_with(&Assignment::new())?.len()))
                    .sum::<Option<usize>>()
            };
            let (start, share) = (
                length(&parts[..first])?,
                text.len().checked_sub(length(parts)?)? / parts.iter().filter(|it| has(it)).count(),
            );
            let own = text.get(start..start + share)?;
            invert(
                holder,
                literal,
                if holder.value()?.number().is_some() {
                    Value::parse(own)
                } else {
                    Value::Text(own.to_owned())
                },
            )
        }
        _ => None,
    }
}

fn opposite(operator: char) -> Option<char> {
    "-+/*^><".chars().nth("+-*/^<>".find(operator)?)
}
