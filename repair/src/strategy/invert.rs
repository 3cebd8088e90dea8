//! Inverts a relation or a boolean. This is weak: it fits any failure, so it tells nothing of why.
//!
//! ```text
//! assert!(a < b)    ->  assert!(a >= b)
//! assert_ne!(a, b)  ->  assert_eq!(a, b)
//! ```

use syn::{BinOp, Expr};

use super::{EvaluatedPredicate, Proposal};
use crate::{
    assertion::{Form, PredicateKind, bare},
    edit::Edit,
    term::{Node, Role, Term},
};

pub(super) fn propose(evaluated: &EvaluatedPredicate<'_>) -> Option<Result<Proposal, String>> {
    let predicate = evaluated.predicate;
    let edit = match (&predicate.kind, &predicate.condition) {
        // The opposite of an equality holds of nearly every value.
        (PredicateKind::SameItems | PredicateKind::Near | PredicateKind::Matches(_), _)
            if !predicate.is_negated =>
        {
            return None;
        }
        (PredicateKind::Equal, _) if !predicate.is_negated && !is_about_equality(evaluated) => {
            return None;
        }
        (_, None) if !matches!(evaluated.site.form(), Some(Form::Standard(_))) => return None,
        (_, None) => {
            let (old, new) = if predicate.is_negated { ("_ne", "_eq") } else { ("_eq", "_ne") };
            Edit::new(
                evaluated.site.key,
                evaluated.context.sources.text(evaluated.site.key).replace(old, new),
            )
        }
        // A distance that is no longer small says nothing.
        (PredicateKind::Order(_), _) if evaluated.terms.iter().any(is_distance) => return None,
        (PredicateKind::Order(relation), _) => Edit::new(
            evaluated.written(relation)?.0,
            match relation {
                BinOp::Lt(_) => ">=",
                BinOp::Le(_) => ">",
                BinOp::Gt(_) => "<=",
                _ => "<",
            },
        ),
        (_, Some(condition)) => {
            let (place, text) = evaluated.written(condition)?;
            match (bare(condition), text.strip_prefix('!')) {
                (Expr::Binary(it), _) if matches!(it.op, BinOp::Ne(_)) => {
                    Edit::new(evaluated.written(&it.op)?.0, "==")
                }
                (Expr::Binary(it), _) if matches!(it.op, BinOp::Eq(_)) => {
                    Edit::new(evaluated.written(&it.op)?.0, "!=")
                }
                (Expr::Unary(_), Some(plain)) => Edit::new(place, plain),
                (Expr::Binary(_) | Expr::Cast(_), _) => Edit::new(place, format!("!({text})")),
                _ => Edit::new(place, format!("!{text}")),
            }
        }
    };
    Some(Ok(evaluated.rewriting("invert", edit, true)))
}

/// Whether the test asks if two values are equal, and not what one of them is. Then neither is the
/// expected one, or they differ only in an address.
fn is_about_equality(evaluated: &EvaluatedPredicate<'_>) -> bool {
    let [left, right] = [0, 1].map(|at| evaluated.value(at));
    let are_own = evaluated.terms.iter().all(|it| it.role() > Role::Data);
    let is_traced = |term: &Term| !term.sources().is_empty() || term.place().is_some();
    let has_no_expected_side =
        evaluated.expected_side().is_err() && evaluated.terms.iter().all(is_traced);
    left == right && left.is_some_and(|it| it.has_address()) || are_own && has_no_expected_side
}

fn is_distance(term: &Term) -> bool {
    matches!(term.node(), Node::Absolute(_)) || term.origin().is_some_and(|it| it.name == "abs")
}
