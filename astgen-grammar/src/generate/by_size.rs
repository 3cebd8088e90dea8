//! Strings by the size of their derivations: all of them in order, or an even sample.

use std::{ops::RangeInclusive, sync::Arc};

use astgen_core::{Choices, Count, Fork, Gen, GenError, Guide};
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    grow::{Plan, grow},
    sizes::{LARGEST_SIZE, Limits, SizeTable, Source},
};
use crate::{derivation::Derivation, graph::Kind, random::Random, recognise::Recogniser};

/// By default, sizes go this far beyond that of the simplest string.
const USUAL_SPAN: usize = 100;
/// By default, a listing ends with the size at which it has this many strings.
const USUAL_COUNT: f64 = 1000.0;
/// A size is given up after this many draws in a row that are repeats or outside the language.
const MOST_MISSES: u32 = 200;
/// A float counts exactly up to here.
const EXACT: f64 = (1u64 << 53) as f64;

/// The table for `limits`, and the sizes within them that have derivations.
fn table_for(
    recogniser: &Recogniser,
    limits: &Limits,
    counts_spellings: bool,
) -> Result<(SizeTable, Vec<usize>), String> {
    let sizes = limits.sizes.clone().unwrap_or_else(|| usual_sizes(recogniser));
    if *sizes.end() > LARGEST_SIZE {
        return Err(format!("a size may be {LARGEST_SIZE} at most"));
    }
    let table = SizeTable::new(&recogniser.graph, *sizes.end(), limits, counts_spellings)
        .ok_or("counting its derivations would take too long; lower the size or the depth")?;
    let found: Vec<_> =
        sizes.clone().filter(|&it| table.counts(recogniser.root)[it] > 0.0).collect();
    if found.is_empty() {
        let simplest = usual_sizes(recogniser).end().saturating_sub(USUAL_SPAN);
        let hint = if limits.depth.is_some() { ", or raise the depth" } else { "" };
        return Err(format!(
            "it has no derivation of a size from {} to {}; that of its shortest string is {simplest}, \
             so try a range from there{hint}",
            sizes.start(),
            sizes.end()
        ));
    }
    Ok((table, found))
}

fn usual_sizes(recogniser: &Recogniser) -> RangeInclusive<usize> {
    let plan = Plan { route: &[recogniser.root], ..Plan::default() };
    let simplest = grow(recogniser, plan, None).map(|it| it.0).unwrap_or_default();
    let size_of = |at: usize| match &recogniser.graph[simplest.parts[at].node].kind {
        Kind::Repeat(_) => simplest.children(at).count(),
        kind => usize::from(kind.is_symbol()),
    };
    0..=LARGEST_SIZE.min((0..simplest.parts.len()).map(size_of).sum::<usize>() + USUAL_SPAN)
}

/// Different strings. Each size is equally likely, and so is each derivation of that size.
pub(crate) struct Samples {
    recogniser: Arc<Recogniser>,
    table: SizeTable,
    /// Each with its misses in a row.
    sizes: Vec<(usize, u32)>,
    random: Random,
    seen: FxHashSet<u64>,
}

impl Samples {
    pub(crate) fn new(
        recogniser: Arc<Recogniser>,
        limits: &Limits,
        seed: u64,
    ) -> Result<Self, String> {
        let (table, sizes) = table_for(&recogniser, limits, false)?;
        if sizes.iter().any(|&it| table.counts(recogniser.root)[it] == f64::MAX) {
            return Err(
                "it has too many derivations of that size to weigh them; lower it".to_owned()
            );
        }
        let sizes = sizes.into_iter().map(|it| (it, 0)).collect();
        Ok(Samples {
            recogniser,
            table,
            sizes,
            random: Random::new(seed),
            seen: FxHashSet::default(),
        })
    }
}

impl Iterator for Samples {
    type Item = Derivation;

    fn next(&mut self) -> Option<Derivation> {
        let Recogniser { graph, root, .. } = &*self.recogniser;
        while !self.sizes.is_empty() {
            let at = self.random.below(self.sizes.len());
            let (size, misses) = &mut self.sizes[at];
            let tight =
                self.table.build(graph, *root, (*size, 0), Source::Random(&mut self.random));
            let valid = tight.and_then(|it| self.recogniser.finish(it, None));
            if let Some(fresh) = valid.filter(|it| self.seen.insert(xxh3_64(it.text.as_bytes()))) {
                *misses = 0;
                return Some(fresh);
            }
            *misses += 1;
            // The fewer sizes there are, the more each can be tried before the whole gives up.
            if *misses as usize * self.sizes.len().min(USUAL_SPAN)
                > MOST_MISSES as usize * USUAL_SPAN
            {
                self.sizes.swap_remove(at);
            }
        }
        None
    }
}

/// A string for each derivation, the smallest first. One that is outside the language leaves a hole.
pub(crate) struct Listing {
    recogniser: Arc<Recogniser>,
    table: SizeTable,
    /// Each size, with the number of derivations up to and including its own.
    sizes: Vec<(usize, f64)>,
}

impl Listing {
    pub(crate) fn new(recogniser: Arc<Recogniser>, limits: &Limits) -> Result<Self, String> {
        let (table, found) = table_for(&recogniser, limits, true)?;
        let (mut sizes, mut total) = (Vec::new(), 0.0);
        for size in found {
            if total >= USUAL_COUNT && *limits == Limits::default() {
                break;
            }
            total += table.counts(recogniser.root)[size];
            sizes.push((size, total));
        }
        if total > EXACT {
            return Err(
                "it has 2^53 derivations or more within those bounds; lower the size".to_owned()
            );
        }
        Ok(Listing { recogniser, table, sizes })
    }

    fn total(&self) -> u128 {
        self.sizes.last().map_or(0, |it| it.1 as u128)
    }
}

impl Gen for Listing {
    type Item = String;

    fn count(&self) -> Result<Count, GenError> {
        let has_no_holes = self.recogniser.is_context_free();
        Ok(if has_no_holes { Count::exactly(self.total()) } else { Count::at_most(self.total()) })
    }

    fn build(&self, index: u128, _: &mut Choices) -> Option<String> {
        let at = self.sizes.partition_point(|it| it.1 as u128 <= index);
        let before = at.checked_sub(1).map_or(0, |it| self.sizes[it].1 as u128);
        let Recogniser { graph, root, .. } = &*self.recogniser;
        let number = (self.sizes.get(at)?.0, (index - before) as u64);
        let tight = self.table.build(graph, *root, number, Source::Index)?;
        Some(self.recogniser.finish(tight, None)?.text)
    }

    /// By the bits of the index, since a fork lists its ways.
    fn locate(&self, guide: &mut dyn Guide) -> Option<u128> {
        let bits = (0..u128::BITS - self.total().leading_zeros()).rev().map(|it| 1 << it);
        { bits }.try_fold(0, |index, bit: u128| {
            let ways = if index + bit < self.total() { 2 } else { 1 };
            Some(index + bit * guide.decide(Fork::unnamed(ways)).filter(|&it| it < ways)? as u128)
        })
    }
}
