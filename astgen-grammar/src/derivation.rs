//! A text with its derivation tree.

use std::ops::Range;

use crate::graph::{Graph, Kind, NodeId};

/// A few rules can double a derivation again and again.
pub(crate) const MOST_PARTS: usize = 200_000;
const MOST_BYTES: usize = 1 << 20;
/// What builds a derivation recurses this deep.
const DEEPEST: usize = 1000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Derivation {
    pub(crate) text: String,
    /// Each before those that it holds.
    pub(crate) parts: Vec<Part>,
    depth: usize,
}

/// One use of a node.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub(crate) node: NodeId,
    pub(crate) span: Range<usize>,
    /// The position after the last part that it holds.
    pub(crate) end: usize,
}

impl Derivation {
    pub(crate) fn new(text: String, parts: Vec<Part>) -> Derivation {
        Derivation { text, parts, depth: 0 }
    }

    /// Starts a part at the end of the text, and gives its position. `None` past the limits.
    pub(crate) fn open(&mut self, node: NodeId) -> Option<usize> {
        let (at, offset) = (self.parts.len(), self.text.len());
        self.depth += 1;
        self.parts.push(Part { node, span: offset..offset, end: at + 1 });
        (at < MOST_PARTS && offset < MOST_BYTES && self.depth <= DEEPEST).then_some(at)
    }

    /// Makes the part at `at` hold all that has been added since it was opened.
    pub(crate) fn extend(&mut self, at: usize) {
        (self.parts[at].span.end, self.parts[at].end) = (self.text.len(), self.parts.len());
    }

    pub(crate) fn close(&mut self, at: usize) {
        self.extend(at);
        self.depth -= 1;
    }

    /// Takes out all that the open part at `at` holds.
    pub(crate) fn empty(&mut self, at: usize) {
        self.text.truncate(self.parts[at].span.start);
        self.parts.truncate(at + 1);
    }

    pub(crate) fn text_of(&self, at: usize) -> &str {
        &self.text[self.parts[at].span.clone()]
    }

    /// The positions of all that the part at `at` holds.
    pub(crate) fn below(&self, at: usize) -> Range<usize> {
        at + 1..self.parts[at].end
    }

    pub(crate) fn children(&self, at: usize) -> impl Iterator<Item = usize> {
        let within = move |child: usize| Some(child).filter(|&it| it < self.parts[at].end);
        std::iter::successors(within(at + 1), move |&child| within(self.parts[child].end))
    }

    /// The offsets inside the text at which the rules allow space, in order.
    pub(crate) fn gaps(&self, graph: &Graph) -> Vec<usize> {
        let is_spaced = |&at: &usize| {
            let node = &graph[self.parts[at].node];
            node.is_spaced && matches!(node.kind, Kind::Sequence(_) | Kind::Repeat(_))
        };
        let later =
            (0..self.parts.len()).filter(is_spaced).flat_map(|at| self.children(at).skip(1));
        let mut gaps: Vec<_> = later.map(|it| self.parts[it].span.start).collect();
        gaps.retain(|&it| 0 < it && it < self.text.len());
        gaps.sort_unstable();
        gaps.dedup();
        gaps
    }

    /// With each of `insertions` at its offset, between the parts that meet there. The offsets rise.
    pub(crate) fn with_insertions(&self, insertions: &[(usize, &str)]) -> Derivation {
        let (mut text, mut done, mut added) = (String::new(), 0, vec![0]);
        for &(offset, inserted) in insertions {
            text.extend([&self.text[done..offset], inserted]);
            done = offset;
            added.push(text.len() - offset);
        }
        text.push_str(&self.text[done..]);
        let moved = |part: &Part| {
            let Range { start, end } = part.span;
            let start = start + added[insertions.partition_point(|it| it.0 <= start)];
            let end = end + added[insertions.partition_point(|it| it.0 < end)];
            Part { span: start..end.max(start), ..*part }
        };
        Derivation::new(text, self.parts.iter().map(moved).collect())
    }
}
