use std::{cell::Cell, fmt, sync::OnceLock};

use super::{Choices, Count, Gen, GenError, Guide, naming_choices};

const MOST_PARENTS: u128 = 1 << 24;
/// Children that count children of their own this deep are taken to go on for ever.
const DEEPEST: usize = 128;
/// Up to this many children are kept, since one that is dependent itself would be counted anew
/// for each value. Children of children are not: there could be any number of those.
const MOST_KEPT: u128 = 256;

thread_local!(static DEPTH: Cell<usize> = const { Cell::new(0) });

/// One level of counting, given back even if a child panics.
struct DepthGuard;

impl DepthGuard {
    fn enter() -> Result<DepthGuard, GenError> {
        let (level, depth) = (DepthGuard, DEPTH.replace(DEPTH.get() + 1));
        if depth < DEEPEST { Ok(level) } else { Err(GenError::Unbounded) }
    }
}

impl Drop for DepthGuard {
    fn drop(&mut self) {
        DEPTH.set(DEPTH.get() - 1);
    }
}

/// Made by [`Gen::dependent`]. The parent varies slowest, and the count is the sum of the
/// children's. The first use counts every child and keeps a number wherever the count changes, so put the small
/// generator first. After that a value costs a binary search and at most one call of the function.
///
/// ```
/// # use astgen_core::{Gen, choices};
/// let digit = |name| choices(name, [("one", 1), ("two", 2), ("three", 3)]);
/// let rising = digit("low").dependent(move |&low| digit("high").only(|&high| high > low));
/// assert_eq!(rising.count()?.exact(), Some(3));
/// assert_eq!(rising.iter()?.collect::<Vec<_>>(), [(1, 2), (1, 3), (2, 3)]);
/// # Ok::<(), astgen_core::GenError>(())
/// ```
pub struct Dependent<P, F, C> {
    parent: P,
    child: F,
    layout: OnceLock<Result<ChildOffsets<C>, GenError>>,
}

struct ChildOffsets<C> {
    /// For each run of parents with equally many children, and then for the end: its first parent,
    /// and the first index of that parent's children.
    firsts: Vec<u32>,
    starts: Vec<u128>,
    count: Count,
    /// Each parent's child, or none.
    kept: Vec<Option<C>>,
}

impl<C> ChildOffsets<C> {
    /// The first parent of `run`, its first index, and how many children each of its parents has.
    fn run(&self, run: usize) -> Option<(u128, u128, u128)> {
        let (first, start) = (*self.firsts.get(run)?, self.starts[run]);
        let parents = self.firsts.get(run + 1)? - first;
        Some((first.into(), start, (self.starts[run + 1] - start) / u128::from(parents)))
    }

    /// The parent that `index` belongs to, and the index within its child.
    fn split(&self, index: u128) -> Option<(u128, u128)> {
        let run = self.starts.partition_point(|&start| start <= index).checked_sub(1)?;
        let (first, start, each) = self.run(run)?;
        Some((first + (index - start) / each, (index - start) % each))
    }

    fn start_of(&self, parent: u128) -> Option<u128> {
        let run =
            self.firsts.partition_point(|&first| u128::from(first) <= parent).checked_sub(1)?;
        let (first, start, each) = self.run(run)?;
        Some(start + (parent - first) * each)
    }
}

impl<P: Gen, C: Gen, F: Fn(&P::Item) -> C> Dependent<P, F, C> {
    pub(super) fn new(parent: P, child: F) -> Self {
        Dependent { parent, child, layout: OnceLock::new() }
    }

    fn layout(&self) -> Result<&ChildOffsets<C>, GenError> {
        self.layout.get_or_init(|| self.count_children()).as_ref().map_err(GenError::clone)
    }

    fn count_children(&self) -> Result<ChildOffsets<C>, GenError> {
        let (mut firsts, mut starts, mut kept) = (Vec::new(), Vec::new(), Vec::new());
        let (mut count, mut last) = (Count::exactly(0), None);
        let parents = self.parent.count()?.indices();
        if parents > MOST_PARENTS {
            return Err(GenError::TooManyParents(parents));
        }
        let (keeps, _level) = (parents <= MOST_KEPT && DEPTH.get() == 0, DepthGuard::enter()?);
        for parent in 0..parents {
            let (children, child) = naming_choices(&self.parent, parent, || {
                let child = self.child_of(parent);
                (child.as_ref().map_or(Ok(Count::exactly(0)), Gen::count), child)
            });
            let children = children?;
            if last.replace(children.indices()) != Some(children.indices()) {
                firsts.push(parent as u32);
                starts.push(count.indices());
            }
            count = count.plus(children)?;
            kept.extend(keeps.then_some(child));
        }
        firsts.push(parents as u32);
        starts.push(count.indices());
        Ok(ChildOffsets { firsts, starts, count, kept })
    }

    /// The parent that `index` belongs to, and what `ask` says of its child and the index within it.
    #[inline]
    fn descend<T>(
        &self,
        index: u128,
        choices: &mut Choices,
        ask: impl FnOnce(&C, u128, &mut Choices) -> T,
    ) -> Option<(P::Item, T)> {
        let layout = self.layout().ok()?;
        let (position, rest) = layout.split(index)?;
        let parent = self.parent.build(position, choices)?;
        let answer = match layout.kept.get(position as usize) {
            Some(child) => ask(child.as_ref()?, rest, choices),
            None => ask(&(self.child)(&parent), rest, choices),
        };
        Some((parent, answer))
    }

    fn child_of(&self, parent: u128) -> Option<C> {
        Some((self.child)(&self.parent.build(parent, &mut Choices::ignored())?))
    }
}

/// A clone counts its children again. Clones of a [`BoxGen`](super::BoxGen) do not.
impl<P: Clone, F: Clone, C> Clone for Dependent<P, F, C> {
    fn clone(&self) -> Self {
        Dependent {
            parent: self.parent.clone(),
            child: self.child.clone(),
            layout: OnceLock::new(),
        }
    }
}

impl<P: fmt::Debug, F, C> fmt::Debug for Dependent<P, F, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dependent").field("parent", &self.parent).finish_non_exhaustive()
    }
}

impl<P: Gen, C: Gen, F: Fn(&P::Item) -> C + Send + Sync> Gen for Dependent<P, F, C> {
    type Item = (P::Item, C::Item);

    fn count(&self) -> Result<Count, GenError> {
        Ok(self.layout()?.count)
    }

    fn build(&self, index: u128, choices: &mut Choices) -> Option<Self::Item> {
        let (parent, child) = self.descend(index, choices, C::build)?;
        Some((parent, child?))
    }

    fn describe(&self, index: u128, choices: &mut Choices) -> bool {
        self.descend(index, choices, C::describe).is_some_and(|(_, exists)| exists)
    }

    fn locate(&self, guide: &mut dyn Guide) -> Option<u128> {
        let (parent, layout) = (self.parent.locate(guide)?, self.layout().ok()?);
        let position = usize::try_from(parent).ok()?;
        let within = match layout.kept.get(position) {
            Some(child) => child.as_ref()?.locate(guide),
            None => self.child_of(parent)?.locate(guide),
        };
        Some(layout.start_of(parent)? + within?)
    }
}
