use super::{Choices, Count, Gen, GenError, Guide, choice::ChoiceRole};

/// Made by [`Gen::labelled`]. Order, count and cost stay the same, and every value gains a choice
/// that is part of its id but is no departure.
///
/// ```
/// # use astgen_core::{Gen, literal};
/// let sign = literal(1).labelled("sign", "plus").chain(literal(-1).labelled("sign", "minus"));
/// assert_eq!(sign.find("sign=minus"), Some(1));
/// assert_eq!(sign.tier(0).count(), 2);
/// ```
#[derive(Clone, Debug)]
pub struct Labelled<G> {
    inner: G,
    dimension: &'static str,
    name: &'static str,
}

impl<G> Labelled<G> {
    pub(super) fn new(inner: G, dimension: &'static str, name: &'static str) -> Self {
        Labelled { inner, dimension, name }
    }
}

impl<G: Gen> Gen for Labelled<G> {
    type Item = G::Item;

    fn count(&self) -> Result<Count, GenError> {
        self.inner.count()
    }

    fn build(&self, index: u128, choices: &mut Choices) -> Option<G::Item> {
        choices.push(&self.dimension.into(), &self.name.into(), ChoiceRole::Label);
        self.inner.build(index, choices)
    }

    fn describe(&self, index: u128, choices: &mut Choices) -> bool {
        choices.push(&self.dimension.into(), &self.name.into(), ChoiceRole::Label);
        self.inner.describe(index, choices)
    }

    fn locate(&self, guide: &mut dyn Guide) -> Option<u128> {
        self.inner.locate(guide)
    }
}
