//! Rewrites of a whole program, by a formatter or by a linter's fixes, on the programs of all the
//! other refactorings. `read` is for a tool that changes nothing, and has no programs of its own.
//!
//! ```text
//! if flag { true } else { false }    ->  flag
//! ```

use astgen_core::{BoxGen, Case, Contract, Gen, Promise, Request, Target};

use crate::Entry;

pub(crate) fn entries(programs: &BoxGen<Case>) -> Vec<Entry> {
    let entry = |name: &'static str| {
        let cases = programs.clone().map(move |case| {
            let start = Target::cursor(case.program.root(), 0);
            Case::new(case.program, Request::new(name, start))
        });
        Entry::new(name, Contract::same_behaviour()).of_whole_programs().with_cases(cases)
    };
    let reading = Contract::same_behaviour()
        .promising(Promise::NeverCrashes, "a parser or a compiler only reads its input");
    let read = Entry::new("read", reading).of_whole_programs().of_any_text();
    vec![entry("rewrite"), entry("clippy-fix").with_engines(&["clippy"]), read]
}
