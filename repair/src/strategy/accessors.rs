//! Where the actual value cannot be written, each of its fields is compared through its accessor.
//!
//! ```text
//! assert_eq!(f(), Cart::new())    ->  { let actual = &(f()); assert_eq!(actual.fee(), 5); }
//! ```
//!
//! Every field that `Debug` shows needs an accessor or has to be public, or the assertion would be
//! loosened.

use itertools::Itertools;

use super::{Proposal, Subject, equality::expected_side};
use crate::{
    claim::Kind,
    edit::Edit,
    value::{Shape, Value},
};

pub(super) fn propose(subject: &Subject<'_>) -> Option<Result<Proposal, String>> {
    let (Kind::Equal, false, None) =
        (&subject.claim.kind, subject.claim.is_negated, &subject.claim.condition)
    else {
        return None;
    };
    let actual = 1 - expected_side(subject).ok()?;
    let Value::Group(Shape::Named(name), fields) = subject.value(actual)? else { return None };
    // Sides that print alike differ where no comparison of these fields would look.
    if subject.value(0) == subject.value(1) {
        return None;
    }
    let (whole, context) = (subject.site.whole, subject.context);
    let (_, operand) = subject
        .written(&subject.claim.operands[actual])
        .filter(|_| !context.sources.text(whole).contains('$') && !fields.is_empty())?;

    let comparisons = fields.iter().map(|(field, value)| {
        let (access, ty) = context.types.accessor(name, field)?;
        Some(format!(
            "assert_eq!(actual.{access}, {});",
            context.types.write(value, Some(ty), None, whole.file)?
        ))
    });
    let line_break = context.sources.line_break(whole);
    let lines = [format!("let actual = &({operand});")]
        .into_iter()
        .chain(comparisons.collect::<Option<Vec<_>>>()?);
    let text =
        format!("{{{}{line_break}}}", lines.map(|line| format!("{line_break}    {line}")).join(""));
    Some(Ok(subject.rewriting("accessors", Edit::new(whole, text), false)))
}
