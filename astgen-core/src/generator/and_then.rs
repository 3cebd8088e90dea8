use std::fmt;

use super::{Choices, Count, Dependent, Gen, GenError, Guide};

/// Made by [`Gen::and_then`]. It is a [`Dependent`] that gives the child's values alone, with the
/// same order, count and cost.
///
/// ```
/// # use astgen_core::{Gen, choices};
/// let numbers = choices("size", [("one", 1), ("two", 2)])
///     .and_then(|&size| choices("sign", [("plus", size), ("minus", -size)]));
/// assert_eq!(numbers.iter()?.collect::<Vec<_>>(), [1, -1, 2, -2]);
/// # Ok::<(), astgen_core::GenError>(())
/// ```
pub struct AndThen<P, F, C>(Dependent<P, F, C>);

impl<P, F, C> AndThen<P, F, C> {
    pub(super) fn new(pairs: Dependent<P, F, C>) -> Self {
        AndThen(pairs)
    }
}

impl<P: Clone, F: Clone, C> Clone for AndThen<P, F, C> {
    fn clone(&self) -> Self {
        AndThen(self.0.clone())
    }
}

impl<P: fmt::Debug, F, C> fmt::Debug for AndThen<P, F, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AndThen").field(&self.0).finish()
    }
}

impl<P: Gen, C: Gen, F: Fn(&P::Item) -> C + Send + Sync> Gen for AndThen<P, F, C> {
    type Item = C::Item;

    fn count(&self) -> Result<Count, GenError> {
        self.0.count()
    }

    fn build(&self, index: u128, choices: &mut Choices) -> Option<C::Item> {
        self.0.build(index, choices).map(|(_, child)| child)
    }

    fn describe(&self, index: u128, choices: &mut Choices) -> bool {
        self.0.describe(index, choices)
    }

    fn locate(&self, guide: &mut dyn Guide) -> Option<u128> {
        self.0.locate(guide)
    }
}
