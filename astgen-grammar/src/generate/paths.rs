//! The k-paths of a grammar (Havrikov and Zeller, 2019): each node, with the k - 1 uses of rules that
//! a derivation passed last on its way there.

use std::{cmp::Reverse, collections::BinaryHeap, ops::Range};

use rustc_hash::FxHashMap;

use crate::{
    derivation::Derivation,
    graph::{Cost, Graph, Kind, NEVER, NodeId, RuleId},
};

/// Their number grows exponentially with k.
pub(crate) const MOST_PATHS: usize = 4_000_000;

/// A rule, as it is reached by k - 1 uses of rules.
pub(crate) type Context = usize;
/// A node in a context.
pub(crate) type Path = usize;

pub(crate) struct Paths<'g> {
    graph: &'g Graph,
    /// The root's comes first, and then the nearest.
    contexts: Vec<ContextFacts>,
    /// For each path that ends in the use of a rule, the context that this leads to.
    next: FxHashMap<Path, Context>,
    /// For each node, the cost of what has to stand around it within its rule.
    surroundings: Vec<Cost>,
}

struct ContextFacts {
    rule: RuleId,
    /// The outermost comes first. Near the root there are fewer than k - 1.
    uses: Vec<NodeId>,
    first_path: Path,
    /// The cheapest way here, and the cost of all that stands around it then.
    way: Option<Path>,
    cost: Cost,
}

impl<'g> Paths<'g> {
    /// `None` if there are too many.
    pub(crate) fn new(graph: &'g Graph, root: NodeId, k: usize) -> Option<Paths<'g>> {
        let (contexts, next) = Default::default();
        let mut paths = Paths { graph, contexts, next, surroundings: surroundings(graph) };
        let mut ids = FxHashMap::default();
        let mut pending = BinaryHeap::from([Reverse((0, None, graph[root].rule, Vec::new()))]);
        while let Some(Reverse((cost, way, rule, uses))) = pending.pop() {
            let context = *ids.entry((rule, uses.clone())).or_insert(paths.contexts.len());
            paths.next.extend(way.map(|it| (it, context)));
            if context < paths.contexts.len() {
                continue;
            }
            let first_path = Some(paths.count()).filter(|it| it + pending.len() < MOST_PATHS)?;
            paths.contexts.push(ContextFacts { rule, uses: uses.clone(), first_path, way, cost });
            for node in graph.rules[rule].nodes.clone() {
                let around = paths.surroundings[node];
                if let Kind::Rule(used) = graph[node].kind
                    && around != NEVER
                {
                    let all = uses.iter().copied().chain([node]);
                    let last = all.skip((uses.len() + 2).saturating_sub(k)).collect();
                    let way = Some(paths.of(context, node));
                    pending.push(Reverse((cost.saturating_add(around + 1), way, used, last)));
                }
            }
        }
        Some(paths)
    }

    pub(crate) fn count(&self) -> usize {
        self.contexts.len().checked_sub(1).map_or(0, |last| self.within(last).end)
    }

    pub(crate) fn contexts(&self) -> usize {
        self.contexts.len()
    }

    fn within(&self, context: Context) -> Range<Path> {
        let ContextFacts { rule, first_path, .. } = self.contexts[context];
        first_path..first_path + self.graph.rules[rule].nodes.len()
    }

    pub(crate) fn of(&self, context: Context, node: NodeId) -> Path {
        let ContextFacts { rule, first_path, .. } = self.contexts[context];
        first_path + node - self.graph.rules[rule].nodes.start
    }

    pub(crate) fn split(&self, path: Path) -> (Context, NodeId) {
        let context = self.contexts.partition_point(|it| it.first_path <= path) - 1;
        let ContextFacts { rule, first_path, .. } = self.contexts[context];
        (context, self.graph.rules[rule].nodes.start + path - first_path)
    }

    /// The context that the use of a rule at `path` leads to.
    pub(crate) fn after(&self, path: Path) -> Option<Context> {
        self.next.get(&path).copied()
    }

    /// The uses of rules before the end of a path in `context`.
    pub(crate) fn uses(&self, context: Context) -> &[NodeId] {
        &self.contexts[context].uses
    }

    /// Those that some derivation has, in the order of their shortest texts.
    pub(crate) fn reachable(&self) -> Vec<Path> {
        let cost = |path| {
            let (context, node) = self.split(path);
            let around = Some(self.surroundings[node]).filter(|&it| it != NEVER)?;
            Some((
                self.contexts[context].cost.saturating_add(around + self.graph.costs[node]),
                path,
            ))
        };
        let mut paths: Vec<_> = (0..self.count()).filter_map(cost).collect();
        paths.sort_unstable();
        paths.into_iter().map(|(_, path)| path).collect()
    }

    /// The nodes from the root down to the end of `path`, by the cheapest way.
    pub(crate) fn route(&self, path: Path) -> Vec<NodeId> {
        let way = |&path: &Path| self.contexts[self.split(path).0].way;
        let upward = std::iter::successors(Some(path), way).flat_map(|path| {
            std::iter::successors(Some(self.split(path).1), |&it| self.graph[it].parent)
        });
        let mut route: Vec<_> = upward.collect();
        route.reverse();
        route
    }

    /// The path of each part of `derivation`.
    pub(crate) fn used_by(&self, derivation: &Derivation) -> Vec<Path> {
        let mut contexts = vec![Some(0); derivation.parts.len()];
        let mut used = Vec::new();
        for (at, part) in derivation.parts.iter().enumerate() {
            let path = contexts[at].map(|it| self.of(it, part.node));
            let inner = match self.graph[part.node].kind {
                Kind::Rule(_) => path.and_then(|it| self.after(it)),
                _ => contexts[at],
            };
            derivation.children(at).for_each(|child| contexts[child] = inner);
            used.extend(path);
        }
        used
    }
}

/// `NEVER` for a node that no derivation of its rule has.
fn surroundings(graph: &Graph) -> Vec<Cost> {
    let mut around = vec![NEVER; graph.nodes.len()];
    for (id, node) in graph.nodes.iter().enumerate().rev().filter(|it| graph.is_productive(it.0)) {
        around[id] = match node.parent.map(|it| (it, &graph[it].kind)) {
            None => 0,
            Some((parent, _)) if around[parent] == NEVER => NEVER,
            Some((_, Kind::Except([_, other]))) if *other == id => NEVER,
            Some((parent, Kind::Choice { .. })) => around[parent],
            Some((parent, _)) => around[parent] + graph.costs[parent] - graph.costs[id],
        };
    }
    around
}

/// Which paths are still wanted.
pub(crate) struct Goals<'p> {
    pub(crate) paths: &'p Paths<'p>,
    is_wanted: Vec<bool>,
    /// For each context, how many of its paths are.
    wanted: Vec<usize>,
    /// Those that have been met, in that order.
    met: Vec<(Context, Path)>,
}

impl<'p> Goals<'p> {
    pub(crate) fn new(paths: &'p Paths<'p>, goals: &[Path]) -> Self {
        let (mut is_wanted, mut wanted) = (vec![false; paths.count()], vec![0; paths.contexts()]);
        for &path in goals {
            is_wanted[path] = true;
            wanted[paths.split(path).0] += 1;
        }
        Goals { paths, is_wanted, wanted, met: Vec::new() }
    }

    pub(crate) fn wants(&self, path: Path) -> bool {
        self.is_wanted[path]
    }

    pub(crate) fn meet(&mut self, context: Context, path: Path) {
        if std::mem::take(&mut self.is_wanted[path]) {
            self.wanted[context] -= 1;
            self.met.push((context, path));
        }
    }

    pub(crate) fn count_met(&self) -> usize {
        self.met.len()
    }

    /// Wants again all but the first `count` that were met.
    pub(crate) fn go_back_to(&mut self, count: usize) {
        for (context, path) in self.met.drain(count..) {
            self.is_wanted[path] = true;
            self.wanted[context] += 1;
        }
    }

    /// How many goals lie within `node`, and how many of the rules that it uses have some.
    pub(crate) fn prospects(&self, context: Context, node: NodeId) -> (usize, usize) {
        let paths = self.paths;
        let within = paths.of(context, paths.graph[node].first)..=paths.of(context, node);
        let leads_on = |path: &Path| paths.after(*path).is_some_and(|it| self.wanted[it] > 0);
        (within.clone().filter(|&it| self.is_wanted[it]).count(), within.filter(leads_on).count())
    }
}
