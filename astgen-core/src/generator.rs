//! The [`Gen`] trait. Each combinator has a file of its own.

mod and_then;
mod chain;
mod choice;
mod count;
mod dependent;
mod filter;
mod guide;
mod labelled;
mod literal;
mod map;
mod pinned;
mod product;
mod scope;
mod shuffle;
mod table;

use std::sync::Arc;

pub use and_then::AndThen;
pub use chain::Chain;
pub use choice::{Choice, Choices};
pub use count::{Count, GenError};
pub use dependent::Dependent;
pub use filter::Filter;
pub use guide::{Fork, Guide};
pub use labelled::Labelled;
pub use literal::{Literal, literal};
pub use map::Map;
pub use pinned::Pinned;
pub use scope::Scope;
pub use shuffle::Shuffled;
pub use table::{Table, choices};

/// A finite, ordered space of values that can count itself and build any one of them directly.
///
/// A generator is shared between threads, but its values need not be: each thread builds its own
/// by index.
///
/// # Products
///
/// A tuple of generators is their product. The last varies fastest, the counts multiply, and a
/// value costs one value of each part.
///
/// ```
/// # use astgen_core::{Gen, choices};
/// let bit = |name| choices(name, [("off", 0), ("on", 1)]);
/// let pairs: Vec<_> = (bit("high"), bit("low")).iter()?.collect();
/// assert_eq!(pairs, [(0, 0), (0, 1), (1, 0), (1, 1)]);
/// # Ok::<(), astgen_core::GenError>(())
/// ```
pub trait Gen: Send + Sync {
    /// The values.
    type Item;

    /// The number of indices. It is an upper bound on the values where a filter leaves holes.
    fn count(&self) -> Result<Count, GenError>;

    /// Builds the value at `index` and records the choices that lead to it. Gives `None` for a
    /// hole or an index out of range; [`nth`](Gen::nth) tells those apart.
    fn build(&self, index: u128, choices: &mut Choices) -> Option<Self::Item>;

    /// The index that is reached when `guide` decides at every fork, or `None` at a dead end.
    /// The index may be a hole.
    fn locate(&self, guide: &mut dyn Guide) -> Option<u128>;

    /// Records the choices that lead to `index` and says whether a value is there, building no
    /// more than it must.
    fn describe(&self, index: u128, choices: &mut Choices) -> bool {
        self.build(index, choices).is_some()
    }

    /// The value at `index`, or `None` for a hole.
    fn nth(&self, index: u128) -> Result<Option<Self::Item>, GenError> {
        Ok(self.nth_with_choices(index)?.map(|(value, _)| value))
    }

    /// The value at `index` with the choices that lead to it, or `None` for a hole.
    fn nth_with_choices(&self, index: u128) -> Result<Option<(Self::Item, Choices)>, GenError> {
        let count = self.count()?.indices();
        if index >= count {
            return Err(GenError::OutOfRange { index, count });
        }
        let mut choices = Choices::default();
        Ok(self.build(index, &mut choices).map(|value| (value, choices)))
    }

    /// The choices that lead to `index`, or `None` if no value is there.
    fn choices(&self, index: u128) -> Option<Choices> {
        let mut choices = Choices::default();
        self.describe(index, &mut choices).then_some(choices)
    }

    /// Every value in order, built on demand.
    fn iter(&self) -> Result<impl Iterator<Item = Self::Item>, GenError>
    where
        Self: Sized,
    {
        let indices = 0..self.count()?.indices();
        Ok(indices.filter_map(|index| self.build(index, &mut Choices::default())))
    }

    /// The indices at which exactly `departures` choices are not the simplest of their table.
    ///
    /// Tier 1 tries every choice and tier 2 every pair, each in the simplest company it can have.
    /// The cost follows the size of the tiers up to this one, not the size of the space.
    ///
    /// ```
    /// # use astgen_core::{Gen, choices};
    /// let digit = |name| choices(name, [("zero", 0), ("one", 1), ("two", 2)]);
    /// let numbers = (digit("tens"), digit("ones")).map(|(tens, ones)| 10 * tens + ones);
    /// let tier: Vec<_> = numbers.tier(1).filter_map(|index| numbers.nth(index).ok()?).collect();
    /// assert_eq!(tier, [1, 2, 10, 20]);
    /// ```
    fn tier(&self, departures: usize) -> impl Iterator<Item = u128> + Send
    where
        Self: Sized,
    {
        guide::tier(self, departures)
    }

    /// The index of the value whose [`Choices::id`] is `id`.
    fn find(&self, id: &str) -> Option<u128>
    where
        Self: Sized,
    {
        guide::find(self, id)
    }

    /// Transforms each value. See [`Map`].
    fn map<T, F>(self, transform: F) -> Map<Self, F>
    where
        Self: Sized,
        F: Fn(Self::Item) -> T + Send + Sync,
    {
        Map::new(self, transform)
    }

    /// Leaves out the values that fail `keep`. See [`Filter`].
    fn filter<F>(self, keep: F) -> Filter<Self, F>
    where
        Self: Sized,
        F: Fn(&Self::Item) -> bool + Send + Sync,
    {
        Filter::new(self, keep)
    }

    /// These values, then those of `next`. See [`Chain`].
    fn chain<G>(self, next: G) -> Chain<Self, G>
    where
        Self: Sized,
        G: Gen<Item = Self::Item>,
    {
        Chain::new(self, next)
    }

    /// Pairs each value with every value of a generator that depends on it. See [`Dependent`].
    fn dependent<G, F>(self, child: F) -> Dependent<Self, F>
    where
        Self: Sized,
        G: Gen,
        F: Fn(&Self::Item) -> G + Send + Sync,
    {
        Dependent::new(self, child)
    }

    /// Replaces each value by those of a generator that depends on it. See [`AndThen`].
    fn and_then<G, F>(self, child: F) -> AndThen<Self, F>
    where
        Self: Sized,
        G: Gen,
        F: Fn(&Self::Item) -> G + Send + Sync,
    {
        AndThen::new(self.dependent(child))
    }

    /// Names this generator among those it is chained to. See [`Labelled`].
    fn labelled(self, dimension: &'static str, name: &'static str) -> Labelled<Self>
    where
        Self: Sized,
    {
        Labelled::new(self, dimension, name)
    }

    /// Keeps the values that have the choice `name` for `dimension`. See [`Pinned`].
    fn pinned(self, dimension: impl Into<String>, name: impl Into<String>) -> Pinned<Self>
    where
        Self: Sized,
    {
        Pinned::new(self, dimension.into(), name.into())
    }

    /// Erases the generator's type.
    fn boxed(self) -> BoxGen<Self::Item>
    where
        Self: Sized + 'static,
    {
        BoxGen(Arc::new(self))
    }
}

/// A generator of any type. Clones share it.
pub struct BoxGen<T>(Arc<dyn Gen<Item = T>>);

impl<T> Clone for BoxGen<T> {
    fn clone(&self) -> Self {
        BoxGen(Arc::clone(&self.0))
    }
}

impl<T> Gen for BoxGen<T> {
    type Item = T;

    fn count(&self) -> Result<Count, GenError> {
        self.0.count()
    }

    fn build(&self, index: u128, choices: &mut Choices) -> Option<T> {
        self.0.build(index, choices)
    }

    fn describe(&self, index: u128, choices: &mut Choices) -> bool {
        self.0.describe(index, choices)
    }

    fn locate(&self, guide: &mut dyn Guide) -> Option<u128> {
        self.0.locate(guide)
    }
}
