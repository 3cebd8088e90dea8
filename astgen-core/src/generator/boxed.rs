use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use super::{Choices, Count, Cursor, Gen, GenError, Guide};

/// A generator of any type. Clones share it, and it counts itself only once.
pub struct BoxGen<T>(Arc<GenWithCount<dyn ErasedGen<Item = T>>>);

/// Gives the cursor of a generator whose type is not known.
trait ErasedGen: Gen {
    fn boxed_cursor(&self) -> Box<dyn Cursor<Item = Self::Item> + '_>;
}

impl<G: Gen> ErasedGen for G {
    fn boxed_cursor(&self) -> Box<dyn Cursor<Item = G::Item> + '_> {
        Box::new(self.cursor())
    }
}

struct GenWithCount<G: ?Sized> {
    count: OnceLock<Result<Count, GenError>>,
    inner: G,
}

impl<T> BoxGen<T> {
    pub(super) fn new(inner: impl Gen<Item = T> + 'static) -> Self {
        BoxGen(Arc::new(GenWithCount { count: OnceLock::new(), inner }))
    }
}

impl<T: 'static> BoxGen<T> {
    /// The generator of nothing.
    pub fn empty() -> Self {
        super::concat::<BoxGen<T>>([]).boxed()
    }

    /// A generator that answers every question with `error`.
    pub(crate) fn failing(error: GenError) -> Self {
        BoxGen(Arc::new(GenWithCount { count: OnceLock::from(Err(error)), inner: BoxGen::empty() }))
    }
}

impl<T> Clone for BoxGen<T> {
    fn clone(&self) -> Self {
        BoxGen(Arc::clone(&self.0))
    }
}

impl<T> fmt::Debug for BoxGen<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoxGen").finish_non_exhaustive()
    }
}

impl<T> Gen for BoxGen<T> {
    type Item = T;

    #[inline]
    fn count(&self) -> Result<Count, GenError> {
        self.0.count.get_or_init(|| self.0.inner.count()).as_ref().copied().map_err(GenError::clone)
    }

    fn build(&self, index: u128, choices: &mut Choices) -> Option<T> {
        self.0.inner.build(index, choices)
    }

    fn cursor(&self) -> impl Cursor<Item = T> {
        self.0.inner.boxed_cursor()
    }

    fn describe(&self, index: u128, choices: &mut Choices) -> bool {
        self.0.inner.describe(index, choices)
    }

    fn locate(&self, guide: &mut dyn Guide) -> Option<u128> {
        self.0.inner.locate(guide)
    }
}
