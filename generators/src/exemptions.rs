//! Tests of whether a contract's reason explains a failure, for the reasons that several
//! refactorings give. A test that only one refactoring needs is in that refactoring's file.
//!
//! A reason must explain the failure, and not merely be present in the program. So where it can,
//! each test gives controls: the case with the excuse taken away, whose failure must be gone.

pub(crate) mod branches;
pub(crate) mod deletion;
pub(crate) mod edit;
pub(crate) mod effects;
pub(crate) mod fixes;
pub(crate) mod foreign;
pub(crate) mod inactive_code;
pub(crate) mod locals;
pub(crate) mod moves;
pub(crate) mod no_op;
pub(crate) mod placeholders;
pub(crate) mod printing;
pub(crate) mod rustc_report;
pub(crate) mod signatures;
pub(crate) mod types;
pub(crate) mod values;

use astgen_core::Control;

/// `None` if a reason does not hold, and otherwise the experiments that it has to pass.
pub(crate) type Controls = Option<Vec<Control>>;
