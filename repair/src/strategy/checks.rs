//! Checks of emptiness, of an option, and of a result.
//!
//! ```text
//! assert!(items.is_empty())    ->  assert!(items.len() == 2)
//! assert!(found.is_none())     ->  assert!(found.is_some())
//! ```

use super::{Proposal, Subject};
use crate::{
    claim::Kind,
    edit::Edit,
    value::{Shape, Value},
};

const OPPOSITES: [(&str, &str); 4] =
    [("is_some", "is_none"), ("is_none", "is_some"), ("is_ok", "is_err"), ("is_err", "is_ok")];

pub(super) fn propose(subject: &Subject<'_>) -> Option<Result<Proposal, String>> {
    let Kind::Check(method) = &subject.claim.kind else { return None };
    let (name, _) = subject.written(method)?;
    if let Some((_, opposite)) = OPPOSITES.iter().find(|(it, _)| method == it) {
        let expects_error = (*opposite == "is_err" && !subject.claim.is_negated)
            || (*opposite == "is_ok" && subject.claim.is_negated);
        return Some(Ok(subject.rewriting("check", Edit::new(name, *opposite), expects_error)));
    }
    let (place, condition) = subject.written(subject.claim.condition.as_ref()?)?;
    let text = match (condition.strip_prefix('!'), subject.value(0)) {
        (Some(plain), _) => plain.to_owned(),
        (None, Some(Value::Text(text))) => {
            format!("{}len() == {}", condition.strip_suffix("is_empty()")?, text.len())
        }
        (None, Some(Value::Group(shape, items))) if !matches!(shape, Shape::Named(_)) => {
            format!("{}len() == {}", condition.strip_suffix("is_empty()")?, items.len())
        }
        _ => return None,
    };
    Some(Ok(subject.rewriting("size", Edit::new(place, text), false)))
}
