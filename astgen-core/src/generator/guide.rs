//! Walks over a generator's forks, which reach a few values of a huge space without scanning it.

use super::{Gen, choice::Name};

/// A point at which a generator can go more than one way.
#[derive(Clone, Copy, Debug)]
pub struct Fork<'a> {
    ways: usize,
    pub(super) table: Option<(&'a str, &'a [Name])>,
}

impl<'a> Fork<'a> {
    /// A fork whose ways have no names and are equally simple.
    pub fn unnamed(ways: usize) -> Self {
        Fork { ways, table: None }
    }

    pub(crate) fn named(dimension: &'a str, names: &'a [Name]) -> Self {
        Fork { ways: names.len(), table: Some((dimension, names)) }
    }

    /// How many ways there are.
    pub fn ways(&self) -> usize {
        self.ways
    }

    /// The dimension and the name of the choice that `way` stands for, if it has them.
    pub fn choice(&self, way: usize) -> Option<(&'a str, &'a str)> {
        let (dimension, names) = self.table?;
        Some((dimension, names.get(way)?))
    }

    pub(super) fn departs(&self, way: usize) -> bool {
        way > 0 && self.table.is_some()
    }
}

/// Decides at each fork for [`Gen::locate`].
pub trait Guide {
    /// The way to take, counted from 0, or `None` to give up.
    fn decide(&mut self, fork: Fork<'_>) -> Option<usize>;
}

impl<F: FnMut(Fork<'_>) -> Option<usize>> Guide for F {
    fn decide(&mut self, fork: Fork<'_>) -> Option<usize> {
        self(fork)
    }
}

pub(super) fn tier(generator: &impl Gen, departures: usize) -> impl Iterator<Item = u128> + Send {
    walk(generator, move |fork, way, so_far| so_far < departures || !fork.departs(way))
        .filter_map(move |(index, made)| (made == departures).then_some(index))
}

pub(super) fn find(generator: &impl Gen, id: &str) -> Option<u128> {
    let wanted: Vec<_> = id.split(',').filter_map(|choice| choice.split_once('=')).collect();
    let allowed = |fork: Fork<'_>, way, _| {
        !fork.departs(way) || fork.choice(way).is_some_and(|choice| wanted.contains(&choice))
    };
    walk(generator, allowed)
        .map(|(index, _)| index)
        .find(|&index| generator.choices(index).is_some_and(|choices| choices.id() == id))
}

/// Every index that `allowed` ways lead to, in order, with its number of departures. `allowed` is
/// given a fork, a way, and the departures made before it.
fn walk<A>(generator: &impl Gen, allowed: A) -> impl Iterator<Item = (u128, usize)> + Send
where
    A: Fn(Fork<'_>, usize, usize) -> bool + Send,
{
    let ways = move |fork: Fork<'_>, _, departures| {
        (0..fork.ways).filter(|&way| allowed(fork, way, departures)).collect()
    };
    paths(generator, ways).flatten()
}

/// Where each path ends, depth first: at an index with its number of departures, or nowhere. `ways`
/// is given a fork, and the forks and the departures before it. It lists the ways to try, in order.
pub(super) fn paths<W>(
    generator: &impl Gen,
    ways: W,
) -> impl Iterator<Item = Option<(u128, usize)>> + Send
where
    W: Fn(Fork<'_>, usize, usize) -> Vec<usize> + Send,
{
    let mut odometer = Odometer { ways, wheels: Vec::new(), depth: 0, departures: 0 };
    let mut more = true;
    std::iter::from_fn(move || {
        let found = more
            .then(|| generator.locate(&mut odometer).map(|index| (index, odometer.departures)))?;
        more = odometer.advance();
        Some(found)
    })
}

/// A depth-first search that replays its path from the root each time.
struct Odometer<A> {
    ways: A,
    /// For each fork on the path, the ways left to try. The current one is last.
    wheels: Vec<Vec<usize>>,
    depth: usize,
    departures: usize,
}

impl<A> Odometer<A> {
    fn advance(&mut self) -> bool {
        (self.depth, self.departures) = (0, 0);
        while let Some(wheel) = self.wheels.last_mut() {
            wheel.pop();
            if !wheel.is_empty() {
                return true;
            }
            self.wheels.pop();
        }
        false
    }
}

impl<A: Fn(Fork<'_>, usize, usize) -> Vec<usize>> Guide for Odometer<A> {
    fn decide(&mut self, fork: Fork<'_>) -> Option<usize> {
        if self.depth == self.wheels.len() {
            self.wheels
                .push((self.ways)(fork, self.depth, self.departures).into_iter().rev().collect());
        }
        let way = *self.wheels[self.depth].last()?;
        self.depth += 1;
        self.departures += usize::from(fork.departs(way));
        Some(way)
    }
}
