use std::{cell::Cell, sync::OnceLock};

use super::{Choices, Count, Gen, GenError, Guide};

const MOST_PARENTS: u128 = 1 << 24;
/// Children that count children of their own this deep are taken to go on for ever.
const DEEPEST: usize = 128;

thread_local!(static DEPTH: Cell<usize> = const { Cell::new(0) });

/// One level of counting, given back even if a child panics.
struct Level;

impl Level {
    fn enter() -> Result<Level, GenError> {
        let (level, depth) = (Level, DEPTH.replace(DEPTH.get() + 1));
        if depth < DEEPEST { Ok(level) } else { Err(GenError::Unbounded) }
    }
}

impl Drop for Level {
    fn drop(&mut self) {
        DEPTH.set(DEPTH.get() - 1);
    }
}

/// Made by [`Gen::dependent`]. The parent varies slowest, and the count is the sum of the
/// children's. The first use counts every child and keeps a number for each, so put the small
/// generator first. After that a value costs a binary search and one call of the function.
///
/// ```
/// # use astgen_core::{Gen, choices};
/// let digit = |name| choices(name, [("one", 1), ("two", 2), ("three", 3)]);
/// let rising = digit("low").dependent(move |&low| digit("high").only(|&high| high > low));
/// assert_eq!(rising.count()?.exact(), Some(3));
/// assert_eq!(rising.iter()?.collect::<Vec<_>>(), [(1, 2), (1, 3), (2, 3)]);
/// # Ok::<(), astgen_core::GenError>(())
/// ```
pub struct Dependent<P, F> {
    parent: P,
    child: F,
    layout: OnceLock<Result<Layout, GenError>>,
}

struct Layout {
    /// The first index of each parent's children.
    starts: Vec<u128>,
    count: Count,
}

impl<P: Gen, C: Gen, F: Fn(&P::Item) -> C> Dependent<P, F> {
    pub(super) fn new(parent: P, child: F) -> Self {
        Dependent { parent, child, layout: OnceLock::new() }
    }

    fn layout(&self) -> Result<&Layout, GenError> {
        self.layout.get_or_init(|| self.count_children()).as_ref().map_err(GenError::clone)
    }

    fn count_children(&self) -> Result<Layout, GenError> {
        let mut layout = Layout { starts: Vec::new(), count: Count::exactly(0) };
        let (_level, parents) = (Level::enter()?, self.parent.count()?.indices());
        if parents > MOST_PARENTS {
            return Err(GenError::TooManyParents(parents));
        }
        for parent in 0..parents {
            layout.starts.push(layout.count.indices());
            if let Some(child) = self.child_of(parent) {
                layout.count = layout.count.plus(child.count()?)?;
            }
        }
        Ok(layout)
    }

    /// The parent that `index` belongs to, and the index within its child.
    fn split(&self, index: u128, choices: &mut Choices) -> Option<(P::Item, u128)> {
        let starts = &self.layout().ok()?.starts;
        let position = starts.partition_point(|&start| start <= index).checked_sub(1)?;
        Some((self.parent.build(position as u128, choices)?, index - starts[position]))
    }

    fn child_of(&self, parent: u128) -> Option<C> {
        Some((self.child)(&self.parent.build(parent, &mut Choices::ignored())?))
    }
}

impl<P: Gen, C: Gen, F: Fn(&P::Item) -> C + Send + Sync> Gen for Dependent<P, F> {
    type Item = (P::Item, C::Item);

    fn count(&self) -> Result<Count, GenError> {
        Ok(self.layout()?.count)
    }

    fn build(&self, index: u128, choices: &mut Choices) -> Option<Self::Item> {
        let (parent, rest) = self.split(index, choices)?;
        let child = (self.child)(&parent).build(rest, choices)?;
        Some((parent, child))
    }

    fn describe(&self, index: u128, choices: &mut Choices) -> bool {
        self.split(index, choices)
            .is_some_and(|(parent, rest)| (self.child)(&parent).describe(rest, choices))
    }

    fn locate(&self, guide: &mut dyn Guide) -> Option<u128> {
        let parent = self.parent.locate(guide)?;
        let start = self.layout().ok()?.starts.get(usize::try_from(parent).ok()?)?;
        Some(start + self.child_of(parent)?.locate(guide)?)
    }
}
