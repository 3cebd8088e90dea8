//! Cases that differ from a given one in one way, near what an engine changed in it.
//!
//! ```text
//! match $0next() { .. }    ->  match trace("effect", $0next()) { .. }      variation=effect/call
//! ```
//!
//! They are edits of the text, so that a seed's layout and comments stay. Types are not known
//! here, so some do not compile, and a run discards those.

mod change;
mod expressions;
mod faults;
mod focus;
mod generics;
mod input;
mod items;
mod layout;
mod linted;
mod modules;
mod names;
mod patterns;
mod statements;
#[cfg(test)]
mod tests;
mod types;

use std::collections::BTreeMap;

use astgen_core::{BoxGen, Case, Gen, Program, alternatives, choices};
use itertools::Itertools;

use super::tree::Node;
use change::Change;
pub use faults::{Broken, faults};
use focus::Focus;
use input::{Input, Variations};
pub use layout::of_layout;
pub use linted::of_linted;

/// How many places each variation is offered at.
const MOST_PLACES: usize = 5;

const NEAR_THE_EDIT: [fn(&Input<'_>, &Node) -> Variations; 8] = [
    expressions::vary,
    statements::vary,
    patterns::vary,
    types::vary,
    generics::vary,
    names::vary,
    items::vary,
    modules::vary,
];

pub(super) fn near(case: &Case, after: Option<&Program>) -> BoxGen<Case> {
    let input = Input::of(case);
    let focus = Focus::of(&input, after);
    let near = focus.nodes.iter().cartesian_product(NEAR_THE_EDIT);
    by_name(case, near.flat_map(|(node, vary)| vary(&input, node)).chain(items::of_program(&input)))
}

pub(super) fn directed(case: &Case, after: &Program) -> BoxGen<Case> {
    let input = Input::of(case);
    let focus = Focus::of(&input, Some(after));
    let directed = [expressions::with_effects, generics::in_moved_types, names::clashes];
    by_name(case, directed.iter().flat_map(|vary| vary(&input, &focus)))
}

fn by_name(
    case: &Case,
    variations: impl IntoIterator<Item = (&'static str, Change)>,
) -> BoxGen<Case> {
    let mut places = BTreeMap::<_, Vec<_>>::new();
    for (name, change) in variations {
        let known = places.entry(name).or_default();
        if known.len() < MOST_PLACES && !known.contains(&change) {
            known.push(change);
        }
    }
    let numbered = |changes: Vec<_>| choices("place", (1..).map(|it| format!("{it}")).zip(changes));
    let changes =
        alternatives("variation", places.into_iter().map(|(name, it)| (name, numbered(it))));
    let case = case.clone();
    changes.map(move |change| change.apply(&case)).boxed()
}
