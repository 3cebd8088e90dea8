//! The expected side of an equality gets the actual value, wherever that side is written.
//!
//! ```text
//! let total = 2 * 250 + 499; assert_eq!(cart.total(), total)    ->  let total = 2 * 250 + 599;
//! ```
//!
//! A computed value becomes an equation over its literals, which is symbolic repair.

use syn::Expr;

use super::{EvaluatedPredicate, Proposal, object::ValueMender};
use crate::{
    assertion::{Form, PredicateKind},
    requirement::Requirement,
    term::{Node, Term},
    test_code::last_name,
    value::{Shape, Value},
};

pub(super) const ALIKE: &str = "the two sides print alike";

pub(super) fn propose(evaluated: &EvaluatedPredicate<'_>) -> Vec<Result<Proposal, String>> {
    let expected = match evaluated.predicate.kind {
        _ if evaluated.predicate.is_negated => return Vec::new(),
        PredicateKind::Equal | PredicateKind::SameItems => evaluated.expected_side(),
        PredicateKind::Matches(_) => Ok(1),
        _ => return Vec::new(),
    };
    let exact = expected.and_then(|it| mend(evaluated, it));
    let rounded = exact
        .as_ref()
        .ok()
        .filter(|_| evaluated.site.form() == Some(Form::Foreign))
        .and_then(rounded);
    rounded.map(Ok).into_iter().chain([exact]).collect()
}

/// The actual value, as the `expected` side would have to be.
pub(super) fn wanted(evaluated: &EvaluatedPredicate<'_>, expected: usize) -> Option<Value> {
    let (wanted, was) = (evaluated.value(1 - expected)?, evaluated.value(expected));
    let display = evaluated.operand(1 - expected).and_then(|it| it.display.as_ref());
    Some(match (&was, wanted.outcome(), display) {
        // As in `assert_ok_eq!(a, 1)`.
        (Some(was), Some((_, Some(inner))), _)
            if was.outcome().is_none() && evaluated.site.form() == Some(Form::Foreign) =>
        {
            inner.clone()
        }
        (Some(was), ..) if std::mem::discriminant(was) == std::mem::discriminant(&wanted) => wanted,
        // A type may compare equal to a string or a number that its `Debug` text is not.
        (Some(Value::Text(_)), _, Some(display)) => Value::Text(display.clone()),
        (Some(Value::Int(_) | Value::Float(_)), _, Some(display)) => Value::parse(display),
        _ => wanted,
    })
}

fn mend(evaluated: &EvaluatedPredicate<'_>, expected: usize) -> Result<Proposal, String> {
    let (term, actual) = (&evaluated.terms[expected], 1 - expected);
    let wanted = wanted(evaluated, expected)
        .ok_or("the actual value does not print, or is too large to record")?;
    let mut mender = ValueMender::new(evaluated, actual);
    let was = evaluated.value(expected).filter(|_| !mender.is_pattern);
    if was.as_ref() == Some(&wanted) {
        return Err(ALIKE.to_owned());
    }
    let ty = evaluated.ty(if mender.is_pattern { actual } else { expected });
    mender.mend(term, was.as_ref(), &wanted, ty.as_ref())?;
    if mender.is_pattern && !mender.requirements.iter().any(Requirement::is_unmet) {
        return Err("the pattern fits, or cannot be told apart from the value".to_owned());
    }
    let strategy = match term.node() {
        _ if mender.is_guess => "by-value",
        Node::Literal(literal, _) if evaluated.site.whole.holds(literal.place) => "literal",
        Node::Literal(..) => "trace",
        Node::Compound(_) => "object",
        Node::Constructed(..) => "constructor",
        _ => "symbolic",
    };
    // If the other side is a constant, the constructor may itself be the code under test.
    let may_be_input = matches!(term.node(), Node::Constructed(..))
        && evaluated.predicate.operands.get(actual).is_some_and(is_constant);
    let is_flip = is_flip(term, was.as_ref(), &wanted);
    // The arm that was meant for the old outcome would be wrong for the new one.
    if is_flip
        && evaluated.site.form() == Some(Form::Destructuring)
        && (evaluated.written(&evaluated.predicate.operands[0]).is_some()
            || binds(&evaluated.predicate.kind))
    {
        return Err("the outcome is now the opposite".to_owned());
    }
    Ok(mender.proposal(strategy, is_flip || may_be_input))
}

/// Whether the outcome is the opposite of the expected one: a boolean, or a failure for a success.
pub(super) fn is_flip(term: &Term, was: Option<&Value>, wanted: &Value) -> bool {
    let is_error =
        |shape: &Shape| matches!(shape, Shape::Named(name) if name == "Err" || name == "Error");
    fn has(value: &Value, holds: &impl Fn(&Shape) -> bool) -> bool {
        matches!(value, Value::Compound(shape, parts) if holds(shape) || parts.iter().any(|(_, it)| has(it, holds)))
    }
    let had_error = match was {
        Some(was) => has(was, &is_error),
        None => term.any(&|it| matches!(it, Node::Compound(it) if is_error(&it.shape))),
    };
    matches!(wanted, Value::Bool(_)) || had_error != has(wanted, &is_error)
}

/// Another crate may compare numbers within a tolerance, so the old number of digits may do.
fn rounded(exact: &Proposal) -> Option<Proposal> {
    let (mut rounded, mut has_any) = (Proposal { is_guess: true, ..exact.clone() }, false);
    for requirement in &mut rounded.requirements {
        if let Requirement::Equation(equation) = requirement
            && let (Some(Value::Float(old)), Value::Float(new)) =
                (equation.term.value(), &equation.goal)
        {
            let digits = old.to_string().split_once('.').map_or(1, |(_, it)| it.len());
            let short = format!("{new:.digits$}").parse().ok().filter(|it| *it != old)?;
            has_any |= short != *new;
            equation.goal = Value::Float(short);
        }
    }
    has_any.then_some(rounded)
}

fn is_constant(operand: &Expr) -> bool {
    matches!(operand, Expr::Path(it) if last_name(&it.path).starts_with(char::is_uppercase))
}

fn binds(kind: &PredicateKind) -> bool {
    let PredicateKind::Matches(pattern) = kind else { return false };
    let names = crate::tokens::identifiers(quote::ToTokens::to_token_stream(pattern));
    names.iter().any(|it| it.starts_with(char::is_lowercase))
}
