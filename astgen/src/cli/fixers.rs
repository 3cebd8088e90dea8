//! What `astgen run` adds to a plan for the toolchain's fixers: clippy and rustfmt.

use std::time::Duration;

use astgen_core::Project;
use astgen_engines::{Clippy, Invocation};
use astgen_hunt::{CaseOrigin, Error, Plan, Registry};

use crate::lints::{self, Lints};

/// Adds the one `lint` that the user named, and the inputs that are made for the tool under test. A run
/// that goes on from an `earlier` one keeps that one's inputs.
pub(super) fn extend_plan(
    plan: &mut Plan,
    lint: Option<&str>,
    budget: Option<Duration>,
    earlier: Option<&Plan>,
    registry: &Registry,
) -> Result<(), Error> {
    if let Some(spelt) = lint {
        if plan.refactorings.is_empty() {
            plan.refactorings.push("clippy-fix".to_owned());
        }
        for name in &plan.refactorings {
            if !registry.refactoring(name)?.has_rules() {
                return Err(Error::Usage(format!("--lint goes with clippy-fix, not with {name}")));
            }
        }
        plan.rule = Some(Lints::find()?.resolve(spelt)?);
    }
    // A user who picks cases by their choices means those of the table.
    let is_open =
        plan.origin.is_none() && plan.selection.pins.is_empty() && plan.selection.case.is_none();
    if is_open && tests_clippy(plan, registry) {
        plan.example_rounds =
            earlier.map_or(Some(lints::rounds_within(budget)), |it| it.example_rounds);
    }
    if is_open && plan.refactorings == ["rewrite"] && plan.engines == ["rustfmt"] {
        plan.refactorings.push("format".to_owned());
    }
    Ok(())
}

/// Whether `plan` tests a linter's fixes in an engine that is clippy, and not some command.
pub(super) fn tests_clippy(plan: &Plan, registry: &Registry) -> bool {
    let is_linter = |name: &String| registry.refactoring(name).is_ok_and(|it| it.has_rules());
    let is_around = matches!(plan.origin, Some(CaseOrigin::Around(_)));
    plan.refactorings.iter().any(is_linter)
        && !is_around
        && plan.engines.iter().all(|it| !it.contains(':'))
}

/// The lints to fix in a user's crate, one after another.
pub(super) fn lints_to_try(
    plan: &Plan,
    project: &Project,
    registry: &Registry,
) -> Result<Vec<String>, Error> {
    Ok(match &plan.rule {
        Some(lint) => vec![lint.clone()],
        None if tests_clippy(plan, registry) => {
            Clippy::fixable_in(Invocation::new(["cargo"]), project)?
        }
        None => Vec::new(),
    })
}
