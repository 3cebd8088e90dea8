//! The catalog: each refactoring with its contract, its inverse, its structural expectation and
//! the whole-program generators that exercise it.
//!
//! A refactoring has one file in `refactorings/`, with all that is particular to it. An assist of
//! which only the contract is known is a name in `contract_only.rs`, and a quick fix is a row in
//! `quick_fixes.rs`.

pub mod seeds;

// The catalog itself.
mod catalog;
mod contract_only;
mod quick_fixes;
mod refactorings;

// What several refactorings share.
mod assist;
mod entry;
mod exemptions;
mod expected_edit;
mod inverses;
mod programs;
mod renames;
mod sites;

// Views of a program's syntax, for the modules above.
mod declarations;
mod syntax_index;

use astgen_core::{BoxGen, Program};

pub use catalog::catalog;
pub use entry::Entry;

/// Generators of whole programs that ask for no refactoring, with their names.
pub fn programs() -> Vec<(&'static str, BoxGen<Program>)> {
    programs::fields::standalone()
}
