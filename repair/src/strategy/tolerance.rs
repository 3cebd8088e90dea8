//! In a check against a tolerance, the value moves and the tolerance never does.
//!
//! ```text
//! assert!((0.911 - f()).abs() < 0.001)    ->  assert!((0.867 - f()).abs() < 0.001)
//! ```

use super::{EvaluatedPredicate, Proposal};
use crate::{
    assertion::PredicateKind,
    requirement::{Equation, Requirement},
};

pub(super) fn propose(evaluated: &EvaluatedPredicate<'_>) -> Option<Result<Proposal, String>> {
    let requirement = requirement(evaluated)?;
    Some(requirement.map(|it| Proposal::new("tolerance", vec![it], false)))
}

pub(super) fn requirement(
    evaluated: &EvaluatedPredicate<'_>,
) -> Option<Result<Requirement, String>> {
    let (PredicateKind::Near, false) = (&evaluated.predicate.kind, evaluated.predicate.is_negated)
    else {
        return None;
    };
    Some(evaluated.expected_side().and_then(|expected| {
        let numbers =
            evaluated.value(1 - expected).zip(evaluated.value(2).and_then(|it| it.number()));
        let (goal, tolerance) = numbers
            .filter(|(it, _)| it.number().is_some())
            .ok_or("the actual value is not a finite number")?;
        let equation = Equation::new(&evaluated.terms[expected], goal);
        Ok(Requirement::Equation(Equation { tolerance: Some(tolerance), ..equation }))
    }))
}
