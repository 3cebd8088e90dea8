//! Cases for a tool that rewrites a whole program, and so needs no target.

use astgen_core::{BoxGen, Case, Gen, Request, Target};

/// Asks for `refactoring` on the program of each of `cases`.
pub(crate) fn as_whole_programs(
    refactoring: &'static str,
    cases: BoxGen<Case>,
) -> impl Gen<Item = Case> {
    cases.map(move |case| {
        let start = Target::cursor(case.program.root(), 0);
        Case::new(case.program, Request::new(refactoring, start))
    })
}
