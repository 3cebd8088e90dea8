use crate::{Case, Outcome, Program};

/// A case and what an engine did with it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Trial<'a> {
    /// The case.
    pub case: &'a Case,
    /// What the engine did.
    pub outcome: &'a Outcome,
    /// The name and the outcome of the run's first engine, if this is another.
    pub peer: Option<(&'a str, &'a Outcome)>,
}

impl<'a> Trial<'a> {
    /// Pairs a case with its outcome.
    pub fn new(case: &'a Case, outcome: &'a Outcome, peer: Option<(&'a str, &'a Outcome)>) -> Self {
        Trial { case, outcome, peer }
    }

    /// The refactored program, if the engine went ahead and changed something.
    pub fn after(&self) -> Option<&'a Program> {
        self.outcome.program().filter(|after| **after != self.case.program)
    }
}
