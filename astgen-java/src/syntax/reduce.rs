//! Ways to make a program smaller. Each try costs a request and two builds, so a cut that plainly
//! cannot compile is not proposed.
//!
//! Some cuts only make a program plainer, as from `x++` to `x += 1`. They bring the failures of one
//! cause to one reproducer.

mod declarations;
mod expressions;
mod inlining;
mod signatures;
mod statements;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use astgen_core::{Program, Reduction};
use itertools::Itertools;

use super::{edit::outermost, tree::Tree};

/// Largest first. Not all keep the program valid.
pub(crate) fn reductions(program: &Program) -> Vec<Reduction> {
    let Some(tree) = Tree::of(program) else { return Vec::new() };
    let comments = tree.comments().iter().map(|(place, _)| (place.clone(), " ".to_owned()));
    let mut cuts = vec![comments.clone().collect()];
    cuts.extend(comments.map(|it| vec![it]));
    cuts.extend(declarations::of_program(&tree));
    cuts.extend(signatures::of_program(&tree));
    for node in tree.nodes() {
        cuts.extend(declarations::cuts(node));
        cuts.extend(signatures::cuts(node));
        cuts.extend(statements::cuts(node));
        cuts.extend(expressions::cuts(node));
        cuts.extend(inlining::cuts(node));
    }
    let cuts = cuts.into_iter().filter(|it| !it.is_empty()).map(outermost).unique();
    cuts.sorted_by_cached_key(|it| Reverse(saving(program, it))).collect()
}

/// How many visible characters fewer the program has after `cut`.
fn saving(program: &Program, cut: &Reduction) -> isize {
    let size = |text: &str| text.chars().filter(|it| !it.is_whitespace()).count().cast_signed();
    let savings = cut.iter().map(|(place, new)| {
        let old = program.file(&place.file).and_then(|it| it.get(place.range.clone()));
        size(old.unwrap_or_default()) - size(new)
    });
    savings.sum()
}
