use std::fmt;

use crate::{
    BoxGen, Case, CompileError, Compiler, Diagnosis, Fault, Program, Reduction, SourceFiles,
    Symptom, Target,
};

/// All that astgen needs to know of the language of the programs under test: its syntax, its
/// compiler, and how its files are named.
pub trait Language: Send + Sync {
    /// How its files are named. Without this, the command line names them as Rust's.
    fn source_files(&self) -> Option<SourceFiles> {
        None
    }

    /// Finds its compiler. Without this, the command line builds the programs with rustc.
    fn toolchain(&self) -> Result<Option<Toolchain>, Fault> {
        Ok(None)
    }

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

    /// The next step that turns a project into a program of one file, which builds without it.
    /// `None` if no step is left.
    fn merge_files(&self, _program: &Program) -> Option<Reduction> {
        None
    }

    /// Ways to give what `program` declares a plain name, for when it has been reduced. Any of them
    /// can be made together.
    fn renamings(&self, _program: &Program) -> Vec<Reduction> {
        Vec::new()
    }

    /// What the texts of a reduced `case` and of its result say about the failure.
    fn diagnose(&self, _case: &Case, _after: Option<&Program>, _symptom: &Symptom) -> Diagnosis {
        Diagnosis::default()
    }

    /// A compact layout of `program`, for when it has been reduced.
    fn layout(&self, _program: &Program) -> Reduction {
        Reduction::new()
    }

    /// A number for each of `targets` that is the same, in any program, where the syntax around it is
    /// alike. A sweep spends most of its time on the rare ones.
    fn contexts(&self, _program: &Program, _targets: &[Target]) -> Option<Vec<u64>> {
        None
    }

    /// Cases that differ from `case` in one way each, near its target and near what an engine changed
    /// to get `after`. Not all need be valid.
    ///
    /// The dimension `variation` names each as `kind/form`, and failures of one kind are grouped
    /// together. Among the cases of one name, the most promising come first.
    fn variations(&self, _case: &Case, _after: Option<&Program>) -> Option<BoxGen<Case>> {
        None
    }

    /// The few [`variations`](Language::variations) that this very edit calls for, such as an effect
    /// in an expression that it copied. A run tries these on every case that it varies.
    fn directed_variations(&self, _case: &Case, _after: &Program) -> Option<BoxGen<Case>> {
        None
    }

    /// A comment of `before` that `after` lacks although the code around it is still there, and the
    /// kind of syntax in which it stood.
    fn lost_comment(&self, _before: &Program, _after: &Program) -> Option<(String, String)> {
        None
    }

    /// Both programs under each other setting of the conditional compilation that they mention, with
    /// the setting in words.
    fn other_settings(&self, _before: &Program, _after: &Program) -> Vec<(String, [Program; 2])> {
        Vec::new()
    }

    /// `program` with the named `fault` in the code at `target`, and where to ask for a fix. `None` if
    /// that code cannot have it.
    fn broken(
        &self,
        _program: &Program,
        _target: &Target,
        _fault: &str,
    ) -> Option<(Program, Target)> {
        None
    }

    /// Where neither a case's program nor the result of its fix builds, the error of the result that
    /// the fix is to blame for. `errors` has those of both, and `mended` the
    /// [codes that it is a fix for](crate::Refactoring::mended_errors).
    fn error_of_fix(
        &self,
        _case: &Case,
        _after: &Program,
        _errors: [&CompileError; 2],
        _mended: &[&str],
    ) -> Option<CompileError> {
        None
    }

    /// The name that `target` is on, without any escape that the language allows.
    fn name_at<'p>(&self, program: &'p Program, target: &Target) -> Option<&'p str> {
        let is_word = |c: char| c == '_' || c.is_alphanumeric();
        let text = program.file(&target.file)?;
        let start = text.get(..target.range.start)?.trim_end_matches(is_word).len();
        text[start..].split(|c| !is_word(c)).next().filter(|name| !name.is_empty())
    }

    /// `name` without any escape that the language allows.
    fn unescape<'n>(&self, name: &'n str) -> &'n str {
        name
    }

    /// Frees what parsing has left behind on this thread. No syntax tree may be alive on it.
    fn release(&self) {}
}

/// What builds and runs a language's programs.
#[non_exhaustive]
pub struct Toolchain {
    /// The compiler or interpreter.
    pub compiler: Box<dyn Compiler>,
    /// For reports. A run is not resumed or merged under another version.
    pub version: String,
    /// A quicker way to the same results, for the search. `compiler` then confirms the findings.
    pub batched: Option<Box<dyn Compiler>>,
}

impl Toolchain {
    /// `compiler` in this `version`.
    pub fn new(compiler: impl Compiler + 'static, version: impl Into<String>) -> Self {
        Toolchain { compiler: Box::new(compiler), version: version.into(), batched: None }
    }

    /// Sets the compiler for the search.
    pub fn with_batched(self, batched: impl Compiler + 'static) -> Self {
        Toolchain { batched: Some(Box::new(batched)), ..self }
    }
}

impl fmt::Debug for Toolchain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Toolchain").field("version", &self.version).finish_non_exhaustive()
    }
}
