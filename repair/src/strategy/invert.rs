//! Inverts a relation or a boolean. This is weak: it fits any failure, so it tells nothing of why.
//!
//! ```text
//! assert!(a < b)    ->  assert!(a >= b)
//! assert_ne!(a, b)  ->  assert_eq!(a, b)
//! ```

use syn::{BinOp, Expr};

use super::{EvaluatedPredicate, Proposal};
use crate::{
    assertion::{PredicateKind, bare},
    edit::Edit,
};

pub(super) fn propose(evaluated: &EvaluatedPredicate<'_>) -> Option<Result<Proposal, String>> {
    let predicate = evaluated.predicate;
    let edit = match (&predicate.kind, &predicate.condition) {
        // The opposite of an equality holds of nearly every value.
        (
            PredicateKind::Equal
            | PredicateKind::SameItems
            | PredicateKind::Near
            | PredicateKind::Matches(_),
            _,
        ) if !predicate.is_negated => {
            return None;
        }
        (_, None) => Edit::new(
            evaluated.site.key,
            evaluated.context.sources.text(evaluated.site.key).replace("_ne", "_eq"),
        ),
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
                (Expr::Unary(_), Some(plain)) => Edit::new(place, plain),
                (Expr::Binary(_) | Expr::Cast(_), _) => Edit::new(place, format!("!({text})")),
                _ => Edit::new(place, format!("!{text}")),
            }
        }
    };
    Some(Ok(evaluated.rewriting("invert", edit, true)))
}
