//! Whatever the engine offers, at every position of the other refactorings' programs. Each offer is
//! judged under its own contract.
//!
//! ```text
//! if a { f() } else { g() }    ->  if !a { g() } else { f() }, and every other offer
//! ```

use astgen_core::{BoxGen, Case, Contract, Gen, Promise, Request};

use crate::{entry::Entry, sites};

const NAME: &str = "sweep";

pub(super) fn entry(programs: BoxGen<Case>) -> Entry {
    let contract = Contract::same_behaviour()
        .promising(Promise::NeverCrashes, "it only lists, and each offer has its own contract");
    Entry::bare(NAME, contract)
        .with_cases(
            programs.map(|case| Case::new(case.program, Request::new(NAME, case.request.target))),
        )
        .sweeping(sites::everywhere_in)
}
