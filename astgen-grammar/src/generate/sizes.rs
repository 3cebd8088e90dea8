//! Counts the derivations of each size, so that one can be drawn evenly or built by its number.
//!
//! The size of a derivation counts its terminals, its uses of rules, and the rounds of its repeats.

use std::ops::RangeInclusive;

use crate::{
    derivation::Derivation,
    graph::{Graph, Kind, NodeId, Repeat},
    random::Random,
};

pub(crate) const LARGEST_SIZE: usize = 1000;
/// Of the tables, in numbers and in the steps that fill them.
const MOST_CELLS: usize = 60_000_000;
const MOST_STEPS: usize = 10_000_000_000;

/// Which derivations to take.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Their sizes. A size counts the terminals, the uses of rules, and the rounds of repeats.
    pub sizes: Option<RangeInclusive<usize>>,
    /// How deeply rules may nest; the start rule alone is 1.
    pub depth: Option<usize>,
    /// How often a repeat with no upper bound goes round at most.
    pub repeat: Option<usize>,
}

impl Limits {
    /// Sets the sizes.
    pub fn with_sizes(self, sizes: RangeInclusive<usize>) -> Self {
        Limits { sizes: Some(sizes), ..self }
    }
}

/// Counts are floats: exact up to 2^53, and beyond that still good as weights.
pub(crate) struct SizeTable {
    /// For each depth that is left, the counts of each row by size. One stands for all if the depth is free.
    levels: Vec<Vec<f64>>,
    /// For each node, its first row. A sequence has one for each of its tails, and a repeat one for
    /// what may follow each number of rounds.
    rows: Vec<usize>,
    width: usize,
    has_depth: bool,
    repeat: Option<usize>,
    /// Whether each spelling of a terminal counts. Otherwise a terminal counts once.
    counts_spellings: bool,
}

/// Where the choices of a derivation come from.
pub(crate) enum Source<'r> {
    Random(&'r mut Random),
    /// From its number.
    Index,
}

impl SizeTable {
    /// `None` if it would take too much memory or time.
    pub(crate) fn new(
        graph: &Graph,
        largest: usize,
        limits: &Limits,
        counts_spellings: bool,
    ) -> Option<Self> {
        let mut table = SizeTable {
            levels: Vec::new(),
            rows: vec![0],
            width: largest + 1,
            has_depth: limits.depth.is_some_and(|it| it < largest),
            repeat: limits.repeat,
            counts_spellings,
        };
        for node in &graph.nodes {
            let rows = match &node.kind {
                Kind::Sequence(items) => items.len() + 1,
                Kind::Repeat(repeat) => {
                    table.bounded(*repeat).map_or(0, |it| it.max.unwrap_or(it.min)) as usize + 1
                }
                _ => 1,
            };
            table.rows.push(table.rows[table.rows.len() - 1] + rows);
        }
        let levels = limits.depth.filter(|_| table.has_depth).map_or(1, |it| it + 1);
        let cells = table.rows[graph.nodes.len()] * table.width;
        if cells * levels > MOST_CELLS || cells * levels * table.width / 2 > MOST_STEPS {
            return None;
        }
        for level in 0..levels {
            table.levels.push(vec![0.0; cells]);
            for size in 0..table.width {
                (0..graph.nodes.len()).for_each(|node| table.fill(graph, level, node, size));
            }
        }
        Some(table)
    }

    /// `repeat` within the limits, or `None` if they leave no round of it.
    fn bounded(&self, repeat: Repeat) -> Option<Repeat> {
        let limit = self.repeat.map(|it| u32::try_from(it).unwrap_or(u32::MAX));
        let max = repeat.max.or(limit.map(|it| it.max(repeat.min)));
        let is_left_out = repeat.is_optional && repeat.max.is_none() && limit == Some(0);
        let fits = |rounds: u32| (rounds as usize) < self.width;
        (!is_left_out && fits(repeat.min))
            .then(|| Repeat { max: max.filter(|&it| fits(it)), ..repeat })
    }

    fn row(&self, level: usize, node: NodeId, row: usize) -> &[f64] {
        &self.levels[level][(self.rows[node] + row) * self.width..][..self.width]
    }

    /// The level of what a rule holds.
    fn below(&self, level: usize) -> Option<usize> {
        level.checked_sub(usize::from(self.has_depth))
    }

    fn spellings(&self, graph: &Graph, node: NodeId) -> usize {
        graph[node].spellings.len().min(if self.counts_spellings { usize::MAX } else { 1 })
    }

    fn fill(&mut self, graph: &Graph, level: usize, node: NodeId, size: usize) {
        let is_nothing = f64::from(size == 0);
        for row in (0..self.rows[node + 1] - self.rows[node]).rev() {
            let own = |node: NodeId| self.row(level, node, 0);
            let count = match &graph[node].kind {
                Kind::Text { .. } | Kind::Class(_) if size == 1 => {
                    self.spellings(graph, node) as f64
                }
                Kind::Rule(rule) => (self.below(level).zip(size.checked_sub(1)))
                    .map_or(0.0, |(level, size)| self.row(level, graph.body(*rule), 0)[size]),
                Kind::Sequence(items) => items.get(row).map_or(is_nothing, |&item| {
                    splits(own(item), self.row(level, node, row + 1), size).sum()
                }),
                Kind::Repeat(repeat) => self.bounded(*repeat).map_or(0.0, |repeat| {
                    let rounds = row as u32;
                    let more =
                        size.checked_sub(1).filter(|_| repeat.allows_more(rounds)).map(|size| {
                            let rest = self.row(level, node, repeat.after(rounds) as usize);
                            splits(own(repeat.item), rest, size).sum()
                        });
                    more.unwrap_or(if rounds >= repeat.min { is_nothing } else { 0.0 })
                }),
                Kind::End => is_nothing,
                kind => kind.children().iter().map(|&it| own(it)[size]).sum(),
            };
            // An infinite count would make its products with 0 undefined.
            self.levels[level][(self.rows[node] + row) * self.width + size] = count.min(f64::MAX);
        }
    }

    /// For each size, the number of derivations. `f64::MAX` stands for any that is too large.
    pub(crate) fn counts(&self, root: NodeId) -> &[f64] {
        self.row(self.levels.len() - 1, root, 0)
    }

    /// The derivation of `size` with the number `index`, or a random one. Its tokens touch.
    pub(crate) fn build(
        &self,
        graph: &Graph,
        root: NodeId,
        (size, index): (usize, u64),
        source: Source<'_>,
    ) -> Option<Derivation> {
        let mut walk = Walk { table: self, graph, source, derivation: Derivation::default() };
        walk.build(self.levels.len() - 1, root, size, index)?;
        Some(walk.derivation)
    }
}

/// For each size of the first of two parts, the number of ways in which both together have `size`.
fn splits<'t>(first: &'t [f64], second: &'t [f64], size: usize) -> impl Iterator<Item = f64> + 't {
    first[..=size].iter().zip(second[..=size].iter().rev()).map(|(a, b)| a * b)
}

struct Walk<'a, 'r> {
    table: &'a SizeTable,
    graph: &'a Graph,
    source: Source<'r>,
    derivation: Derivation,
}

impl Walk<'_, '_> {
    fn build(&mut self, level: usize, node: NodeId, mut size: usize, mut index: u64) -> Option<()> {
        let (table, graph, at) = (self.table, self.graph, self.derivation.open(node)?);
        match &graph[node].kind {
            Kind::Text { .. } | Kind::Class(_) => self.spell(node, index)?,
            Kind::Rule(rule) => {
                self.build(table.below(level)?, graph.body(*rule), size - 1, index)?
            }
            Kind::Sequence(items) => {
                for (row, &item) in items.iter().enumerate() {
                    let rows = [row, row + 1].map(|it| table.row(level, node, it));
                    (size, index) =
                        self.first_of_two(level, item, rows[0][size], rows[1], size, index)?;
                }
            }
            Kind::Repeat(repeat) => {
                let (repeat, mut rounds) = (table.bounded(*repeat)?, 0);
                while size > 0 {
                    let total = table.row(level, node, rounds as usize)[size];
                    rounds = repeat.after(rounds);
                    let rest = table.row(level, node, rounds as usize);
                    (size, index) =
                        self.first_of_two(level, repeat.item, total, rest, size - 1, index)?;
                }
            }
            Kind::End => {}
            kind => {
                let counts = kind.children().iter().map(|&it| table.row(level, it, 0)[size]);
                let (option, index) = self.pick(counts, table.row(level, node, 0)[size], index)?;
                self.build(level, kind.children()[option], size, index)?;
            }
        }
        self.derivation.close(at);
        Some(())
    }

    /// Builds `item`, and gives the size and the index that are left for the `rest`.
    fn first_of_two(
        &mut self,
        level: usize,
        item: NodeId,
        total: f64,
        rest: &[f64],
        size: usize,
        index: u64,
    ) -> Option<(usize, u64)> {
        let (own, index) =
            self.pick(splits(self.table.row(level, item, 0), rest, size), total, index)?;
        let ways = (rest[size - own] as u64).max(1);
        self.build(level, item, own, index / ways)?;
        Some((size - own, index % ways))
    }

    /// One of the alternatives that have these `counts`, and the index within it.
    fn pick(
        &mut self,
        counts: impl Iterator<Item = f64>,
        total: f64,
        index: u64,
    ) -> Option<(usize, u64)> {
        let mut left = match &mut self.source {
            Source::Random(random) => random.fraction() * total,
            Source::Index => index as f64,
        };
        let mut last = None;
        for (position, count) in counts.enumerate().filter(|it| it.1 > 0.0) {
            if left < count {
                return Some((position, left as u64));
            }
            (left, last) = (left - count, Some((position, 0)));
        }
        // Rounding has left a little over.
        last
    }

    /// At random, half of the characters are boundaries. The others are from ASCII, where the class has any.
    fn spell(&mut self, node: NodeId, index: u64) -> Option<()> {
        let (node, text) = (&self.graph[node], &mut self.derivation.text);
        let Source::Random(random) = &mut self.source else {
            text.push_str(node.spellings.get(index as usize)?);
            return Some(());
        };
        if let Kind::Class(set) = &node.kind
            && random.below(2) == 0
        {
            let ascii =
                || set.ranges().take_while(|it| it.0.is_ascii()).map(|it| it.0..=it.1.min('\x7f'));
            let count = ascii().map(Iterator::count).sum();
            if let Some(c) = ascii().flatten().nth(random.below(count)) {
                text.push(c);
                return Some(());
            }
        }
        text.push_str(&node.spellings[random.below(node.spellings.len())]);
        Some(())
    }
}
