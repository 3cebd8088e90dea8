//! Earley's parser, straight on the nodes of a graph. Positions are offsets in bytes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{lexer::Lexeme, words::Words};
use crate::{
    derivation::{Derivation, MOST_PARTS, Part},
    graph::{Graph, Kind, NodeId},
};

/// A highly ambiguous grammar takes cubic time. Past this many steps the parser gives up.
const MOST_STEPS: usize = 3_000_000;
/// An exception is checked by a parse of its own, which may meet exceptions again.
const DEEPEST_CHECK: usize = 8;

/// What to parse, and how.
#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    pub(crate) graph: &'a Graph,
    pub(crate) text: &'a str,
    /// Those that the parser sees, if there is a lexer.
    pub(crate) tokens: Option<&'a [Lexeme]>,
    /// What may stand between the parts of a spaced node, any number of times.
    pub(crate) gap: Option<NodeId>,
    /// If the grammar does not say when its tokens may touch.
    pub(crate) words: Option<&'a Words>,
    /// Whether all that the grammar leaves open is allowed: predicates hold, unknown text is any
    /// text, and tokens may touch or be keywords. Otherwise none of it is.
    pub(crate) is_lenient: bool,
}

/// A node that has been matched from `origin`, as far as `done` says.
#[derive(Clone, Copy)]
struct Item {
    node: NodeId,
    /// The items of a sequence or the rounds of a repeat. 1 if any other node is complete.
    done: u32,
    origin: usize,
    position: usize,
    /// How it was first reached: from this item, over that complete one or over a gap.
    previous: Option<usize>,
    child: Option<usize>,
}

/// All that is known of the ways to parse one text.
pub(crate) struct Chart<'a> {
    input: Input<'a>,
    root: NodeId,
    items: Vec<Item>,
    /// The items that end at each position.
    sets: Vec<Vec<usize>>,
    seen: FxHashSet<(NodeId, u32, usize, usize)>,
    /// By position and node, the items that go on with that node there.
    waiting: FxHashMap<(usize, NodeId), Vec<usize>>,
    /// By position and node, a complete item with no text.
    empty: FxHashMap<(usize, NodeId), usize>,
    gap_ends: FxHashMap<usize, Vec<usize>>,
    depth: usize,
    steps: usize,
    /// Whether a lenient parse might get further.
    pub(crate) has_met_unknown: bool,
}

/// Where a parse gets stuck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DeadEnd {
    pub(crate) offset: usize,
    /// The innermost node that has begun and could go on.
    pub(crate) within: Option<NodeId>,
    /// The innermost that has begun and has to.
    pub(crate) unfinished: Option<NodeId>,
    /// What that one cannot do without.
    pub(crate) wanted: Option<NodeId>,
}

impl<'a> Chart<'a> {
    pub(crate) fn parse(input: Input<'a>, root: NodeId) -> Chart<'a> {
        Chart::nested(input, root, 0, 0)
    }

    fn nested(input: Input<'a>, root: NodeId, depth: usize, steps: usize) -> Chart<'a> {
        let (items, sets, seen, waiting, empty, gap_ends) = Default::default();
        let steps = if depth > DEEPEST_CHECK { MOST_STEPS + 1 } else { steps };
        let mut chart = Chart {
            input,
            root,
            items,
            sets,
            seen,
            waiting,
            empty,
            gap_ends,
            depth,
            steps,
            has_met_unknown: false,
        };
        chart.predict(root, 0);
        let (mut position, mut next) = (0, 0);
        while position < chart.sets.len() && !chart.has_given_up() {
            match chart.sets[position].get(next) {
                Some(&item) => {
                    chart.process(item);
                    next += 1;
                }
                None => (position, next) = (position + 1, 0),
            }
        }
        chart
    }

    pub(crate) fn has_given_up(&self) -> bool {
        self.steps > MOST_STEPS
    }

    pub(crate) fn is_match(&self) -> bool {
        self.whole().is_some()
    }

    fn whole(&self) -> Option<usize> {
        let last_token = self.input.tokens.map(|it| it.last().map_or(0, |it| it.span.end));
        self.match_ending_at(last_token.unwrap_or(self.input.text.len()))
    }

    fn match_ending_at(&self, position: usize) -> Option<usize> {
        self.sets.get(position).filter(|_| !self.has_given_up())?.iter().copied().find(|&at| {
            let item = &self.items[at];
            item.node == self.root && item.origin == 0 && self.is_complete(item)
        })
    }

    fn is_complete(&self, item: &Item) -> bool {
        match &self.input.graph[item.node].kind {
            Kind::Sequence(items) => item.done as usize == items.len(),
            Kind::Repeat(repeat) => item.done >= repeat.min,
            _ => item.done == 1,
        }
    }

    /// The node that a sequence or a repeat can go on with.
    fn next_of(&self, item: &Item) -> Option<NodeId> {
        match &self.input.graph[item.node].kind {
            Kind::Sequence(items) => items.get(item.done as usize).copied(),
            Kind::Repeat(repeat) => repeat.allows_more(item.done).then_some(repeat.item),
            _ => None,
        }
    }

    fn add(&mut self, item: Item) {
        self.steps += 1;
        if self.seen.insert((item.node, item.done, item.origin, item.position)) {
            self.sets.resize_with(self.sets.len().max(item.position + 1), Vec::new);
            self.sets[item.position].push(self.items.len());
            self.items.push(item);
        }
    }

    fn predict(&mut self, node: NodeId, position: usize) {
        self.add(Item { node, done: 0, origin: position, position, previous: None, child: None });
    }

    fn process(&mut self, at: usize) {
        let (item, Input { graph, text, tokens, is_lenient, .. }) = (self.items[at], self.input);
        if self.is_complete(&item) {
            self.complete(at);
        }
        if let Some(next) = self.next_of(&item) {
            self.wait_for(next, at);
            if item.done > 0 && graph[item.node].is_spaced {
                for position in self.gap_ends(item.position) {
                    self.add(Item { position, previous: Some(at), child: None, ..item });
                }
            }
            return;
        }
        if item.done > 0 {
            return;
        }
        let rest = &text[item.position..];
        let token = || tokens?.get(tokens?.partition_point(|it| it.span.start < item.position));
        let mut ends_at = |position| self.add(Item { done: 1, position, ..item });
        match &graph[item.node].kind {
            Kind::Text { text, is_any_case } => {
                let is_next =
                    |it: &str| it == text || *is_any_case && it.eq_ignore_ascii_case(text);
                if rest.get(..text.len()).is_some_and(is_next) {
                    ends_at(item.position + text.len());
                }
            }
            Kind::Class(set) => (rest.chars().next().filter(|&c| set.contains(c)).into_iter())
                .for_each(|c| ends_at(item.position + c.len_utf8())),
            Kind::Token(kind, _) if tokens.is_some() => {
                token()
                    .filter(|it| it.kind == *kind)
                    .into_iter()
                    .for_each(|it| ends_at(it.span.end));
            }
            Kind::End if rest.is_empty() || tokens.is_some() && token().is_none() => {
                ends_at(item.position);
            }
            Kind::Predicate if is_lenient => ends_at(item.position),
            Kind::Unknown if is_lenient => {
                let offsets = rest.char_indices().map(|it| it.0).chain([rest.len()]);
                offsets.for_each(|offset| ends_at(item.position + offset));
            }
            Kind::Predicate | Kind::Unknown => self.has_met_unknown = true,
            Kind::Rule(rule) => self.wait_for(graph.body(*rule), at),
            Kind::Repeat(_) => {}
            kind => kind.children().iter().for_each(|&child| self.wait_for(child, at)),
        }
    }

    fn wait_for(&mut self, node: NodeId, at: usize) {
        let position = self.items[at].position;
        self.waiting.entry((position, node)).or_default().push(at);
        self.predict(node, position);
        if let Some(&child) = self.empty.get(&(position, node)) {
            self.advance(at, child);
        }
    }

    fn complete(&mut self, at: usize) {
        let Item { node, origin, position, .. } = self.items[at];
        if origin == position {
            self.empty.entry((position, node)).or_insert(at);
        }
        for parent in self.waiting.get(&(origin, node)).cloned().unwrap_or_default() {
            self.advance(parent, at);
        }
    }

    fn advance(&mut self, at: usize, child: usize) {
        let (item, Item { origin, position, .. }) = (self.items[at], self.items[child]);
        let done = match &self.input.graph[item.node].kind {
            // An item that can be empty makes up for all the rounds that are lacking.
            Kind::Repeat(repeat) if origin == position => repeat.min.max(item.done),
            Kind::Repeat(repeat) => repeat.after(item.done),
            Kind::Except([_, other]) if self.is_excepted(*other, origin..position) => return,
            Kind::Token(..)
                if let Some(words) = self.input.words.filter(|_| !self.input.is_lenient)
                    && !words.is_surely_token(item.node, self.input.text, origin..position) =>
            {
                self.has_met_unknown = true;
                return;
            }
            _ => item.done + 1,
        };
        self.add(Item { done, position, previous: Some(at), child: Some(child), ..item });
    }

    fn is_excepted(&mut self, other: NodeId, span: std::ops::Range<usize>) -> bool {
        let is_lenient = self.input.is_lenient;
        // What is in doubt excepts nothing from a lenient parse, and all from a strict one.
        let input = Input { text: &self.input.text[span], is_lenient: !is_lenient, ..self.input };
        let chart = Chart::nested(input, other, self.depth + 1, self.steps);
        self.steps = chart.steps;
        self.has_met_unknown |= chart.is_match() && chart.has_used_unknown();
        chart.is_match()
    }

    fn has_used_unknown(&self) -> bool {
        let kind = |it: &Item| &self.input.graph[it.node].kind;
        self.items.iter().any(|it| matches!(kind(it), Kind::Predicate | Kind::Unknown))
    }

    fn gap_ends(&mut self, position: usize) -> Vec<usize> {
        let Some(gap) = self.input.gap else { return Vec::new() };
        if !self.gap_ends.contains_key(&position) {
            let input = Input { text: &self.input.text[position..], gap: None, ..self.input };
            let chart = Chart::nested(input, gap, self.depth, self.steps);
            let lengths = (1..chart.sets.len()).filter(|&it| chart.match_ending_at(it).is_some());
            self.gap_ends.insert(position, lengths.map(|it| position + it).collect());
            self.steps = chart.steps;
        }
        self.gap_ends[&position].clone()
    }

    pub(crate) fn dead_end(&self) -> DeadEnd {
        let (graph, offset) = (self.input.graph, self.sets.len().saturating_sub(1));
        let last = self.sets.last().into_iter().flatten().map(|&at| &self.items[at]);
        let begun = last.filter(|it| it.origin < offset && self.next_of(it).is_some());
        let wanted = |item: &Item| match &graph[item.node].kind {
            Kind::Sequence(items) => {
                items[item.done as usize..].iter().copied().find(|&it| !graph.can_be_empty(it))
            }
            _ => self.next_of(item).filter(|_| !self.is_complete(item)),
        };
        let innermost = |it: &&Item| (it.origin, std::cmp::Reverse(it.node));
        let unfinished = begun.clone().filter(|it| wanted(it).is_some()).max_by_key(innermost);
        DeadEnd {
            offset,
            within: begun.max_by_key(innermost).map(|it| it.node),
            unfinished: unfinished.map(|it| it.node),
            wanted: unfinished.and_then(wanted),
        }
    }

    /// The first derivation that was found.
    pub(crate) fn derivation(&self) -> Option<Derivation> {
        let (mut parts, mut pending) = (Vec::<Part>::new(), vec![Err(self.whole()?)]);
        // `Err` is an item to open, and `Ok` a part to close.
        while let Some(next) = pending.pop() {
            // Empty items are shared, so a tree can be far larger than its chart.
            MOST_PARTS.checked_sub(parts.len())?;
            match next {
                Ok(at) => close(&mut parts, at),
                Err(at) => {
                    let Item { node, origin, position, .. } = self.items[at];
                    pending.push(Ok(parts.len()));
                    parts.push(Part { node, span: origin..position, end: 0 });
                    self.add_inside_of_token(&mut parts);
                    let trail = std::iter::successors(Some(at), |&it| self.items[it].previous);
                    pending.extend(trail.filter_map(|it| self.items[it].child).map(Err));
                }
            }
        }
        Some(Derivation::new(self.input.text.to_owned(), parts))
    }

    /// If the last of `parts` is a lexer's token, parses its characters.
    fn add_inside_of_token(&self, parts: &mut Vec<Part>) {
        let (Some(tokens), Some(last)) = (self.input.tokens, parts.last()) else { return };
        let Kind::Token(_, inside) = self.input.graph[last.node].kind else { return };
        let span = tokens[tokens.partition_point(|it| it.span.end < last.span.end)].span.clone();
        let input = Input { text: &self.input.text[span.clone()], tokens: None, ..self.input };
        let (before, found) = (parts.len(), Chart::parse(input, inside).derivation());
        parts[before - 1].span = span.clone();
        parts.extend(found.into_iter().flat_map(|it| it.parts).map(|it| Part {
            node: it.node,
            span: span.start + it.span.start..span.start + it.span.end,
            end: before + it.end,
        }));
    }
}

/// Ends the part at `at`, and takes the space at its ends out of its span.
fn close(parts: &mut [Part], at: usize) {
    parts[at].end = parts.len();
    let within = |it: usize| Some(it).filter(|&it| it < parts.len());
    let children = std::iter::successors(within(at + 1), |&it| within(parts[it].end));
    let spans = children.map(|it| parts[it].span.clone()).filter(|it| !it.is_empty());
    let start = parts[at].span.start;
    match spans.reduce(|first, last| first.start..last.end) {
        Some(span) => parts[at].span = span,
        None if parts.len() > at + 1 => parts[at].span = start..start,
        None => {}
    }
}
