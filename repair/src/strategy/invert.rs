//! Inverts a relation or a boolean. This is weak: it fits any failure, so it tells nothing of why.
//!
//! ```text
//! assert!(a < b)    ->  assert!(a >= b)
//! assert_ne!(a, b)  ->  assert_eq!(a, b)
//! ```

use syn::{BinOp, Expr};

use super::{Proposal, Subject};
use crate::{
    claim::{Kind, bare},
    edit::Edit,
};

pub(super) fn propose(subject: &Subject<'_>) -> Option<Result<Proposal, String>> {
    let claim = subject.claim;
    let edit = match (&claim.kind, &claim.condition) {
        // The opposite of an equality holds of nearly every value.
        (Kind::Equal | Kind::SameItems | Kind::Near | Kind::Matches(_), _) if !claim.is_negated => {
            return None;
        }
        (_, None) => Edit::new(
            subject.site.key,
            subject.context.sources.text(subject.site.key).replace("_ne", "_eq"),
        ),
        (Kind::Order(relation), _) => Edit::new(
            subject.written(relation)?.0,
            match relation {
                BinOp::Lt(_) => ">=",
                BinOp::Le(_) => ">",
                BinOp::Gt(_) => "<=",
                _ => "<",
            },
        ),
        (_, Some(condition)) => {
            let (place, text) = subject.written(condition)?;
            match (bare(condition), text.strip_prefix('!')) {
                (Expr::Binary(it), _) if matches!(it.op, BinOp::Ne(_)) => {
                    Edit::new(subject.written(&it.op)?.0, "==")
                }
                (Expr::Unary(_), Some(plain)) => Edit::new(place, plain),
                (Expr::Binary(_) | Expr::Cast(_), _) => Edit::new(place, format!("!({text})")),
                _ => Edit::new(place, format!("!{text}")),
            }
        }
    };
    Some(Ok(subject.rewriting("invert", edit, true)))
}
