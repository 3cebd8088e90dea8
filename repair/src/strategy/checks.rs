//! Checks of emptiness, of an option, and of a result, where the value itself cannot be asserted.
//!
//! ```text
//! assert!(items.is_empty())    ->  assert!(items.len() == 2)
//! assert!(found.is_none())     ->  assert!(found.is_some())
//! ```

use super::{EvaluatedPredicate, Proposal};
use crate::{
    assertion::{Form, PredicateKind},
    edit::Edit,
    value::{Shape, Value},
};

const OPPOSITES: [(&str, &str); 4] =
    [("is_some", "is_none"), ("is_none", "is_some"), ("is_ok", "is_err"), ("is_err", "is_ok")];

pub(super) fn propose(evaluated: &EvaluatedPredicate<'_>) -> Option<Result<Proposal, String>> {
    let PredicateKind::Check(method) = &evaluated.predicate.kind else { return None };
    let (name, _) =
        evaluated.written(method).filter(|_| evaluated.site.form() != Some(Form::Foreign))?;
    if let Some((_, opposite)) = OPPOSITES.iter().find(|(it, _)| method == it) {
        let is_flip = ["is_ok", "is_err"].contains(opposite);
        return Some(Ok(evaluated.rewriting("check", Edit::new(name, *opposite), is_flip)));
    }
    let (place, condition) = evaluated.written(evaluated.predicate.condition.as_ref()?)?;
    let text = match (condition.strip_prefix('!'), evaluated.value(0)) {
        _ if evaluated.site.form() == Some(Form::Condition) => return None,
        (Some(plain), _) => plain.to_owned(),
        (None, Some(Value::Text(text))) => {
            format!("{}len() == {}", condition.strip_suffix("is_empty()")?, text.len())
        }
        (None, Some(Value::Compound(shape, items))) if !matches!(shape, Shape::Named(_)) => {
            format!("{}len() == {}", condition.strip_suffix("is_empty()")?, items.len())
        }
        _ => return None,
    };
    Some(Ok(evaluated.rewriting("size", Edit::new(place, text), false)))
}
