//! Going through a generator in order. A cursor keeps its place in each part, so that the next value
//! needs no search and no division.

use super::{Choices, Count, Gen};

/// A place among the indices of a generator that has some.
pub trait Cursor: Send + Sync {
    /// The generator's values.
    type Item;

    /// Builds the value that is here, or gives `None` for a hole.
    fn value(&self) -> Option<Self::Item>;

    /// Moves to the next index. From the last it goes back to the first, and gives `false`.
    fn advance(&mut self) -> bool;
}

impl<T> Cursor for Box<dyn Cursor<Item = T> + '_> {
    type Item = T;

    #[inline]
    fn value(&self) -> Option<T> {
        (**self).value()
    }

    #[inline]
    fn advance(&mut self) -> bool {
        (**self).advance()
    }
}

/// The cursor of any generator, which builds each value from its index.
pub(super) struct AtIndex<'g, G> {
    generator: &'g G,
    index: u128,
    count: u128,
}

impl<'g, G: Gen> AtIndex<'g, G> {
    pub(super) fn new(generator: &'g G) -> Self {
        AtIndex { generator, index: 0, count: generator.count().map_or(0, Count::indices) }
    }
}

impl<G: Gen> Cursor for AtIndex<'_, G> {
    type Item = G::Item;

    fn value(&self) -> Option<G::Item> {
        self.generator.build(self.index, &mut Choices::ignored())
    }

    fn advance(&mut self) -> bool {
        self.index = if self.index + 1 < self.count { self.index + 1 } else { 0 };
        self.index > 0
    }
}
