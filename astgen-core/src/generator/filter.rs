use std::fmt;

use super::{Choices, Count, Gen, GenError, Guide};

/// Made by [`Gen::filter`]. Every value keeps its index and a rejected one leaves a hole, so the
/// count becomes an upper bound. A hole costs as much as a value: prefer [`Gen::dependent`].
///
/// ```
/// # use astgen_core::{Gen, choices};
/// let odd = choices("n", [("one", 1), ("two", 2), ("three", 3)]).filter(|n| n % 2 == 1);
/// assert_eq!(odd.count()?.to_string(), "at most 3");
/// assert_eq!((odd.nth(1)?, odd.nth(2)?), (None, Some(3)));
/// # Ok::<(), astgen_core::GenError>(())
/// ```
#[derive(Clone)]
pub struct Filter<G, F> {
    inner: G,
    keep: F,
}

impl<G, F> Filter<G, F> {
    pub(super) fn new(inner: G, keep: F) -> Self {
        Filter { inner, keep }
    }
}

impl<G: fmt::Debug, F> fmt::Debug for Filter<G, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Filter").field("inner", &self.inner).finish_non_exhaustive()
    }
}

impl<G: Gen, F: Fn(&G::Item) -> bool + Send + Sync> Gen for Filter<G, F> {
    type Item = G::Item;

    fn count(&self) -> Result<Count, GenError> {
        Ok(Count::at_most(self.inner.count()?.indices()))
    }

    fn build(&self, index: u128, choices: &mut Choices) -> Option<G::Item> {
        self.inner.build(index, choices).filter(&self.keep)
    }

    fn locate(&self, guide: &mut dyn Guide) -> Option<u128> {
        self.inner.locate(guide)
    }
}
