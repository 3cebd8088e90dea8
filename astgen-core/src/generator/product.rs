//! Tuples of generators. [`Gen`] documents them.

use super::{Choices, Count, Gen, GenError, Guide};

macro_rules! product {
    ($($part:ident $position:tt),+) => {
        impl<$($part: Gen),+> Gen for ($($part,)+) {
            type Item = ($($part::Item,)+);

            fn count(&self) -> Result<Count, GenError> {
                let counts = [$(self.$position.count()?),+];
                if counts.contains(&Count::exactly(0)) {
                    return Ok(Count::exactly(0));
                }
                counts.into_iter().try_fold(Count::exactly(1), Count::times)
            }

            fn build(&self, index: u128, choices: &mut Choices) -> Option<Self::Item> {
                let digits = digits(index, [$(self.$position.count().ok()?.indices()),+])?;
                Some(($(self.$position.build(digits[$position], choices)?,)+))
            }

            fn describe(&self, index: u128, choices: &mut Choices) -> bool {
                let bases = [$(self.$position.count().map_or(0, Count::indices)),+];
                digits(index, bases).is_some_and(|digits| $(self.$position.describe(digits[$position], choices))&&+)
            }

            fn locate(&self, guide: &mut dyn Guide) -> Option<u128> {
                let mut index: u128 = 0;
                $(
                    let base = self.$position.count().ok()?.indices();
                    index = index.checked_mul(base)?.checked_add(self.$position.locate(guide)?)?;
                )+
                Some(index)
            }
        }
    };
}

product!(A 0, B 1);
product!(A 0, B 1, C 2);
product!(A 0, B 1, C 2, D 3);
product!(A 0, B 1, C 2, D 3, E 4);
product!(A 0, B 1, C 2, D 3, E 4, F 5);
product!(A 0, B 1, C 2, D 3, E 4, F 5, G 6);
product!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7);

/// Writes `index` in the mixed radix `bases`, if it fits.
fn digits<const N: usize>(mut index: u128, mut bases: [u128; N]) -> Option<[u128; N]> {
    for base in bases.iter_mut().rev() {
        (index, *base) = (index.checked_div(*base)?, index % *base);
    }
    (index == 0).then_some(bases)
}
