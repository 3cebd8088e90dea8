//! The catalog: each refactoring with its contract, its inverse, its structural expectation and
//! the whole-program generators that exercise it. One file holds a refactoring or a close family.

mod accessors;
mod assignments;
mod conditionals;
mod destructure;
mod encapsulate_field;
mod extract;
mod hoist;
mod imports;
mod inline;
mod loops;
mod matches;
mod operators;
mod records;
mod rename;
mod rewrite;
mod signature;
mod sweep;
mod traits;

// What the entries are made with.
mod assists;
mod change;
mod entry;
mod exemptions;
mod field_programs;
mod inventory;
mod nodes;
mod sites;
mod staging;
mod way_back;

use astgen_core::{BoxGen, Program, Refactoring};
use itertools::Itertools;

pub use entry::Entry;

const FAMILIES: &[fn() -> Vec<Entry>] = &[
    encapsulate_field::entries,
    rename::entries,
    extract::entries,
    inline::entries,
    traits::entries,
    signature::entries,
    hoist::entries,
    records::entries,
    destructure::entries,
    accessors::entries,
    matches::entries,
    conditionals::entries,
    assignments::entries,
    loops::entries,
    operators::entries,
    imports::entries,
];

/// Every refactoring: first those with generators, then those known only by their contract.
pub fn catalog() -> Vec<Entry> {
    let mut entries = FAMILIES.iter().flat_map(|family| family()).collect_vec();
    let programs = sweep::programs_of(&entries);
    entries.push(sweep::entry(programs.clone()));
    entries.extend(rewrite::entries(&programs));
    entries
        .into_iter()
        .chain(assists::entries())
        .unique_by(|entry| entry.name().to_owned())
        .collect()
}

/// Generators of whole programs that ask for no refactoring, with their names.
pub fn programs() -> Vec<(&'static str, BoxGen<Program>)> {
    field_programs::standalone()
}
