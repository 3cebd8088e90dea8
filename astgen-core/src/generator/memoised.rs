use std::sync::OnceLock;

use super::{Choices, Count, Cursor, Gen, GenError, Guide, value_at};

/// Builds all the values of a small generator at the first use, and clones them from then on.
pub(super) struct Memoised<G: Gen> {
    inner: G,
    values: OnceLock<Vec<Option<G::Item>>>,
}

impl<G: Gen> Memoised<G> {
    pub(super) fn new(inner: G) -> Self {
        Memoised { inner, values: OnceLock::new() }
    }

    fn values(&self) -> &[Option<G::Item>] {
        let indices = || 0..self.inner.count().map_or(0, Count::indices);
        self.values.get_or_init(|| indices().map(|it| value_at(&self.inner, it)).collect())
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
        self.values().get(usize::try_from(index).ok()?)?.clone()
    }

    fn cursor(&self) -> impl Cursor<Item = G::Item> {
        AmongValues { values: self.values(), at: 0 }
    }

    fn describe(&self, index: u128, choices: &mut Choices) -> bool {
        self.inner.describe(index, choices)
    }

    fn locate(&self, guide: &mut dyn Guide) -> Option<u128> {
        self.inner.locate(guide)
    }
}

struct AmongValues<'g, T> {
    values: &'g [Option<T>],
    at: usize,
}

impl<T: Clone + Sync> Cursor for AmongValues<'_, T> {
    type Item = T;

    fn value(&self) -> Option<T> {
        self.values[self.at].clone()
    }

    fn advance(&mut self) -> bool {
        self.at = if self.at + 1 < self.values.len() { self.at + 1 } else { 0 };
        self.at > 0
    }
}
