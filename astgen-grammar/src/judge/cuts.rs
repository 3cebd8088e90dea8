//! The ways to make a derivation simpler.

use std::sync::OnceLock;

use itertools::Itertools;

use super::edit::Edit;
use crate::{
    derivation::Derivation,
    generate::{Plan, grow_valid, simplest},
    graph::{Kind, NodeId, RuleId},
    syntax::Syntax,
};

pub(super) struct Cut {
    /// In order.
    pub(super) edits: Vec<Edit>,
    /// Whether it puts text of its own in the place of some, and so may bring a failure of its own.
    pub(super) is_replacement: bool,
}

pub(super) struct Cutter {
    pub(super) syntax: Syntax,
    /// For each rule, what stands before and after it in the shortest string that has it.
    contexts: OnceLock<Vec<Option<(String, String)>>>,
}

impl Cutter {
    pub(super) fn new(syntax: Syntax) -> Cutter {
        Cutter { syntax, contexts: OnceLock::new() }
    }

    /// Not all give a valid string.
    pub(super) fn cuts(&self, derivation: &Derivation) -> Vec<Cut> {
        let (graph, parts) = (&self.syntax.recogniser.graph, &derivation.parts);
        let (mut kept, mut replaced) = (Vec::new(), Vec::new());
        for (at, part) in parts.iter().enumerate().filter(|(_, it)| !it.span.is_empty()) {
            let span = part.span.clone();
            let removal = |at: usize| vec![Edit::new(parts[at].span.clone(), "")];
            match &graph[part.node].kind {
                Kind::Rule(rule) => {
                    let around = |before: &str,
                                  inner: std::ops::Range<usize>,
                                  after: &str,
                                  outer: std::ops::Range<usize>| {
                        vec![
                            Edit::new(outer.start..inner.start, before),
                            Edit::new(inner.end..outer.end, after),
                        ]
                    };
                    let whole = 0..derivation.text.len();
                    kept.extend(
                        self.context(*rule).map(|it| around(&it.0, span.clone(), &it.1, whole)),
                    );
                    let is_same = |it: &usize| matches!(graph[parts[*it].node].kind, Kind::Rule(own) if own == *rule);
                    let inner =
                        derivation.below(at).filter(is_same).map(|it| parts[it].span.clone());
                    kept.extend(
                        inner
                            .filter(|it| !it.is_empty())
                            .map(|it| around("", it, "", span.clone())),
                    );
                }
                Kind::Repeat(_) => {
                    let rounds = derivation.children(at).collect_vec();
                    let middle =
                        rounds.get(rounds.len() / 2).map_or(span.start, |&it| parts[it].span.start);
                    let halves = [span.start..middle, middle..span.end]
                        .into_iter()
                        .filter(|it| it.start < it.end);
                    kept.extend(halves.map(|it| vec![Edit::new(it, "")]));
                    kept.extend(rounds.into_iter().map(removal));
                }
                Kind::Choice { options, .. } if graph.optional(options).is_some() => {
                    kept.push(removal(at))
                }
                kind if kind.is_terminal() => kept.push(removal(at)),
                _ => {}
            }
            // A name that has to be the same in two places can only change in both.
            let is_twin = |it: &usize| {
                graph[parts[*it].node].rule == graph[part.node].rule
                    && derivation.text_of(*it) == derivation.text_of(at)
            };
            let twins = (0..parts.len()).filter(is_twin).map(|it| parts[it].span.clone());
            let twins = twins
                .coalesce(|a, b| if b.start < a.end { Ok(a) } else { Err((a, b)) })
                .collect_vec();
            // Only by the simplest: another alternative could fail for a reason of its own.
            if let Some(text) = self.simplest_text(part.node) {
                replaced.push(vec![Edit::new(span.clone(), &text)]);
                replaced.extend(
                    (twins.len() > 1)
                        .then(|| twins.iter().map(|it| Edit::new(it.clone(), &text)).collect()),
                );
            }
        }
        for gap in gaps(derivation, &self.syntax) {
            // Skipped text that fails wherever it stands is one finding.
            let (plain, end) = (self.plainest(), derivation.text.len());
            let sides = [("", &*plain), (&*plain, "")].into_iter();
            kept.extend(
                sides.map(|it| vec![Edit::new(0..gap.start, it.0), Edit::new(gap.end..end, it.1)]),
            );
            kept.extend(["", " "].map(|it| vec![Edit::new(gap.clone(), it)]));
        }
        let cuts = |all: Vec<_>, is_replacement| {
            all.into_iter().map(move |edits| Cut { edits, is_replacement })
        };
        cuts(kept, false).chain(cuts(replaced, true)).collect()
    }

    /// The simplest string of the language.
    pub(super) fn plainest(&self) -> String {
        self.simplest_text(self.syntax.recogniser.root).unwrap_or_default()
    }

    fn simplest_text(&self, node: NodeId) -> Option<String> {
        let recogniser = &self.syntax.recogniser;
        let tight = simplest(recogniser, node)?;
        Some(recogniser.finish(tight.clone(), None).unwrap_or(tight).text)
    }

    fn context(&self, rule: RuleId) -> Option<&(String, String)> {
        let recogniser = &*self.syntax.recogniser;
        let all = self.contexts.get_or_init(|| {
            let mut contexts = vec![None; recogniser.graph.rules.len()];
            let Ok(paths) = self.syntax.paths(1) else { return contexts };
            for path in paths.reachable() {
                let Kind::Rule(rule) = recogniser.graph[paths.split(path).1].kind else { continue };
                if contexts[rule].is_none() {
                    let plan = Plan { route: &paths.route(path), ..Plan::default() };
                    contexts[rule] = grow_valid(recogniser, plan, None, None).map(|(it, focus)| {
                        let span = &it.parts[focus].span;
                        (it.text[..span.start].to_owned(), it.text[span.end..].to_owned())
                    });
                }
            }
            contexts
        });
        all[rule].as_ref()
    }
}

/// The stretches of text that no terminal holds.
pub(super) fn gaps(derivation: &Derivation, syntax: &Syntax) -> Vec<std::ops::Range<usize>> {
    let is_leaf = |&at: &usize| {
        let kind = &syntax.recogniser.graph[derivation.parts[at].node].kind;
        derivation.below(at).is_empty() && !derivation.parts[at].span.is_empty() && !kind.is_empty()
    };
    let leaves =
        (0..derivation.parts.len()).filter(is_leaf).map(|at| derivation.parts[at].span.clone());
    let end = derivation.text.len();
    let all = std::iter::once(0..0).chain(leaves).chain(std::iter::once(end..end));
    all.tuple_windows().map(|(a, b)| a.end..b.start).filter(|it| !it.is_empty()).collect()
}
