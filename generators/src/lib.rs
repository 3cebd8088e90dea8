//! The catalog: each refactoring with its contract, its inverse, its structural expectation and
//! the whole-program generators that exercise it.

mod assists;
mod encapsulate_field;
mod entry;
mod field_programs;
mod inventory;
mod rename;

use astgen_core::{BoxGen, Program, Refactoring};
use itertools::Itertools;

pub use entry::Entry;

/// Every refactoring: first those with generators, then those known only by their contract.
pub fn catalog() -> Vec<Entry> {
    let entries = [encapsulate_field::entries(), rename::entries(), assists::entries()];
    entries.into_iter().flatten().unique_by(|entry| entry.name().to_owned()).collect()
}

/// Generators of whole programs that ask for no refactoring, with their names.
pub fn programs() -> Vec<(&'static str, BoxGen<Program>)> {
    field_programs::standalone()
}
