//! The order in which an engine gets the programs of a batch.
//!
//! An incremental engine keeps what it knows of a program's names and types for as long as only the
//! bodies of functions change. So programs with the same declarations go one after the other.

use astgen_core::Program;
use itertools::Itertools;

/// The positions of `programs`, in the order in which to send them. Equal programs keep their order.
pub(super) fn alike_together<'p>(programs: impl Iterator<Item = &'p Program>) -> Vec<usize> {
    let programs = programs.collect_vec();
    let root = |at: usize| programs[at].file(programs[at].root()).unwrap_or_default();
    // In most languages, the lines that are not indented are the heads of declarations.
    let heads = |at: usize| root(at).lines().filter(|it| it.starts_with(char::is_alphabetic));
    (0..programs.len()).sorted_by_cached_key(|&at| (heads(at).collect_vec(), root(at))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn programs_that_differ_only_in_a_body_are_neighbours() {
        let program = |body, last| {
            Program::new("main.rs", format!("fn f() {{\n    {body}\n}}\n{last}"), "2021")
        };
        let programs =
            [("1", "struct A;"), ("2", "struct B;"), ("3", "struct A;"), ("1", "struct A;")];
        let programs = programs.map(|(body, last)| program(body, last));
        assert_eq!(alike_together(programs.iter()), [0, 3, 2, 1]);
    }
}
