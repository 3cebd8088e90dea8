//! Products: tuples of generators, which [`Gen`] documents, and lists of them.

use super::{Choices, Count, Cursor, Gen, GenError, Guide};

/// Whether any of the conditions holds. They are tried from the last to the first.
macro_rules! last_first {
    ($only:expr) => { $only };
    ($first:expr, $($rest:expr),+) => { last_first!($($rest),+) || $first };
}

macro_rules! product {
    ($($part:ident $position:tt),+) => {
        impl<$($part: Gen),+> Gen for ($($part,)+) {
            type Item = ($($part::Item,)+);

            fn count(&self) -> Result<Count, GenError> {
                multiply(&[$(self.$position.count()),+])
            }

            #[inline]
            fn build(&self, index: u128, choices: &mut Choices) -> Option<Self::Item> {
                let mut digits = [$(self.$position.count().ok()?.indices()),+];
                write_digits(index, &mut digits)?;
                Some(($(self.$position.build(digits[$position], choices)?,)+))
            }

            fn cursor(&self) -> impl Cursor<Item = Self::Item> {
                ($(self.$position.cursor(),)+)
            }

            fn describe(&self, index: u128, choices: &mut Choices) -> bool {
                let mut digits = [$(self.$position.count().map_or(0, Count::indices)),+];
                write_digits(index, &mut digits).is_some() $(&& self.$position.describe(digits[$position], choices))+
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

        impl<$($part: Cursor),+> Cursor for ($($part,)+) {
            type Item = ($($part::Item,)+);

            #[inline]
            fn value(&self) -> Option<Self::Item> {
                Some(($(self.$position.value()?,)+))
            }

            #[inline]
            fn advance(&mut self) -> bool {
                last_first!($(self.$position.advance()),+)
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

/// Every way to take one value of each of `parts`. Order, count and cost are those of a tuple.
///
/// ```
/// # use astgen_core::{Gen, product, values};
/// let pairs = product([values("a", 1..=2), values("b", 3..=3)]);
/// assert_eq!(pairs.iter()?.collect::<Vec<_>>(), [[1, 3], [2, 3]]);
/// # Ok::<(), astgen_core::GenError>(())
/// ```
pub fn product<G: Gen>(parts: impl IntoIterator<Item = G>) -> Product<G> {
    Product(parts.into_iter().collect())
}

/// Made by [`product`].
#[derive(Clone, Debug)]
pub struct Product<G>(Vec<G>);

impl<G: Gen> Product<G> {
    fn digits(&self, index: u128) -> Option<Vec<u128>> {
        let mut digits: Vec<_> =
            self.0.iter().map(|it| Some(it.count().ok()?.indices())).collect::<Option<_>>()?;
        write_digits(index, &mut digits).map(|()| digits)
    }
}

impl<G: Gen> Gen for Product<G> {
    type Item = Vec<G::Item>;

    fn count(&self) -> Result<Count, GenError> {
        multiply(&self.0.iter().map(Gen::count).collect::<Vec<_>>())
    }

    fn build(&self, index: u128, choices: &mut Choices) -> Option<Self::Item> {
        self.0
            .iter()
            .zip(self.digits(index)?)
            .map(|(part, digit)| part.build(digit, choices))
            .collect()
    }

    fn describe(&self, index: u128, choices: &mut Choices) -> bool {
        self.digits(index).is_some_and(|digits| {
            self.0.iter().zip(digits).all(|(part, digit)| part.describe(digit, choices))
        })
    }

    fn locate(&self, guide: &mut dyn Guide) -> Option<u128> {
        self.0.iter().try_fold(0u128, |index, part| {
            index.checked_mul(part.count().ok()?.indices())?.checked_add(part.locate(guide)?)
        })
    }
}

/// With one empty part the product is empty, however large the others are.
fn multiply(counts: &[Result<Count, GenError>]) -> Result<Count, GenError> {
    let mut sound = counts.iter().filter(|it| **it != Err(GenError::Overflow));
    if counts.contains(&Ok(Count::exactly(0))) && sound.all(Result::is_ok) {
        return Ok(Count::exactly(0));
    }
    counts.iter().try_fold(Count::exactly(1), |all, count| all.times(count.clone()?))
}

/// Replaces `bases` by the digits of `index` in that mixed radix, if it fits.
#[inline]
fn write_digits(mut index: u128, bases: &mut [u128]) -> Option<()> {
    for base in bases.iter_mut().rev() {
        // A division of 128 bits is a call, and several times slower.
        (index, *base) = match (u64::try_from(index), u64::try_from(*base)) {
            _ if index < *base => (0, index),
            (Ok(index), Ok(base)) => (index.checked_div(base)?.into(), (index % base).into()),
            _ => (index.checked_div(*base)?, index % *base),
        };
    }
    (index == 0).then_some(())
}
