use super::{Choices, Count, Fork, Gen, GenError, Guide};

/// Made by [`Gen::chain`]. The first generator's values come before the second's, the counts add
/// up, and neither side counts as simpler. [`Gen::labelled`] keeps their ids apart.
///
/// ```
/// # use astgen_core::{Gen, literal};
/// assert_eq!(literal('a').chain(literal('b')).iter()?.collect::<String>(), "ab");
/// # Ok::<(), astgen_core::GenError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Chain<A, B> {
    first: A,
    second: B,
}

impl<A, B> Chain<A, B> {
    pub(super) fn new(first: A, second: B) -> Self {
        Chain { first, second }
    }
}

impl<A: Gen, B: Gen<Item = A::Item>> Gen for Chain<A, B> {
    type Item = A::Item;

    fn count(&self) -> Result<Count, GenError> {
        self.first.count()?.plus(self.second.count()?)
    }

    fn build(&self, index: u128, choices: &mut Choices) -> Option<A::Item> {
        match index.checked_sub(self.first.count().ok()?.indices()) {
            None => self.first.build(index, choices),
            Some(index) => self.second.build(index, choices),
        }
    }

    fn describe(&self, index: u128, choices: &mut Choices) -> bool {
        self.first.count().is_ok_and(|first| match index.checked_sub(first.indices()) {
            None => self.first.describe(index, choices),
            Some(index) => self.second.describe(index, choices),
        })
    }

    fn locate(&self, guide: &mut dyn Guide) -> Option<u128> {
        match guide.decide(Fork::unnamed(2))? {
            0 => self.first.locate(guide),
            _ => self.first.count().ok()?.indices().checked_add(self.second.locate(guide)?),
        }
    }
}
