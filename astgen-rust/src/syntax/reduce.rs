//! Ways to make a program smaller. They are edits of its text, so comments and marks stay put.
//!
//! Not every cut leaves the program valid: the caller builds each result. But a build is slow, so a
//! declaration goes together with its uses, and cuts that cannot work are not proposed.

mod declarations;
mod hoist;
mod last_resorts;
mod lists;
mod modules;
mod outside;
mod parts;
mod substitute;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use astgen_core::{Program, Reduction};
use itertools::Itertools;
use syn::Expr;

pub(super) use modules::in_one_file;
pub(super) use outside::could_reach_outside;
pub(super) use parts::without_labels;
pub(super) use substitute::{expanded_macros, resolved_aliases};

use super::{
    index::IndexedTree,
    tree::{Tree, holds},
};
use crate::Rust;

/// In a program of more tokens, only whole items and statements are cut.
const MOST_TOKENS_FOR_FINE_CUTS: usize = 3_000;

/// The largest come first, and those that seldom work come last.
pub(super) fn reductions(program: &Program) -> Vec<Reduction> {
    let tree = Tree::of(program);
    let index = IndexedTree::of(&tree);
    let mut cuts = declarations::unused(&index);
    cuts.extend(parts::statements(&index));
    if takes_fine_cuts(&tree) {
        let finer = [
            declarations::with_their_uses,
            hoist::cuts,
            lists::cuts,
            modules::cuts,
            parts::cuts,
            substitute::cuts,
        ];
        cuts.extend(finer.iter().flat_map(|it| it(&index)));
    }
    let cuts = cuts.into_iter().map(without_overlaps);
    let cuts = cuts.filter(|it| !it.is_empty() && !may_loop_for_ever(&index, it));
    let cuts = outside::safe(&index, cuts.unique().collect()).into_iter().map(without_overlaps);
    let mut cuts = cuts.sorted_by_cached_key(|it| Reverse(gain(&tree, it))).collect_vec();
    if takes_fine_cuts(&tree) && outside::ways_out(&index).is_empty() {
        let last = last_resorts::cuts(&index);
        cuts.extend(last.into_iter().filter(|it| !may_loop_for_ever(&index, it)));
    }
    cuts
}

/// A crate does not: its tests are run, and any call into a dependency may reach outside.
fn takes_fine_cuts(tree: &Tree<'_>) -> bool {
    let size: usize = tree.tokens.iter().map(|(_, it)| it.len()).sum();
    size <= MOST_TOKENS_FOR_FINE_CUTS && tree.program.root() == Rust::FILES.root
}

/// Whether every sort of cut is tried on the program, so that a failure needs all that is left.
pub(super) fn gets_every_cut(index: &IndexedTree<'_>) -> bool {
    takes_fine_cuts(index.tree) && !could_reach_outside(index)
}

/// Of edits that overlap, keeps the one that starts first, or else the larger.
pub(super) fn without_overlaps(mut cut: Reduction) -> Reduction {
    cut.sort_by_key(|(it, _)| (it.file.clone(), it.range.start, Reverse(it.range.end)));
    cut.dedup_by(|(next, _), (kept, _)| {
        next.file == kept.file && next.range.start < kept.range.end
    });
    cut
}

fn gain(tree: &Tree<'_>, cut: &Reduction) -> isize {
    let size = |text: &str| text.split_whitespace().map(str::len).sum::<usize>().cast_signed();
    cut.iter().map(|(place, text)| size(tree.text(place)) - size(text)).sum()
}

/// Whether `cut` may take the way out of a loop that runs. That would cost a whole time limit.
fn may_loop_for_ever(index: &IndexedTree<'_>, cut: &Reduction) -> bool {
    const STEPS: [&str; 7] = ["break", "return", "?", "+", "-", "next", "pop"];
    let tree = index.tree;
    let endangers = |place, text: &str| {
        let is_step = tree.tokens_in(place).iter().any(|it| STEPS.contains(&it.text.as_str()));
        tree.around(place).any(|node| match node.expression() {
            _ if node.place.range.start == place.range.start => false,
            Some(Expr::While(it)) if holds(&node.place_of(&it.cond), place) => text != "false",
            Some(Expr::While(_) | Expr::Loop(_)) => is_step,
            _ => false,
        })
    };
    index.runs_code() && cut.iter().any(|(place, text)| endangers(place, text))
}
