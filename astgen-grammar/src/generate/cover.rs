//! A few strings that cover a grammar. Each is built around one path that is still missing, and picks
//! up others on its way.

use itertools::Itertools;

use super::{
    grow::{Plan, grow_valid},
    paths::{Goals, Path, Paths},
};
use crate::{
    graph::{Graph, Kind},
    recognise::Recogniser,
};

/// A string goes after other goals until it has this many parts, which is about a screen of text.
const ROOM: usize = 2000;

/// What a set of strings is to cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coverage {
    /// Each quoted string and each character class.
    Terminal,
    /// Each alternative, and each `?` and `*` both taken and left out.
    Production,
    /// Each chain of this many symbols, in which each stands in the rule of the one before it.
    Paths(usize),
}

impl Coverage {
    /// The k of the paths that its goals are.
    pub(crate) fn length(self) -> usize {
        if let Coverage::Paths(k) = self { k } else { 1 }
    }

    pub(crate) fn goals(self, paths: &Paths<'_>, graph: &Graph) -> Vec<Path> {
        let is_goal = |path: &Path| {
            let (context, node) = paths.split(*path);
            let (kind, parent) = (&graph[node].kind, graph[node].parent.map(|it| &graph[it].kind));
            match self {
                Coverage::Terminal => kind.is_terminal(),
                Coverage::Production if parent.is_none() => {
                    context > 0 && !matches!(kind, Kind::Choice { .. })
                }
                Coverage::Production => matches!(parent, Some(Kind::Choice { .. })),
                // A shorter path that cannot go on is within no longer one, so it counts too.
                Coverage::Paths(k) => {
                    kind.is_terminal() || kind.is_symbol() && paths.uses(context).len() + 1 == k
                }
            }
        };
        paths.reachable().into_iter().filter(is_goal).collect()
    }
}

/// Made by [`Syntax::cover`](crate::Syntax::cover).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Covering {
    /// The strings.
    pub strings: Vec<String>,
    /// How many terminals, productions or paths they cover.
    pub covered: usize,
    /// The others, for which no string of the language was found.
    pub unreached: Vec<String>,
}

pub(crate) fn cover(recogniser: &Recogniser, paths: &Paths<'_>, coverage: Coverage) -> Covering {
    let all = coverage.goals(paths, &recogniser.graph);
    let (mut goals, mut strings, mut unreached) = (Goals::new(paths, &all), Vec::new(), Vec::new());
    // The longest routes first, since they pass the most on their way.
    for &path in all.iter().rev() {
        if !goals.wants(path) {
            continue;
        }
        let route = paths.route(path);
        let plan = Plan { route: &route, room: ROOM, seed: path as u64, ..Plan::default() };
        match grow_valid(recogniser, plan, None, Some(&mut goals)) {
            Some((derivation, _)) => strings.push(derivation),
            None => {
                goals.meet(paths.split(path).0, path);
                unreached.push(path);
            }
        }
    }
    // A path that fails on its own route may have come about on another.
    unreached.sort_unstable();
    let used = strings.iter().flat_map(|it| paths.used_by(it));
    let met_anyway = used.filter(|it| unreached.binary_search(it).is_ok()).sorted().collect_vec();
    unreached.retain(|it| met_anyway.binary_search(it).is_err());
    Covering {
        strings: strings.into_iter().map(|it| it.text).unique().collect(),
        covered: all.len() - unreached.len(),
        unreached: unreached.iter().map(|&it| describe(it, paths, &recogniser.graph)).collect(),
    }
}

fn describe(path: Path, paths: &Paths<'_>, graph: &Graph) -> String {
    let (context, node) = paths.split(path);
    let (uses, rule) = (paths.uses(context), graph.rule_of(node));
    let chain = uses.iter().chain([&node]).map(|&it| graph.notation(it)).join(" > ");
    format!("{chain} in {} (line {})", rule.name, rule.place.line)
}
