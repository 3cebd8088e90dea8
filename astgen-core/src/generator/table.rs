use std::fmt::Display;

use super::{
    Choices, Count, Fork, Gen, GenError, Guide, Shareable,
    choice::{ChoiceRole, Name},
};

/// A dimension: a table of named choices, simplest first. Order and count are the table's, and a
/// value costs one clone.
///
/// Names go into ids and onto command lines, so keep `,`, `=` and spaces out of them, and give
/// each dimension of a generator a name of its own, or one id will fit several values.
/// [`Table::named`] and [`Gen::within`] rename them.
///
/// ```
/// # use astgen_core::{Gen, choices};
/// let width = choices("width", [("byte", 8), ("word", 16), ("long", 32)]);
/// let (bits, named) = width.nth_with_choices(1)?.unwrap();
/// assert_eq!((bits, named.get("width")), (16, Some("word")));
/// # Ok::<(), astgen_core::GenError>(())
/// ```
///
/// For values that are not [`Shareable`], such as `syn` trees, list functions that build them.
/// Write the type of the rows, since each closure has a type of its own.
///
/// ```
/// # use astgen_core::{Gen, choices};
/// # use std::rc::Rc;
/// let rows: [(_, fn() -> Rc<str>); _] = [("empty", || "".into()), ("word", || "size".into())];
/// let texts = choices("text", rows).map(|build| build());
/// assert_eq!(texts.nth(1), Ok(Some("size".into())));
/// ```
pub fn choices<N: Into<Name>, T: Clone + Shareable>(
    dimension: impl Into<Name>,
    rows: impl IntoIterator<Item = (N, T)>,
) -> Table<T> {
    let (names, values) = rows.into_iter().map(|(name, value)| (name.into(), value)).unzip();
    Table { dimension: dimension.into(), names, values }
}

/// A table of `values`, each named by how it prints. For values without `Display`, use [`choices`].
///
/// ```
/// # use astgen_core::{Gen, values};
/// assert_eq!(values("n", 1..=3).choices(2).unwrap().id(), "n=3");
/// ```
pub fn values<T: Clone + Display + Shareable>(
    dimension: impl Into<Name>,
    values: impl IntoIterator<Item = T>,
) -> Table<T> {
    choices(dimension, values.into_iter().map(|value| (value.to_string(), value)))
}

/// Made by [`choices`].
#[derive(Clone, Debug)]
pub struct Table<T> {
    dimension: Name,
    names: Vec<Name>,
    values: Vec<T>,
}

impl<T> Table<T> {
    /// Drops the rows that fail `keep`. Unlike a filter, this leaves no holes, and the first row
    /// that stays becomes the simplest.
    pub fn only(self, keep: impl Fn(&T) -> bool) -> Self {
        let rows = self.names.into_iter().zip(self.values);
        let (names, values) = rows.filter(|(_, value)| keep(value)).unzip();
        Table { dimension: self.dimension, names, values }
    }

    /// Keeps the first row alone.
    pub fn simplest(mut self) -> Self {
        self.names.truncate(1);
        self.values.truncate(1);
        self
    }

    /// Renames the dimension, so that one generator can use a table twice.
    pub fn named(self, dimension: impl Into<Name>) -> Self {
        Table { dimension: dimension.into(), ..self }
    }
}

impl<T: Clone + Send + Sync> Gen for Table<T> {
    type Item = T;

    fn count(&self) -> Result<Count, GenError> {
        Ok(Count::exactly(self.values.len() as u128))
    }

    fn build(&self, index: u128, choices: &mut Choices) -> Option<T> {
        let row = usize::try_from(index).ok()?;
        let value = self.values.get(row)?.clone();
        choices.push(&self.dimension, &self.names[row], ChoiceRole::of_row(row));
        Some(value)
    }

    fn locate(&self, guide: &mut dyn Guide) -> Option<u128> {
        let row = guide.decide(Fork::named(&self.dimension, &self.names))?;
        (row < self.values.len()).then_some(row as u128)
    }
}
