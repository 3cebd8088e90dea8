//! The calls and loops through which an assertion was reached. Each is a way to pass it a value.

use crate::source::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Frame {
    pub(crate) kind: FrameKind,
    /// Where the parameters are in scope.
    pub(crate) body: Place,
    /// With their brackets. For a loop, its pattern.
    pub(crate) parameters: Place,
    /// With their brackets. For a loop, the list of its rows.
    pub(crate) arguments: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FrameKind {
    Function,
    Macro,
    Row {
        position: usize,
        /// Whether the pattern binds references to the row's values.
        is_borrowed: bool,
    },
}
