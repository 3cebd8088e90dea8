//! Plain text, as the language of a run. Nothing in it is compiled.

use std::sync::Arc;

use astgen_core::{
    Case, Compiler, Diagnosis, Ending, Execution, Fault, Language, Program, Reduction, Request,
    Run, SourceFiles, Symptom, Target, Toolchain,
};

use super::{
    cuts::Cutter,
    edit::{Edit, stretches},
};

const ROOT: &str = "input.txt";
/// Beside an invalid string, the valid one that it was made from.
pub(super) const VALID: &str = "valid.txt";

/// A case that has a parser read `text`.
pub(super) fn case(task: &str, text: &str) -> Case {
    // A cursor at the end outlasts every cut.
    let request = Request::new(task, Target::cursor(ROOT, text.len()));
    Case::new(Program::new(ROOT, text, ""), request)
}

pub(super) fn text_of(program: &Program) -> &str {
    program.file(program.root()).unwrap_or_default()
}

/// With the grammar, if the run has one.
pub(super) struct Text(pub(super) Option<Arc<Cutter>>);

impl Language for Text {
    fn source_files(&self) -> Option<SourceFiles> {
        Some(SourceFiles::new("text", ROOT).exact())
    }

    fn toolchain(&self) -> Result<Option<Toolchain>, Fault> {
        Ok(Some(Toolchain::new(NoCompiler, "none")))
    }

    fn parses(&self, _: &Program) -> bool {
        true
    }

    fn normalise(&self, program: &Program, _: &Program) -> Option<Vec<String>> {
        Some(vec![text_of(program).to_owned()])
    }

    /// The cuts of its tree. A text that has none loses stretches of characters.
    fn reductions(&self, program: &Program) -> Vec<Reduction> {
        let text = text_of(program);
        let of_tree =
            self.0.as_ref().and_then(|it| Some(it.cuts(&it.syntax.recogniser.parse(text).ok()?)));
        let mut cuts: Vec<_> = match of_tree {
            Some(cuts) => cuts.into_iter().map(|it| it.edits).collect(),
            None => stretches(text).into_iter().map(|it| vec![it]).collect(),
        };
        let growth = |edits: &Vec<Edit>| -> isize {
            edits.iter().map(|it| it.text.len().cast_signed() - it.span.len().cast_signed()).sum()
        };
        cuts.retain(|it| growth(it) < 0);
        cuts.sort_by_key(growth);
        let place = |it: Edit| (Target::new(program.root(), it.span), it.text);
        cuts.into_iter().map(|it| it.into_iter().map(place).collect()).collect()
    }

    fn diagnose(&self, _: &Case, _: Option<&Program>, symptom: &Symptom) -> Diagnosis {
        let mut diagnosis = Diagnosis::default();
        diagnosis.is_told_by_symptom = !matches!(symptom, Symptom::Crash { .. });
        diagnosis
    }
}

struct NoCompiler;

impl Compiler for NoCompiler {
    fn execute(&self, programs: &[&Program]) -> Result<Vec<Execution>, Fault> {
        Ok(vec![Ok(Run::new(String::new(), Ending::Exited(0))); programs.len()])
    }
}
