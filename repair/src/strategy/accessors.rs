//! Where the actual value cannot be written, each of its fields is compared through its accessor.
//!
//! ```text
//! assert_eq!(f(), Cart::new())    ->  { let actual = &(f()); assert_eq!(actual.fee(), 5); }
//! ```
//!
//! Every field that `Debug` shows needs an accessor or has to be public, or the assertion would be
//! loosened.

use itertools::Itertools;

use super::{EvaluatedPredicate, Proposal};
use crate::{
    assertion::{Form, PredicateKind},
    edit::Edit,
    value::{Shape, Value},
};

pub(super) fn propose(evaluated: &EvaluatedPredicate<'_>) -> Option<Result<Proposal, String>> {
    let (PredicateKind::Equal, false, None) =
        (&evaluated.predicate.kind, evaluated.predicate.is_negated, &evaluated.predicate.condition)
    else {
        return None;
    };
    let Some(Form::Standard(_)) = evaluated.site.form() else { return None };
    let actual = 1 - evaluated.expected_side().ok()?;
    let Value::Compound(Shape::Named(name), fields) = evaluated.value(actual)? else { return None };
    // If both sides print alike, they differ in something that `Debug` hides, and comparing the
    // printed fields would miss that.
    if evaluated.value(0) == evaluated.value(1) {
        return None;
    }
    let (whole, context) = (evaluated.site.whole, evaluated.context);
    let (_, operand) = evaluated
        .written(&evaluated.predicate.operands[actual])
        .filter(|_| !context.sources.text(whole).contains('$') && !fields.is_empty())?;

    let comparisons = fields.iter().map(|(field, value)| {
        let (access, ty) = context.types.accessor(&name, field)?;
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
    Some(Ok(evaluated.rewriting("accessors", Edit::new(whole, text), false)))
}
