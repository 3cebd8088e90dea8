//! A small planned refactoring for unit tests. Its cases are only their choices.

use astgen_core::{
    Case, Contract, Gen, Program, Refactoring, Request, SourceFiles, Target, choices,
};

use super::PlannedRefactoring;

pub(crate) const FILES: SourceFiles = SourceFiles::new("text", "main.txt");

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
        files: FILES,
    }
}
