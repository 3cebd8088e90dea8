//! Puts the refactorings that have a file and those that have only a contract into one list.

use std::sync::LazyLock;

use astgen_core::{BoxGen, Case, Contract, Gen, Refactoring, choices, literal};
use astgen_rust::{Source, cursor};
use itertools::Itertools;
use quote::quote;
use syn::parse_quote;

use crate::{
    contract_only,
    entry::Entry,
    quick_fixes,
    refactorings::{ON_ALL_PROGRAMS, STANDALONE},
    sites::Site,
};

/// Every refactoring: first those with tables, then the others.
pub fn catalog() -> Vec<Entry> {
    let (mut entries, others): (Vec<_>, Vec<_>) = STANDALONE
        .iter()
        .map(|entry| entry())
        .partition(|it| it.cases().is_some() && !it.explores());
    let programs = programs_of(&entries);
    entries.extend(ON_ALL_PROGRAMS.iter().map(|entry| entry(programs.clone())));
    entries.extend(quick_fixes::entries());
    entries.extend(others);
    // The first entry of a name stays, so a file takes precedence over the table.
    entries
        .into_iter()
        .chain(contract_only::entries())
        .unique_by(|it| it.name().to_owned())
        .collect()
}

/// The cases of all `entries`, under the dimension `programs-of`.
fn programs_of(entries: &[Entry]) -> BoxGen<Case> {
    let rows = entries.iter().filter_map(|entry| Some((entry.name().to_owned(), entry.cases()?)));
    // The first row has nothing to vary. So the simplest program of each refactoring is one
    // departure from the simplest case, and is tried before any of the more varied ones.
    let empty = literal(()).map(|()| {
        let name = cursor(quote!(main));
        Source::new(parse_quote!(fn #name() {})).case("sweep")
    });
    let rows = [("nothing".to_owned(), empty.boxed())].into_iter().chain(rows);
    choices("programs-of", rows).and_then(Clone::clone).boxed()
}

impl Entry {
    /// A refactoring with no cases, no inverse and no structural expectation.
    ///
    /// In real code it is tried at the sites of the built-in refactoring whose name it starts
    /// with, such as each field for `generate-getter`. If there is none, it is tried everywhere.
    pub fn new(name: &'static str, contract: Contract) -> Self {
        static SITES: LazyLock<Vec<(&str, &[Site])>> =
            LazyLock::new(|| catalog().iter().filter_map(Entry::lent_sites).collect());

        let entry = Entry::bare(name, contract);
        let fitting = SITES.iter().filter(|(prefix, _)| name.starts_with(prefix));
        match fitting.max_by_key(|(prefix, _)| prefix.len()) {
            Some((_, sites)) => entry.with_sites(sites),
            None => entry,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    };

    use astgen_core::Program;

    use super::*;

    /// Counting the tables takes seconds, and each process of astgen makes the catalog.
    #[test]
    fn no_entry_counts_the_programs_of_the_others_before_it_is_used() {
        let is_counted = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_counted);
        let programs = literal(()).and_then(move |()| {
            flag.store(true, Ordering::Relaxed);
            programs_of(&[])
        });
        let programs = programs.boxed();
        for entry in ON_ALL_PROGRAMS.iter().map(|entry| entry(programs.clone())) {
            assert!(!is_counted.load(Ordering::Relaxed), "{}", entry.name());
        }
        programs.count().unwrap();
        assert!(is_counted.load(Ordering::Relaxed));
    }

    #[test]
    fn a_users_entry_gets_the_sites_of_the_closest_name() {
        let text = "fn f<T>(a: T) { while a {} } struct S;";
        let program = Program::new("main.rs", text, "2021");
        let first_site = |name| {
            let sites = Entry::new(name, Contract::same_behaviour()).sites(&program, "main.rs");
            &text[sites[0].target.range.start..][..1]
        };
        assert_eq!(first_site("rename-type"), "S");
        assert_eq!(first_site("rename-type-parameter"), "T");
        assert_eq!(first_site("convert-while-to-recursion"), "w");
        assert_eq!(first_site("unheard-of"), "f");
    }

    #[test]
    fn every_file_is_in_the_catalog_under_its_own_name() {
        let names = catalog().iter().map(|it| it.name().replace('-', "_")).collect_vec();
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/refactorings");
        for file in std::fs::read_dir(folder).unwrap() {
            let path = file.unwrap().path();
            assert!(names.iter().any(|name| path.file_stem().unwrap() == &**name), "{path:?}");
        }
    }
}
