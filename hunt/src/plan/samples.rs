//! A small planned refactoring for unit tests. Its cases are only their choices.

use astgen_core::{
    Case, Contract, Gen, Language, Program, Refactoring, Request, SourceFiles, Target, choices,
};

use super::{CaseKind, PlannedRefactoring};

pub(crate) const FILES: SourceFiles = SourceFiles::new("text", "main.txt");

/// A language with no syntax.
pub(crate) struct Lines;

impl Language for Lines {
    fn parses(&self, _: &Program) -> bool {
        true
    }

    fn normalise(&self, _: &Program, _: &Program) -> Option<Vec<String>> {
        None
    }
}

struct Sample;

impl Refactoring for Sample {
    fn name(&self) -> &str {
        "sample"
    }

    fn contract(&self) -> Contract {
        Contract::same_behaviour()
    }
}

/// It has the dimensions `a`, `b` and `c`, with the choices `a0` to `a5` and so on: 216 cases.
pub(crate) fn planned(position: usize) -> PlannedRefactoring<'static> {
    let dimension =
        |name: &'static str| choices(name, (0..6).map(|it| (format!("{name}{it}"), ())));
    let case = |_| {
        let request = Request::new("sample", Target::cursor(FILES.root, 0));
        Case::new(Program::new(FILES.root, "text\n", ""), request)
    };
    PlannedRefactoring {
        position,
        refactoring: &Sample,
        cases: (dimension("a"), dimension("b"), dimension("c")).map(case).boxed(),
        engines: vec!["engine"],
        compare: false,
        has_opaque_choices: false,
        is_seeded: false,
        kind: CaseKind::Plain,
        files: FILES,
    }
}
