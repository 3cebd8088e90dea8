use crate::{Program, Target};

/// Stretches of a program that do not overlap, each with the text to put in its place.
pub type Reduction = Vec<(Target, String)>;

/// What oracles need to know of the syntax of the programs under test.
pub trait Language: Send + Sync {
    /// Whether every file is well-formed.
    fn parses(&self, program: &Program) -> bool;

    /// The program's tokens, in a form that is the same for programs that differ only in layout,
    /// in redundant brackets, or in names that `original` does not have. `None` if it does not
    /// parse.
    fn normalise(&self, program: &Program, original: &Program) -> Option<Vec<String>>;

    /// Ways to make `program` smaller, largest first. Not all need keep it valid.
    fn reductions(&self, _program: &Program) -> Vec<Reduction> {
        Vec::new()
    }

    /// Ways to cut a large program down in one go to what `target` needs, boldest first. `clue`
    /// describes the failure, and may name something else that has to stay.
    fn slices(&self, _program: &Program, _target: &Target, _clue: &str) -> Vec<Reduction> {
        Vec::new()
    }

    /// A compact layout of `program`, for when it has been reduced.
    fn layout(&self, _program: &Program) -> Reduction {
        Reduction::new()
    }

    /// Frees what parsing has left behind on this thread. No syntax tree may be alive on it.
    fn release(&self) {}
}
