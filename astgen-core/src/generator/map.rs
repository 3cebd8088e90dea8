use std::fmt;

use super::{Choices, Count, Cursor, Gen, GenError, Guide};

/// Made by [`Gen::map`]. Order and count stay the same. The function runs only when a value is
/// built, so costly work belongs in the last `map`.
///
/// ```
/// # use astgen_core::{Gen, literal};
/// assert_eq!(literal(4).map(|n| n * n).nth(0), Ok(Some(16)));
/// ```
#[derive(Clone)]
pub struct Map<G, F> {
    inner: G,
    transform: F,
}

impl<G, F> Map<G, F> {
    pub(super) fn new(inner: G, transform: F) -> Self {
        Map { inner, transform }
    }
}

impl<G: fmt::Debug, F> fmt::Debug for Map<G, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map").field("inner", &self.inner).finish_non_exhaustive()
    }
}

impl<G: Gen, T, F: Fn(G::Item) -> T + Send + Sync> Gen for Map<G, F> {
    type Item = T;

    fn count(&self) -> Result<Count, GenError> {
        self.inner.count()
    }

    fn build(&self, index: u128, choices: &mut Choices) -> Option<T> {
        self.inner.build(index, choices).map(&self.transform)
    }

    fn cursor(&self) -> impl Cursor<Item = T> {
        Map::new(self.inner.cursor(), &self.transform)
    }

    fn describe(&self, index: u128, choices: &mut Choices) -> bool {
        self.inner.describe(index, choices)
    }

    fn locate(&self, guide: &mut dyn Guide) -> Option<u128> {
        self.inner.locate(guide)
    }
}

impl<C: Cursor, T, F: Fn(C::Item) -> T + Sync> Cursor for Map<C, &F> {
    type Item = T;

    #[inline]
    fn value(&self) -> Option<T> {
        self.inner.value().map(self.transform)
    }

    #[inline]
    fn advance(&mut self) -> bool {
        self.inner.advance()
    }
}
