//! What an oracle saw, as data. Contracts decide by this, and never by a failure's words.

use crate::{CompileError, Ending};

/// What an oracle saw.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symptom {
    /// Nothing that the verdict does not say.
    #[default]
    Other,
    /// The engine panicked or died.
    #[non_exhaustive]
    Crash {
        /// The file and line of the panic in the engine's source, if it said.
        frame: Option<String>,
    },
    /// The compiler rejected the result.
    Rejection(CompileError),
    /// The result does something else than the input.
    Difference(Difference),
}

impl Symptom {
    /// A crash at `frame`.
    pub fn crash(frame: Option<String>) -> Symptom {
        Symptom::Crash { frame }
    }
}

/// The first thing that a result does otherwise than its input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The test that shows it, or `None` for the program itself.
    pub test: Option<String>,
    /// What differs.
    pub kind: DifferenceKind,
}

/// What differs between two runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DifferenceKind {
    /// The result no longer has the test.
    TestGone,
    /// They end differently.
    Ending {
        /// How the input ends.
        before: Ending,
        /// How the result ends.
        after: Ending,
    },
    /// They end alike and print differently.
    Output {
        /// The first line that differs, counted from 1.
        line: usize,
        /// How the whole outputs compare.
        change: OutputChange,
    },
}

/// How a result's output compares with the input's, line by line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OutputChange {
    /// It has more lines.
    More,
    /// It has fewer lines.
    Fewer,
    /// It has the same lines in another order.
    Reordered,
    /// It has as many lines, and other ones.
    OtherValues,
}

impl Difference {
    /// A difference in `test`, or else in the program itself.
    pub fn new(test: Option<String>, kind: DifferenceKind) -> Self {
        Difference { test, kind }
    }

    /// Whether a test that passed now fails.
    pub fn is_failing_test(&self) -> bool {
        self.test.is_some()
            && matches!(
                self.kind,
                DifferenceKind::Ending { before: Ending::Exited(0), after: Ending::Exited(1..) }
            )
    }

    /// Whether the same lines are printed in another order.
    pub fn is_reordering(&self) -> bool {
        matches!(self.kind, DifferenceKind::Output { change: OutputChange::Reordered, .. })
    }
}
