//! The [`Gen`] trait. Each combinator has a file of its own.

mod and_then;
mod boxed;
mod chain;
mod check;
mod choice;
mod collections;
mod count;
mod covering;
mod cursor;
mod dependent;
mod filter;
mod guide;
mod labelled;
mod literal;
mod map;
mod memoised;
mod panics;
mod pinned;
mod product;
mod recursive;
mod scope;
mod shareable;
mod shrink;
mod shuffle;
#[cfg(feature = "proptest")]
mod strategy;
mod sum;
mod table;
#[cfg(feature = "arbitrary")]
mod unstructured;
mod within;

use std::fmt::Debug;

use rayon::iter::{IntoParallelIterator, ParallelIterator};

pub use and_then::AndThen;
pub use boxed::BoxGen;
pub use chain::Chain;
pub use choice::{Choice, Choices};
pub(crate) use choice::{ChoiceRole, Name};
pub use collections::{fresh_names, optional, permutations, sequences, subsets};
pub use count::{Count, GenError};
use cursor::{AtIndex, Cursor};
pub use dependent::Dependent;
pub use filter::Filter;
pub use guide::{Fork, Guide};
pub use labelled::Labelled;
pub use literal::{Literal, literal};
pub use map::Map;
use panics::{naming_choices, value_at};
pub use pinned::Pinned;
pub use product::{Product, product};
pub(crate) use recursive::LARGEST;
pub use recursive::{Recursive, Smaller, recursive};
pub use scope::Scope;
pub use shareable::Shareable;
pub use shuffle::Shuffled;
#[cfg(feature = "proptest")]
pub use strategy::{GenStrategy, GenValueTree, strategy};
pub use sum::{Sum, alternatives, concat};
pub use table::{Table, choices, values};
#[cfg(feature = "arbitrary")]
pub use unstructured::from_unstructured;
pub use within::Within;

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
///
/// # Panics in closures
///
/// If a closure given to [`map`](Gen::map), [`filter`](Gen::filter), [`and_then`](Gen::and_then) or
/// [`dependent`](Gen::dependent) panics, the panic goes on with the choices that led there. To find
/// them, the closures that decide whether that value exists are called once more.
///
/// ```should_panic
/// # use astgen_core::{Gen, values};
/// (values("a", 0..3), values("b", 0..3)).map(|(a, b)| 6 / (3 - a - b)).check(drop);
/// // the generator panics at `a=1,b=2`: attempt to divide by zero
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a generator",
    label = "this has to implement `Gen`",
    note = "make one of a range, an array or a `Vec` with `values(\"name\", ..)` or `choices(\"name\", ..)`, and of one value with `literal(..)`",
    note = "a tuple of two to eight generators is one too; to use a generator twice, clone it, after `.boxed()` if need be"
)]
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

    /// A cursor at the first index. There has to be one.
    #[doc(hidden)]
    fn cursor(&self) -> impl Cursor<Item = Self::Item>
    where
        Self: Sized,
    {
        AtIndex::new(self)
    }

    /// The value at `index`, or `None` for a hole.
    fn nth(&self, index: u128) -> Result<Option<Self::Item>, GenError> {
        Ok(value_at(self, self.count()?.holding(index)?))
    }

    /// The value at `index` with the choices that lead to it, or `None` for a hole.
    fn nth_with_choices(&self, index: u128) -> Result<Option<(Self::Item, Choices)>, GenError> {
        let index = self.count()?.holding(index)?;
        let mut choices = Choices::default();
        let value = naming_choices(self, index, || self.build(index, &mut choices));
        Ok(value.map(|value| (value, choices)))
    }

    /// The choices that lead to `index`, or `None` if no value is there.
    fn choices(&self, index: u128) -> Option<Choices> {
        let mut choices = Choices::default();
        naming_choices(self, index, || self.describe(index, &mut choices)).then_some(choices)
    }

    /// Every value in order, built on demand. It keeps its place in each tuple, `map` and large
    /// [`concat()`], which is quicker than asking for each index.
    fn iter(&self) -> Result<impl Iterator<Item = Self::Item>, GenError>
    where
        Self: Sized,
    {
        let mut cursor = None;
        Ok((0..self.count()?.indices()).filter_map(move |index| {
            naming_choices(self, index, || {
                if let Some(cursor) = &mut cursor {
                    Cursor::advance(cursor);
                }
                cursor.get_or_insert_with(|| self.cursor()).value()
            })
        }))
    }

    /// Every value in order, with the choices that lead to it. Use it to test values in batches, and
    /// still say which one fails.
    ///
    /// ```
    /// # use astgen_core::{Gen, values};
    /// let odd = values("n", 0..4).filter(|n| n % 2 == 1);
    /// let named: Vec<_> = odd.iter_with_choices()?.map(|(n, choices)| (n, choices.id())).collect();
    /// assert_eq!(named, [(1, "n=1".to_owned()), (3, "n=3".to_owned())]);
    /// # Ok::<(), astgen_core::GenError>(())
    /// ```
    fn iter_with_choices(&self) -> Result<impl Iterator<Item = (Self::Item, Choices)>, GenError>
    where
        Self: Sized,
    {
        Ok((0..self.count()?.indices()).filter_map(|index| self.nth_with_choices(index).ok()?))
    }

    /// Every `of`-th value, starting with the one at `index`. The shards of one `of` hold each value
    /// once, and skip the others without building them.
    ///
    /// ```
    /// # use astgen_core::{Gen, values};
    /// assert_eq!(values("n", 0..7).shard(1, 3)?.collect::<Vec<_>>(), [1, 4]);
    /// # Ok::<(), astgen_core::GenError>(())
    /// ```
    fn shard(&self, index: u128, of: u128) -> Result<impl Iterator<Item = Self::Item>, GenError>
    where
        Self: Sized,
    {
        if index >= of {
            return Err(GenError::NoSuchShard { index, of });
        }
        let turns = 0..self.count()?.indices().saturating_sub(index).div_ceil(of);
        Ok(turns.filter_map(move |turn| value_at(self, index + turn * of)))
    }

    /// Every value, on rayon's threads. `collect` keeps the order. Where the values cannot be sent
    /// between threads, [`map`](Gen::map) them to what you need of them first.
    ///
    /// ```
    /// # use astgen_core::{Gen, values};
    /// use astgen_core::rayon::prelude::*;
    /// assert_eq!(values("n", 1..=100).par_iter()?.sum::<u32>(), 5050);
    /// # Ok::<(), astgen_core::GenError>(())
    /// ```
    fn par_iter(&self) -> Result<impl ParallelIterator<Item = Self::Item>, GenError>
    where
        Self: Sized,
        Self::Item: Send,
    {
        let indices = (0..self.count()?.indices()).into_par_iter();
        Ok(indices.filter_map(|index| value_at(self, index)))
    }

    /// Every value once, in a uniformly shuffled order that `seed` decides, so the first n are a
    /// sample without repeats. It needs no memory. Holes cost time, as they do in [`iter`](Gen::iter).
    ///
    /// ```
    /// # use astgen_core::{Gen, permutations};
    /// assert_eq!(permutations("order", 0..30).sample(7)?.take(3).count(), 3);
    /// # Ok::<(), astgen_core::GenError>(())
    /// ```
    fn sample(&self, seed: u64) -> Result<impl Iterator<Item = Self::Item>, GenError>
    where
        Self: Sized,
    {
        let indices = Shuffled::new(self.count()?.indices(), seed);
        Ok(indices.filter_map(|index| value_at(self, index)))
    }

    /// The indices of a few values among which every combination of `strength` choices occurs,
    /// picked greedily. A combination that a filter or a dependency allows only with more than
    /// `strength` departures is not sought. The cost follows the number of combinations.
    ///
    /// ```
    /// # use astgen_core::{Gen, product, values};
    /// let switches = product((0..10).map(|at| values(format!("switch{at}"), [false, true])));
    /// assert!(switches.covering(2)?.len() <= 12);
    /// # Ok::<(), astgen_core::GenError>(())
    /// ```
    fn covering(&self, strength: usize) -> Result<Vec<u128>, GenError>
    where
        Self: Sized,
    {
        self.count().map(|_| covering::covering(self, strength))
    }

    /// From the index of a value that `fails`, the index of a simpler one that fails too. It drops
    /// departures or makes one simpler, keeps the rest where it can, and stops when nothing helps.
    ///
    /// ```
    /// # use astgen_core::{Gen, sequences, values};
    /// let lists = sequences("list", values("n", 0..10), 0..=20);
    /// let last = lists.count()?.indices() - 1;
    /// let simpler = lists.shrink(last, |list| list.iter().any(|&n| n > 6));
    /// assert_eq!(lists.nth(simpler)?, Some(vec![7]));
    /// # Ok::<(), astgen_core::GenError>(())
    /// ```
    fn shrink(&self, index: u128, fails: impl FnMut(Self::Item) -> bool) -> u128
    where
        Self: Sized,
    {
        shrink::shrink(self, index, fails)
    }

    /// For a `#[test]`: calls `property`, which asserts, on every value in order.
    ///
    /// # Panics
    ///
    /// At the first value that fails, which is the smallest, with that value, its choices and the
    /// assertion's message. Also if there are no values, or they cannot be counted.
    ///
    /// ```should_panic
    /// # use astgen_core::{Gen, values};
    /// (values("a", 0..5), values("b", 0..5)).check(|(a, b)| assert!(a * b < 6));
    /// // the property fails on value 13, after 13 that pass
    /// // choices: a=2,b=3
    /// ```
    #[track_caller]
    fn check(&self, property: impl FnMut(Self::Item))
    where
        Self: Sized,
        Self::Item: Debug,
    {
        check::check(self, property);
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
        F: Fn(Self::Item) -> T + Shareable,
    {
        Map::new(self, transform)
    }

    /// Leaves out the values that fail `keep`. See [`Filter`].
    fn filter<F>(self, keep: F) -> Filter<Self, F>
    where
        Self: Sized,
        F: Fn(&Self::Item) -> bool + Shareable,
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
    fn dependent<G, F>(self, child: F) -> Dependent<Self, F, G>
    where
        Self: Sized,
        G: Gen,
        F: Fn(&Self::Item) -> G + Shareable,
    {
        Dependent::new(self, child)
    }

    /// Replaces each value by those of a generator that depends on it. See [`AndThen`].
    fn and_then<G, F>(self, child: F) -> AndThen<Self, F, G>
    where
        Self: Sized,
        G: Gen,
        F: Fn(&Self::Item) -> G + Shareable,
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

    /// Puts `prefix` before the name of each dimension, so that one generator can be used twice. See
    /// [`Within`].
    fn within(self, prefix: impl Into<Name>) -> Within<Self>
    where
        Self: Sized,
    {
        Within::new(self, prefix.into())
    }

    /// Erases the generator's type, so that it can stand beside others in a list or a `match`, and be
    /// cloned cheaply.
    fn boxed(self) -> BoxGen<Self::Item>
    where
        Self: Sized + 'static,
    {
        BoxGen::new(self)
    }
}
