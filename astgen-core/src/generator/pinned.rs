use super::{Choices, Count, Fork, Gen, GenError, Guide};

/// Made by [`Gen::pinned`]. Like a filter, it keeps indices and leaves holes. The pinned choice is
/// no longer a departure, so the tiers start from it.
///
/// ```
/// # use astgen_core::{Gen, choices};
/// let digit = |name| choices(name, [("zero", 0), ("one", 1), ("two", 2)]);
/// let twenties = (digit("tens"), digit("ones")).pinned("tens", "two");
/// let simplest: Vec<_> = twenties.tier(0).filter_map(|index| twenties.nth(index).ok()?).collect();
/// assert_eq!(simplest, [(2, 0)]);
/// ```
#[derive(Clone, Debug)]
pub struct Pinned<G> {
    inner: G,
    dimension: String,
    name: String,
}

impl<G> Pinned<G> {
    pub(super) fn new(inner: G, dimension: String, name: String) -> Self {
        Pinned { inner, dimension, name }
    }

    fn accepts(&self, choices: &mut Choices) -> bool {
        choices.pin(&self.dimension);
        choices.get(&self.dimension) == Some(&self.name)
    }
}

impl<G: Gen> Gen for Pinned<G> {
    type Item = G::Item;

    fn count(&self) -> Result<Count, GenError> {
        Ok(Count::at_most(self.inner.count()?.indices()))
    }

    fn build(&self, index: u128, choices: &mut Choices) -> Option<G::Item> {
        if choices.is_ignored() {
            return self.build(index, &mut Choices::default());
        }
        self.inner.build(index, choices).filter(|_| self.accepts(choices))
    }

    fn describe(&self, index: u128, choices: &mut Choices) -> bool {
        if choices.is_ignored() {
            return self.describe(index, &mut Choices::default());
        }
        self.inner.describe(index, choices) && self.accepts(choices)
    }

    fn locate(&self, guide: &mut dyn Guide) -> Option<u128> {
        self.inner.locate(&mut PinningGuide { choice: (&self.dimension, &self.name), guide })
    }
}

struct PinningGuide<'a> {
    choice: (&'a str, &'a str),
    guide: &'a mut dyn Guide,
}

impl Guide for PinningGuide<'_> {
    fn decide(&mut self, fork: Fork<'_>) -> Option<usize> {
        match fork.choice(0) {
            Some((dimension, _)) if dimension == self.choice.0 => {
                (0..fork.ways()).find(|&way| fork.choice(way) == Some(self.choice))
            }
            _ => self.guide.decide(fork),
        }
    }
}
