use super::{
    Choices, Count, Fork, Gen, GenError, Guide,
    choice::{Name, path},
};

/// Made by [`Gen::within`]. Order, count and cost stay the same.
///
/// ```
/// # use astgen_core::{Gen, values};
/// let bit = || values("bit", 0..=1);
/// let pair = (bit().within("high"), bit().within("low"));
/// assert_eq!(pair.choices(2).unwrap().id(), "high.bit=1");
/// ```
#[derive(Clone, Debug)]
pub struct Within<G> {
    inner: G,
    prefix: Name,
}

impl<G> Within<G> {
    pub(super) fn new(inner: G, prefix: Name) -> Self {
        Within { inner, prefix }
    }
}

impl<G: Gen> Gen for Within<G> {
    type Item = G::Item;

    fn count(&self) -> Result<Count, GenError> {
        self.inner.count()
    }

    fn build(&self, index: u128, choices: &mut Choices) -> Option<G::Item> {
        choices.within(&self.prefix, |choices| self.inner.build(index, choices))
    }

    fn describe(&self, index: u128, choices: &mut Choices) -> bool {
        choices.within(&self.prefix, |choices| self.inner.describe(index, choices))
    }

    fn locate(&self, guide: &mut dyn Guide) -> Option<u128> {
        self.inner.locate(&mut PrefixingGuide { prefix: &self.prefix, guide })
    }
}

struct PrefixingGuide<'a> {
    prefix: &'a str,
    guide: &'a mut dyn Guide,
}

impl Guide for PrefixingGuide<'_> {
    fn decide(&mut self, fork: Fork<'_>) -> Option<usize> {
        match fork.table {
            Some((dimension, names)) => {
                self.guide.decide(Fork::named(&path(self.prefix, dimension), names))
            }
            None => self.guide.decide(fork),
        }
    }
}
