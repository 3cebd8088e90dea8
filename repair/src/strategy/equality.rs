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
    assertion::PredicateKind,
    term::{Node, Term},
    test_code::last_name,
    value::{Shape, Value},
};

pub(super) fn propose(evaluated: &EvaluatedPredicate<'_>) -> Option<Result<Proposal, String>> {
    if evaluated.predicate.is_negated {
        return None;
    }
    let sides = match evaluated.predicate.kind {
        PredicateKind::Equal | PredicateKind::SameItems => {
            expected_side(evaluated).map(|it| (it, 1 - it))
        }
        PredicateKind::Matches(_) => Ok((1, 0)),
        _ => return None,
    };
    Some(sides.and_then(|(expected, actual)| mend(evaluated, expected, actual)))
}

fn mend(
    evaluated: &EvaluatedPredicate<'_>,
    expected: usize,
    actual: usize,
) -> Result<Proposal, String> {
    let (term, is_pattern) =
        (&evaluated.terms[expected], matches!(evaluated.predicate.kind, PredicateKind::Matches(_)));
    let unseen = || "the actual value does not print, or is too large to record".to_owned();
    let (operand, was) = (evaluated.operand(actual).ok_or_else(unseen)?, evaluated.value(expected));
    let mut wanted = operand.value.clone().ok_or_else(unseen)?;
    // A type may compare equal to a string or a number that its `Debug` text is not.
    if let (Some(was @ (Value::Text(_) | Value::Int(_) | Value::Float(_))), Some(display)) =
        (was, &operand.display)
        && std::mem::discriminant(was) != std::mem::discriminant(&wanted)
    {
        wanted = if let Value::Text(_) = was {
            Value::Text(display.clone())
        } else {
            Value::parse(display)
        };
    }
    if was == Some(&wanted) {
        return Err("the two sides print alike".to_owned());
    }

    let ty = evaluated.operand(expected).and_then(|it| syn::parse_str(&it.type_name).ok());
    let mut mender =
        ValueMender { context: evaluated.context, is_pattern, requirements: Vec::new() };
    mender.mend(term, was, &wanted, ty.as_ref())?;
    let strategy = match term.node() {
        Node::Literal(literal, _) if evaluated.site.whole.holds(literal.place) => "literal",
        Node::Literal(..) => "trace",
        Node::Compound(_) => "object",
        Node::Constructed(..) => "constructor",
        _ => "symbolic",
    };
    let is_error = |shape: &Shape| matches!(shape, Shape::Named(name) if name == "Err");
    let is_new_error = matches!(&wanted, Value::Compound(shape, _) if is_error(shape))
        && !matches!(term.node(), Node::Compound(compound) if is_error(&compound.shape));
    // If the other side is a constant, the constructor may itself be the code under test.
    let may_be_input = matches!(term.node(), Node::Constructed(..))
        && evaluated.predicate.operands.get(actual).is_some_and(is_constant);
    let is_weak = matches!(wanted, Value::Bool(_)) || is_new_error || may_be_input;
    Ok(Proposal { strategy, requirements: mender.requirements, is_weak })
}

fn is_constant(operand: &Expr) -> bool {
    matches!(operand, Expr::Path(it) if last_name(&it.path).starts_with(char::is_uppercase))
}

/// The position of the operand that does not call the code under test.
pub(super) fn expected_side(evaluated: &EvaluatedPredicate<'_>) -> Result<usize, String> {
    let protected = evaluated.context.protected;
    let is_free = |node: &Node| match node {
        Node::Literal(literal, value) => {
            !protected.has(literal.place)
                && (literal.segment.is_none() || *value != Value::Text(String::new()))
        }
        Node::Compound(compound) => compound.place.is_some_and(|it| !protected.has(it)),
        Node::Constructed(_, arguments) => arguments.is_empty(),
        _ => false,
    };
    // An operand with a lower rank is more plainly written out, so more likely the expected one.
    let rank = |term: &Term| match term.node() {
        _ if !term.any(&is_free) => 4,
        _ if term
            .any(&|it| matches!(it, Node::Unknown | Node::Recorded(_) | Node::Closure(..))) =>
        {
            3
        }
        Node::Constructed(name, _) if name != "new" => 2,
        _ => u8::from(term.any(&|it| matches!(it, Node::Constructed(..)))),
    };
    let [left, right] = [0, 1].map(|at| rank(&evaluated.terms[at]));
    match left {
        _ if left != right => Ok(usize::from(right < left)),
        0 => Err("neither side calls the code under test".to_owned()),
        4 if evaluated.terms[..2].iter().any(|it| !it.literals().is_empty()) => {
            Err(super::PROTECTED.to_owned())
        }
        4 => Err("the expected value could not be traced to where it is written".to_owned()),
        _ => Err("both sides call the code under test".to_owned()),
    }
}
