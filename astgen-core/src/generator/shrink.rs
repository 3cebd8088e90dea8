//! Shrinking by choosing again. [`Gen::shrink`] documents it.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Choice, Choices, Fork, Gen, guide::paths, value_at};

/// How many dead ends are tried on the way to one candidate.
const PATIENCE: usize = 512;

pub(super) fn shrink<G: Gen>(
    generator: &G,
    mut index: u128,
    mut fails: impl FnMut(G::Item) -> bool,
) -> u128 {
    let mut tried = HashSet::new();
    loop {
        let smaller = candidates(generator, index, |way| 0..way)
            .find(|&it| tried.insert(it) && value_at(generator, it).is_some_and(&mut fails));
        match smaller {
            Some(smaller) => index = smaller,
            None => return index,
        }
    }
}

/// Indices before `index` with simpler choices, the boldest first. Some are repeats or holes.
/// `earlier_ways` lists the ways to try at a fork in place of the one that it is given.
pub(super) fn candidates<W: IntoIterator<Item = usize>>(
    generator: &impl Gen,
    index: u128,
    earlier_ways: fn(usize) -> W,
) -> impl Iterator<Item = u128> {
    let choices = generator.choices(index).unwrap_or_default();
    let departures = choices.departures().cloned().collect_vec();
    let beginnings = (0..departures.len()).map(|kept| departures[..kept].to_vec());
    let without_one = departures.iter().map(|dropped| {
        let below = format!("{}.", dropped.dimension());
        let stays = |it: &&Choice| *it != dropped && !it.dimension().starts_with(&below);
        departures.iter().filter(stays).cloned().collect_vec()
    });
    let fewer = beginnings.chain(without_one).collect_vec();
    let fewer = fewer.into_iter().filter_map(|kept| with_only(generator, &kept));

    let path = path_to(generator, index);
    let turns =
        path.clone().into_iter().enumerate().flat_map(move |(at, way)| {
            earlier_ways(way).into_iter().map(move |earlier| (at, earlier))
        });
    let turned = turns.filter_map(move |(at, way)| turning(generator, &path[..at], way, &choices));
    fewer.chain(turned).filter(move |&it| it < index)
}

/// The first index whose departures are among `kept`, and that takes each of them where it can.
fn with_only(generator: &impl Gen, kept: &[Choice]) -> Option<u128> {
    let ways = |fork: Fork<'_>, _, _| match fork.choice(0) {
        None => (0..fork.ways()).collect(),
        Some(_) => vec![
            (0..fork.ways())
                .find(|&way| {
                    kept.iter().any(|it| fork.choice(way) == Some((it.dimension(), it.name())))
                })
                .unwrap_or(0),
        ],
    };
    paths(generator, ways).take(PATIENCE).flatten().next().map(|(index, _)| index)
}

/// The way taken at each fork. Ways are in the order of their indices, so at each it is the last
/// whose first index is not past `index`.
fn path_to(generator: &impl Gen, index: u128) -> Vec<usize> {
    let mut path: Vec<usize> = Vec::new();
    loop {
        let (mut taken, mut next) = (path.iter().copied(), None);
        generator.locate(&mut |fork: Fork<'_>| {
            taken.next().or_else(|| {
                next.get_or_insert(fork.ways());
                None
            })
        });
        let starts_in_time = |&way: &usize| {
            turning(generator, &path, way, &Choices::default()).is_some_and(|it| it <= index)
        };
        match next.and_then(|ways| (0..ways).rev().find(starts_in_time)) {
            Some(way) => path.push(way),
            None => return path,
        }
    }
}

/// The index that follows `path`, then takes `way`, and then keeps to `choices` where it can.
fn turning(generator: &impl Gen, path: &[usize], way: usize, choices: &Choices) -> Option<u128> {
    let ways = |fork: Fork<'_>, depth: usize, _| match depth.checked_sub(path.len()) {
        None => vec![path[depth]],
        Some(0) => vec![way],
        _ => (0..fork.ways())
            .sorted_by_key(|&way| {
                fork.choice(way).is_none_or(|(it, name)| choices.get(it) != Some(name))
            })
            .collect(),
    };
    paths(generator, ways).take(PATIENCE).flatten().next().map(|(index, _)| index)
}
