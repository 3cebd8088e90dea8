use std::{collections::HashMap, hash::Hash};

use itertools::Itertools;

use super::{Choice, Count, Gen, GenError, Shuffled};

/// The deepest tier that is listed in order. Later ones are too large to list.
const ORDERED_TIERS: usize = 3;

/// A choice leaves few others open if another leaves this many times more.
const NARROW: usize = 6;

/// How far a value may depart from the simplest one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// Every choice: at most one departure.
    Small,
    /// Every pair of choices: at most two departures.
    #[default]
    Medium,
    /// Every combination.
    Large,
}

crate::fault::named!(Scope, "scope", Small "small", Medium "medium", Large "large");

impl Scope {
    fn bound(self) -> Option<usize> {
        match self {
            Scope::Small => Some(1),
            Scope::Medium => Some(2),
            Scope::Large => None,
        }
    }

    /// The number of values within this scope. It is exact unless the scope is large.
    pub fn count(self, generator: &impl Gen) -> Result<Count, GenError> {
        let whole = generator.count()?;
        let Some(bound) = self.bound() else { return Ok(whole) };
        Ok(Count::exactly(
            (0..=bound).map(|tier| values_of_tier(generator, tier).len() as u128).sum(),
        ))
    }

    /// The indices of the values within this scope, each once, so that stopping early loses little: every
    /// choice, then every pair, then every triple, then the rest.
    ///
    /// Among pairs and triples the dimensions take turns, so that small ones do not wait for large
    /// ones. `seed` orders all that comes after the pairs.
    pub fn indices<G: Gen>(
        self,
        generator: &G,
        seed: u64,
    ) -> Result<impl Iterator<Item = u128> + Send, GenError> {
        let count = generator.count()?.indices();
        let tiers = (0..=self.bound().unwrap_or(ORDERED_TIERS)).flat_map(move |tier| {
            let indices = values_of_tier(generator, tier);
            match tier {
                0 | 1 => indices,
                2 => interleaved(generator, &indices, 0),
                _ => interleaved(generator, &indices, seed),
            }
        });
        let unbounded = if self.bound().is_none() { count } else { 0 };
        let rest = Shuffled::new(unbounded, seed).filter(move |&index| {
            generator
                .choices(index)
                .is_some_and(|choices| choices.departures().count() > ORDERED_TIERS)
        });
        Ok(tiers.chain(rest))
    }
}

fn values_of_tier(generator: &impl Gen, tier: usize) -> Vec<u128> {
    generator.tier(tier).filter(|&index| generator.choices(index).is_some()).collect()
}

/// Takes turns among the sets of dimensions in which the values depart, and within each set among
/// the choices of its first dimension. Choices that leave few others open come before the rest: the
/// generator knows those to be related.
fn interleaved(generator: &impl Gen, indices: &[u128], seed: u64) -> Vec<u128> {
    let shuffled =
        Shuffled::new(indices.len() as u128, seed).map(|position| indices[position as usize]);
    let described = shuffled.map(|index| {
        let choices = generator.choices(index).unwrap_or_default();
        let dimensions = choices.departures().map(Choice::dimension).join(" ");
        (index, dimensions, choices.departures().next().cloned())
    });
    let row = |(_, dimensions, first): &IndexWithDepartures| (dimensions.clone(), first.clone());
    let described: Vec<IndexWithDepartures> = described.collect();
    let lengths = described.iter().counts_by(row);
    let longest = lengths
        .iter()
        .map(|((dimensions, _), length)| (dimensions, *length))
        .into_grouping_map()
        .max();
    let (narrow, wide): (Vec<_>, Vec<_>) =
        described.into_iter().partition(|it| NARROW * lengths[&row(it)] <= longest[&it.1]);
    let ordered = [narrow, wide]
        .map(|part| in_turns(in_turns(part, row), |(_, dimensions, _)| dimensions.clone()));
    ordered.into_iter().flatten().map(|(index, ..)| index).collect()
}

/// An index, the dimensions in which its value departs, and its first departure.
type IndexWithDepartures = (u128, String, Option<Choice>);

/// The first item of each key, then the second of each, and so on.
fn in_turns<T, K: Eq + Hash>(items: Vec<T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let mut taken = HashMap::<K, usize>::new();
    let turns = items
        .into_iter()
        .map(|item| (*taken.entry(key(&item)).and_modify(|turn| *turn += 1).or_default(), item));
    turns.sorted_by_key(|(turn, _)| *turn).map(|(_, item)| item).collect()
}
