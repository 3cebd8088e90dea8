use crate::Program;

/// What oracles need to know of the syntax of the programs under test.
pub trait Language: Send + Sync {
    /// Whether every file is well-formed.
    fn parses(&self, program: &Program) -> bool;

    /// The program's tokens, in a form that is the same for programs that differ only in layout,
    /// in redundant brackets, or in names that `original` does not have. `None` if it does not
    /// parse.
    fn normalise(&self, program: &Program, original: &Program) -> Option<Vec<String>>;

    /// Frees what parsing has left behind on this thread. No syntax tree may be alive on it.
    fn release(&self) {}
}
