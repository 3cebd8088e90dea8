use super::{Choices, Count, Gen, GenError, Guide, Shareable};

/// The generator of one value, cloned when it is built.
///
/// ```
/// # use astgen_core::{Gen, literal};
/// assert_eq!(literal("only").iter()?.collect::<Vec<_>>(), ["only"]);
/// # Ok::<(), astgen_core::GenError>(())
/// ```
pub fn literal<T: Clone + Shareable>(value: T) -> Literal<T> {
    Literal(value)
}

/// Made by [`literal`].
#[derive(Clone, Debug)]
pub struct Literal<T>(T);

impl<T: Clone + Send + Sync> Gen for Literal<T> {
    type Item = T;

    fn count(&self) -> Result<Count, GenError> {
        Ok(Count::exactly(1))
    }

    fn build(&self, index: u128, _: &mut Choices) -> Option<T> {
        (index == 0).then(|| self.0.clone())
    }

    fn locate(&self, _: &mut dyn Guide) -> Option<u128> {
        Some(0)
    }
}
