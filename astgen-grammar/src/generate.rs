//! Builds strings of a grammar's language.

mod by_size;
mod cover;
mod grow;
mod paths;
mod sizes;

use itertools::Itertools;

use crate::{derivation::Derivation, graph::NodeId, recognise::Recogniser};
pub(crate) use by_size::{Listing, Samples};
pub(crate) use cover::cover;
pub use cover::{Coverage, Covering};
pub(crate) use grow::{Plan, grow, grow_valid};
pub(crate) use paths::{MOST_PATHS, Paths};
pub use sizes::Limits;

/// The simplest derivation of `node`. Its tokens touch.
pub(crate) fn simplest(recogniser: &Recogniser, node: NodeId) -> Option<Derivation> {
    grow(recogniser, Plan { route: &[node], ..Plan::default() }, None).map(|it| it.0)
}

/// Texts for all that may stand between tokens, the usual ones first.
pub(crate) fn separators(recogniser: &Recogniser) -> Vec<String> {
    const MOST: usize = 48;
    let graph = &recogniser.graph;
    if !recogniser.defines_gaps() {
        return recogniser.skipped.iter().map(|_| " ".to_owned()).collect();
    }
    let of_rule = |&root: &NodeId| {
        let Some(paths) = Paths::new(graph, root, 1) else { return Vec::new() };
        let spelled = paths.reachable().into_iter().take(MOST).flat_map(|path| {
            let (route, spellings) =
                (paths.route(path), graph[paths.split(path).1].spellings.len());
            (0..spellings as u32).filter_map(move |number| {
                grow(
                    recogniser,
                    Plan { route: &route, variant: Some(number), ..Plan::default() },
                    None,
                )
            })
        });
        spelled.map(|it| it.0.text).collect()
    };
    let by_rule = recogniser.skipped.iter().map(of_rule).collect_vec();
    let in_turns = (0..MOST).flat_map(|turn| by_rule.iter().filter_map(move |it| it.get(turn)));
    let has_line_break = by_rule.iter().flatten().any(|it| it == "\n");
    // A comment that runs to the end of its line would swallow the next token.
    let ended = in_turns.map(|it| match it.trim() {
        comment if !comment.is_empty() && has_line_break => format!("{it}\n"),
        _ => it.clone(),
    });
    ended.unique().sorted_by_key(|it| (it != " ", it != "\n")).take(MOST).collect()
}
