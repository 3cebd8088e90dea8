//! Sweep: whatever the engine offers, at every position of the other refactorings' programs. Each
//! offer is judged under its own contract.

use astgen_core::{
    BoxGen, Case, Contract, Gen, Program, Promise, Refactoring, Request, Target, choices, literal,
};
use astgen_rust::{Source, cursor};
use quote::quote;
use syn::parse_quote;

use crate::{Entry, sites};

const NAME: &str = "sweep";

/// The cases of all `others`, under the dimension `programs-of`.
pub(crate) fn programs_of(others: &[Entry]) -> BoxGen<Case> {
    let families =
        others.iter().filter_map(|entry| Some((entry.name().to_owned(), entry.cases()?)));
    // With nothing to vary in the first row, each family's simplest program comes before any other.
    let empty = literal(()).map(|()| {
        let name = cursor(quote!(main));
        Source::new(parse_quote!(fn #name() {})).case(NAME)
    });
    let rows = [("nothing".to_owned(), empty.boxed())].into_iter().chain(families);
    choices("programs-of", rows).and_then(Clone::clone).boxed()
}

pub(crate) fn entry(programs: BoxGen<Case>) -> Entry {
    let contract = Contract::same_behaviour()
        .promising(Promise::NeverCrashes, "it only lists, and each offer has its own contract");
    Entry::new(NAME, contract)
        .with_cases(
            programs.map(|case| Case::new(case.program, Request::new(NAME, case.request.target))),
        )
        .sweeping(targets)
}

fn targets(program: &Program) -> Vec<Target> {
    program.files().flat_map(|(path, _)| sites::everywhere(program, path)).collect()
}
