use std::sync::OnceLock;

use super::{Choices, Count, Gen, GenError, Guide, value_at};

/// Builds all the values of a small generator at the first use, and clones them from then on.
pub(super) struct Memoised<G: Gen> {
    inner: G,
    values: OnceLock<Vec<Option<G::Item>>>,
}

impl<G: Gen> Memoised<G> {
    pub(super) fn new(inner: G) -> Self {
        Memoised { inner, values: OnceLock::new() }
    }
}

impl<G: Gen<Item: Clone + Send + Sync>> Gen for Memoised<G> {
    type Item = G::Item;

    fn count(&self) -> Result<Count, GenError> {
        self.inner.count()
    }

    fn build(&self, index: u128, choices: &mut Choices) -> Option<G::Item> {
        if !choices.is_ignored() {
            return self.inner.build(index, choices);
        }
        let all = || {
            (0..self.count().map_or(0, Count::indices))
                .map(|it| value_at(&self.inner, it))
                .collect()
        };
        self.values.get_or_init(all).get(usize::try_from(index).ok()?)?.clone()
    }

    fn describe(&self, index: u128, choices: &mut Choices) -> bool {
        self.inner.describe(index, choices)
    }

    fn locate(&self, guide: &mut dyn Guide) -> Option<u128> {
        self.inner.locate(guide)
    }
}
