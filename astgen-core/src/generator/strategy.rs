//! A generator as a strategy of `proptest`.

use std::{collections::HashSet, fmt, iter};

use proptest::{
    strategy::{NewTree, Strategy, ValueTree},
    test_runner::{Reason, TestRunner},
};

use super::{BoxGen, Gen, Shuffled, shrink::candidates, value_at};

/// How many indices are drawn independently, before a search without repeats.
const DRAWS: usize = 64;
/// How many holes that search passes before it gives up.
const MOST_HOLES: usize = 1 << 20;
/// Shrinking tries every simpler choice of a table if there are no more than this.
const FEW_WAYS: usize = 32;

/// The values of `generator` as a [`Strategy`]. It needs the feature `proptest`.
///
/// Each value is equally likely, so most of a recursive generator's are of its largest size. A
/// failure shrinks as in [`Gen::shrink`], toward simpler choices and only to values of the generator.
///
/// A filter's holes are passed over, and do not count as rejections. The test is aborted, with the
/// reason, if the generator has no values, cannot be counted, or gives a million holes in a row.
///
/// ```
/// use astgen_core::{sequences, strategy, values};
/// use proptest::prelude::*;
///
/// let words = sequences("word", values("letter", 'a'..='z'), 0..=20);
/// proptest!(|(word in strategy(words), times in 0..4usize)| {
///     prop_assert_eq!(word.repeat(times).len(), word.len() * times);
/// });
/// ```
pub fn strategy<G: Gen<Item: fmt::Debug> + 'static>(generator: G) -> GenStrategy<G::Item> {
    GenStrategy(generator.boxed())
}

/// Made by [`strategy`].
#[derive(Debug)]
#[must_use = "a strategy does nothing until a test draws from it"]
pub struct GenStrategy<T>(BoxGen<T>);

impl<T> Clone for GenStrategy<T> {
    fn clone(&self) -> Self {
        GenStrategy(self.0.clone())
    }
}

impl<T: fmt::Debug> Strategy for GenStrategy<T> {
    type Tree = GenValueTree<T>;
    type Value = T;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        Ok(GenValueTree {
            generator: self.0.clone(),
            failing: random_index(&self.0, runner)?,
            on_trial: None,
            untried: None,
            tried: HashSet::new(),
        })
    }
}

fn random_index(generator: &impl Gen, runner: &mut TestRunner) -> Result<u128, Reason> {
    const EMPTY: &str = "the generator has no values";
    let count = generator.count().map_err(|error| error.to_string())?;
    if count.indices() == 0 {
        return Err(EMPTY.into());
    }
    let has_value = |&index: &u128| count.exact().is_some() || generator.choices(index).is_some();
    for _ in 0..DRAWS {
        let index = (0..count.indices()).new_tree(runner)?.current();
        if has_value(&index) {
            return Ok(index);
        }
    }
    // Without repeats, a rare value is found for certain, and a generator of holes is known as such.
    let seed = proptest::num::u64::ANY.new_tree(runner)?.current();
    Shuffled::new(count.indices(), seed).take(MOST_HOLES).find(has_value).ok_or_else(|| {
        if count.indices() <= MOST_HOLES as u128 {
            format!("{EMPTY}: all {} are filtered out", count.indices()).into()
        } else {
            format!(
                "the generator's filters rejected {MOST_HOLES} values in a row; use `dependent` or `Table::only`, which leave no holes"
            )
            .into()
        }
    })
}

/// A value of a [`GenStrategy`], and how far it has been shrunk.
#[derive(Debug)]
pub struct GenValueTree<T> {
    generator: BoxGen<T>,
    /// The simplest index that is known to fail.
    failing: u128,
    /// The simpler index that `proptest` is testing.
    on_trial: Option<u128>,
    /// The candidates of `failing` that are left, once they are needed.
    untried: Option<std::vec::IntoIter<u128>>,
    tried: HashSet<u128>,
}

impl<T> Clone for GenValueTree<T> {
    fn clone(&self) -> Self {
        GenValueTree {
            generator: self.generator.clone(),
            untried: self.untried.clone(),
            tried: self.tried.clone(),
            ..*self
        }
    }
}

impl<T> GenValueTree<T> {
    fn next_candidate(&mut self) -> Option<u128> {
        let GenValueTree { generator, failing, untried, tried, .. } = self;
        let untried = untried.get_or_insert_with(|| {
            candidates(generator, *failing, earlier_ways).collect::<Vec<_>>().into_iter()
        });
        untried.find(|&index| tried.insert(index) && generator.choices(index).is_some())
    }
}

/// `proptest` allows only so many steps, so in a long table each step halves the distance to `way`.
fn earlier_ways(way: usize) -> Vec<usize> {
    if way <= FEW_WAYS {
        return (0..way).collect();
    }
    let distances = iter::successors(Some(way), |&it| (it > 1).then_some(it / 2));
    distances.map(|distance| way - distance).collect()
}

impl<T: fmt::Debug> ValueTree for GenValueTree<T> {
    type Value = T;

    fn current(&self) -> T {
        let index = self.on_trial.unwrap_or(self.failing);
        value_at(&self.generator, index).expect("a generator repeats itself")
    }

    /// The current value fails.
    fn simplify(&mut self) -> bool {
        if let Some(simpler) = self.on_trial {
            (self.failing, self.untried) = (simpler, None);
        }
        self.on_trial = self.next_candidate();
        self.on_trial.is_some()
    }

    /// The current value passes. After the last candidate comes the failing value again.
    fn complicate(&mut self) -> bool {
        let was_on_trial = self.on_trial.is_some();
        if was_on_trial {
            self.on_trial = self.next_candidate();
        }
        was_on_trial
    }
}
