//! One generator after another, any number of them.

use super::{
    AtIndex, Choices, Count, Cursor, Fork, Gen, GenError, Guide,
    choice::{ChoiceRole, Name},
};

/// The values of each of `parts` in turn. The counts add up, no part is simpler than another, and a
/// value costs a binary search.
///
/// ```
/// # use astgen_core::{Gen, concat, values};
/// let rising = concat((1..=3).map(|top| values("n", 1..=top)));
/// assert_eq!(rising.iter()?.collect::<Vec<_>>(), [1, 1, 2, 1, 2, 3]);
/// # Ok::<(), astgen_core::GenError>(())
/// ```
pub fn concat<G: Gen>(parts: impl IntoIterator<Item = G>) -> Sum<G> {
    Sum::new(parts.into_iter().filter(|part| part.count() != Ok(Count::exactly(0))).collect(), None)
}

/// A dimension whose choices are generators, simplest first. Otherwise it is [`concat()`].
/// Generators of different types need [`Gen::boxed`] each.
///
/// ```
/// # use astgen_core::{Gen, alternatives, values};
/// let numbers = alternatives("size", [("small", values("n", 1..=2)), ("large", values("n", 8..=9))]);
/// assert_eq!(numbers.choices(3).unwrap().id(), "size=large,n=9");
/// ```
pub fn alternatives<G: Gen>(
    dimension: impl Into<Name>,
    rows: impl IntoIterator<Item = (impl Into<Name>, G)>,
) -> Sum<G> {
    let (names, parts) = rows.into_iter().map(|(name, part)| (name.into(), part)).unzip();
    Sum::new(parts, Some((dimension.into(), names)))
}

/// Made by [`concat()`] and [`alternatives`].
#[derive(Clone, Debug)]
pub struct Sum<G> {
    parts: Vec<G>,
    names: Option<(Name, Vec<Name>)>,
    /// The first index of each part.
    starts: Vec<u128>,
    count: Result<Count, GenError>,
}

impl<G: Gen> Sum<G> {
    fn new(parts: Vec<G>, names: Option<(Name, Vec<Name>)>) -> Self {
        let mut starts = Vec::new();
        let count = parts.iter().try_fold(Count::exactly(0), |all, part| {
            starts.push(all.indices());
            all.plus(part.count()?)
        });
        Sum { parts, names, starts, count }
    }

    /// The first row from `start` on that has an index.
    fn filled_row(&self, start: usize) -> Option<usize> {
        let has_index = |&row: &usize| self.parts[row].count().is_ok_and(|it| it.indices() > 0);
        (start..self.parts.len()).find(has_index)
    }

    #[inline]
    fn split(&self, index: u128, choices: &mut Choices) -> Option<(&G, u128)> {
        let row = self.starts.partition_point(|&start| start <= index).checked_sub(1)?;
        if let Some((dimension, names)) = &self.names {
            choices.push(dimension, &names[row], ChoiceRole::of_row(row));
        }
        Some((&self.parts[row], index - self.starts[row]))
    }
}

impl<G: Gen> Gen for Sum<G> {
    type Item = G::Item;

    fn count(&self) -> Result<Count, GenError> {
        self.count.clone()
    }

    fn build(&self, index: u128, choices: &mut Choices) -> Option<G::Item> {
        self.split(index, choices).and_then(|(part, index)| part.build(index, choices))
    }

    fn cursor(&self) -> impl Cursor<Item = G::Item> {
        /// Starting a part's cursor costs more than this many values save.
        const FEWEST_A_PART: u128 = 64;
        let each = self.count().map_or(0, Count::indices) / self.parts.len().max(1) as u128;
        match self.filled_row(0).filter(|_| each >= FEWEST_A_PART) {
            Some(row) => {
                let inner = self.parts[row].cursor();
                SumCursor::InPart { sum: self, row, inner, start: G::cursor }
            }
            None => SumCursor::AtIndex(AtIndex::new(self)),
        }
    }

    fn describe(&self, index: u128, choices: &mut Choices) -> bool {
        self.split(index, choices).is_some_and(|(part, index)| part.describe(index, choices))
    }

    fn locate(&self, guide: &mut dyn Guide) -> Option<u128> {
        let row = guide.decide(match &self.names {
            Some((dimension, names)) => Fork::named(dimension, names),
            None => Fork::unnamed(self.parts.len()),
        })?;
        let part =
            self.parts.get(row).filter(|part| part.count().is_ok_and(|it| it.indices() > 0))?;
        self.starts.get(row)?.checked_add(part.locate(guide)?)
    }
}

/// Has a cursor only for the part that it is in, since a recursive generator has very many paths.
enum SumCursor<'g, G, C> {
    InPart { sum: &'g Sum<G>, row: usize, inner: C, start: fn(&'g G) -> C },
    AtIndex(AtIndex<'g, Sum<G>>),
}

impl<G: Gen, C: Cursor<Item = G::Item>> Cursor for SumCursor<'_, G, C> {
    type Item = G::Item;

    #[inline]
    fn value(&self) -> Option<G::Item> {
        match self {
            SumCursor::InPart { inner, .. } => inner.value(),
            SumCursor::AtIndex(cursor) => cursor.value(),
        }
    }

    #[inline]
    fn advance(&mut self) -> bool {
        match self {
            SumCursor::InPart { sum, row, inner, start } => {
                inner.advance() || {
                    let next = sum.filled_row(*row + 1);
                    *row = next.or_else(|| sum.filled_row(0)).unwrap_or(*row);
                    *inner = start(&sum.parts[*row]);
                    next.is_some()
                }
            }
            SumCursor::AtIndex(cursor) => cursor.advance(),
        }
    }
}
