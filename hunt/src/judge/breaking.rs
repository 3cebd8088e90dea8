//! Puts the fault that a case asks for into its program.

use astgen_core::{Case, Expectation};

use crate::{error::catch_bug, registry::Registry};

/// `case` as an engine gets it. `None` if it asks for a fault that the code at its target cannot have.
pub(crate) fn broken(case: &Case, registry: &Registry) -> Option<Case> {
    let mut broken = case.clone();
    let Some(fault) = broken.request.break_with.take() else { return Some(broken) };
    let make = || Ok(registry.language().broken(&case.program, &case.request.target, &fault));
    (broken.program, broken.request.target) = catch_bug(make).ok()??;
    if registry.refactoring(&case.request.refactoring).is_ok_and(|it| it.undoes_its_fault()) {
        broken.expectation = Expectation::Build(format!("its only fault is `{fault}`"));
    }
    Some(broken)
}
