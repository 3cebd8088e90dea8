use crate::{BoxGen, Case, Contract, Program, Request, Target};

/// Cases that were made from another, each with what made it, as `kind/form`.
#[doc(hidden)]
pub type NamedCases = Vec<(String, Case)>;

/// Finds the faults that a valid program, or one file of it, can have. Gives each fault's name with a case
/// that asks for that fault and its fix.
#[doc(hidden)]
pub type FaultFinder = fn(&Program, Option<&str>) -> NamedCases;

/// An entry of the catalog: what a refactoring promises, and the cases that put it to the test.
///
/// The inverse and the structure depend on the programs and the request alone, never on a case's
/// choices, so that they also hold for programs that were not generated.
pub trait Refactoring: Send + Sync {
    /// The name on the command line, with `-` between words.
    fn name(&self) -> &str;

    /// A name shared by the refactorings that one piece of an engine carries out. Their failures
    /// can belong to one finding.
    fn family(&self) -> &str {
        self.name()
    }

    /// What counts as a defect.
    fn contract(&self) -> Contract;

    /// Every case, or `None` if the refactoring is only known from fixtures.
    fn cases(&self) -> Option<BoxGen<Case>> {
        None
    }

    /// What to ask for in the file `path` of a program that was not generated.
    fn sites(&self, _program: &Program, _path: &str) -> Vec<Request> {
        Vec::new()
    }

    /// Whether it rewrites a whole program, as a formatter or a linter's fixes do. The target then
    /// means nothing, failures are grouped by their request's rule, and `--all` leaves it out.
    fn is_whole_program(&self) -> bool {
        false
    }

    /// Whether its inputs are programs, which have to build. If not, they are any text.
    fn takes_programs(&self) -> bool {
        true
    }

    /// Whether it is meant for code that does not build, as one that adds a missing import is. Such an
    /// input then only has to parse. Without [`mended_errors`](Refactoring::mended_errors), all that
    /// is promised for it is a usable edit.
    fn mends(&self) -> bool {
        false
    }

    /// The codes of the compiler's errors that it is a fix for. The empty code stands for an error
    /// that has none. If it is the only one, an input need not parse.
    fn mended_errors(&self) -> &[&str] {
        &[]
    }

    /// Whether its result has to build, where the input has only the fault that it is a fix for.
    #[doc(hidden)]
    fn undoes_its_fault(&self) -> bool {
        false
    }

    /// Whether it has to leave its own results as they are, in any engine.
    fn is_idempotent(&self) -> bool {
        false
    }

    /// Whether it stands for the fixes of a linter, one of which a request's rule can name.
    #[doc(hidden)]
    fn has_rules(&self) -> bool {
        false
    }

    /// Whether its engine is a parser, which only accepts or rejects a text. A refusal is then an answer
    /// like any other, and a failure's symptom says all that is known of its cause.
    #[doc(hidden)]
    fn judges_parser(&self) -> bool {
        false
    }

    /// The refactorings that a run of this one tests too.
    #[doc(hidden)]
    fn members(&self) -> Vec<&str> {
        Vec::new()
    }

    /// Present if its cases are valid programs, which are yet to get their faults.
    #[doc(hidden)]
    fn faults(&self) -> Option<FaultFinder> {
        None
    }

    /// The function that varies a case, given the engine's result, in place of the language's own.
    /// The most promising variations come first.
    #[doc(hidden)]
    fn variations(&self) -> Option<fn(&Case, Option<&Program>) -> NamedCases> {
        None
    }

    /// The engines that a run uses when it is given none. Empty for the registry's default.
    fn default_engines(&self) -> &[&str] {
        &[]
    }

    /// How to get from `after` back to the case's program, where there is a way.
    fn inverse(&self, _case: &Case, _after: &Program) -> Option<Inverse> {
        None
    }

    /// Whether `after` has the promised change and no other.
    fn structure(&self, _case: &Case, _after: &Program) -> Structure {
        Structure::Holds
    }

    /// For a sweep, the function that lists a program's targets. A case then stands for its
    /// program alone, and whatever the engine offers at each target is tried.
    fn sweep(&self) -> Option<fn(&Program) -> Vec<Target>> {
        None
    }

    /// Whether it is a sweep of more programs than the tables have. A run of the tables alone leaves it
    /// out, and any run of it passes over most targets that look like earlier ones.
    fn explores(&self) -> bool {
        false
    }
}

/// How to undo a refactoring.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Inverse {
    /// Ask the same engine for this.
    Ask(Request),
    /// The refactoring was undone without an engine, and this came out.
    Undone(Program),
}

/// What a structural expectation makes of a result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Structure {
    /// Nothing is amiss.
    Holds,
    /// This is amiss. Failures are grouped by the text, less what stands in backticks.
    Wrong(String),
    /// Only name resolution can tell, so the compiler is asked.
    Probe {
        /// A program that the compiler rejects if `complaint` is true.
        program: Program,
        /// What is amiss if the compiler's error contains these same words.
        complaint: String,
        /// What holds otherwise.
        otherwise: Box<Structure>,
    },
}
