//! In a check against a tolerance, the value moves and the tolerance never does.
//!
//! ```text
//! assert!((0.911 - f()).abs() < 0.001)    ->  assert!((0.867 - f()).abs() < 0.001)
//! ```

use super::{Proposal, Subject, equality::expected_side};
use crate::{
    claim::Kind,
    demand::{Demand, Equation},
};

pub(super) fn propose(subject: &Subject<'_>) -> Option<Result<Proposal, String>> {
    let demand = demand(subject)?;
    Some(demand.map(|it| Proposal { strategy: "tolerance", demands: vec![it], is_weak: false }))
}

pub(super) fn demand(subject: &Subject<'_>) -> Option<Result<Demand, String>> {
    let (Kind::Near, false) = (&subject.claim.kind, subject.claim.is_negated) else { return None };
    Some(expected_side(subject).and_then(|expected| {
        let numbers = subject.value(1 - expected).zip(subject.value(2).and_then(|it| it.number()));
        let (goal, tolerance) = numbers
            .filter(|(it, _)| it.number().is_some())
            .ok_or("the actual value is not a finite number")?;
        Ok(Demand::Equation(Equation {
            term: subject.terms[expected].clone(),
            goal: goal.clone(),
            tolerance: Some(tolerance),
        }))
    }))
}
