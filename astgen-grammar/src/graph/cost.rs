//! How simple the simplest derivation of each node is.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{Graph, Kind};

/// Orders derivations by the length of their text, and then by their nodes.
pub(crate) type Cost = u64;

/// Of a node that has no derivation.
pub(crate) const NEVER: Cost = Cost::MAX;
pub(super) const CHARACTER: Cost = 1024;
/// In `(newline | EOF)` the end fits only in one place, so anything short comes first.
const END: Cost = 3 * CHARACTER;

/// Of texts that are equally long, letters are plainer than digits, and those than signs.
fn cost_of_text(text: &str) -> Cost {
    let oddness = |c| match c {
        'a'..='z' => 0,
        'A'..='Z' => 16,
        '1'..='9' => 32,
        _ => 48,
    };
    text.chars().map(|c| CHARACTER + oddness(c)).sum()
}

/// Knuth's extension of Dijkstra's search to grammars.
pub(super) fn least_costs(graph: &Graph) -> Vec<Cost> {
    let mut users = vec![Vec::new(); graph.rules.len()];
    let mut pending = BinaryHeap::new();
    for (id, node) in graph.nodes.iter().enumerate() {
        match &node.kind {
            Kind::Rule(rule) => users[*rule].push(id),
            Kind::End => pending.push(Reverse((END, id))),
            kind if kind.is_empty() => pending.push(Reverse((0, id))),
            _ => pending.extend(node.spellings.first().map(|it| Reverse((cost_of_text(it), id)))),
        }
    }
    let mut costs = vec![NEVER; graph.nodes.len()];
    let mut unsettled: Vec<_> = graph.nodes.iter().map(|it| it.kind.children().len()).collect();
    while let Some(Reverse((cost, id))) = pending.pop() {
        if costs[id] != NEVER {
            continue;
        }
        // Far below `NEVER`, so that adding costs keeps them apart from it.
        costs[id] = cost.min(1 << 40);
        let Some(parent) = graph[id].parent else {
            let users = users[graph[id].rule].iter();
            pending.extend(users.map(|&user| Reverse((costs[id] + 1, user))));
            continue;
        };
        let cost = match &graph[parent].kind {
            Kind::Sequence(items) => {
                unsettled[parent] -= 1;
                (unsettled[parent] == 0).then(|| items.iter().map(|&it| costs[it]).sum())
            }
            Kind::Repeat(repeat) => Some((costs[id] + 1).saturating_mul(repeat.min.into())),
            Kind::Except([item, _]) if *item != id => None,
            _ => Some(costs[id]),
        };
        pending.extend(cost.map(|it| Reverse((it, parent))));
    }
    costs
}
