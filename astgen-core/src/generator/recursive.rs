use std::fmt;

use super::{BoxGen, Gen, GenError, concat, memoised::Memoised};

/// The largest bound. Building a value recurses about as deep.
pub(crate) const LARGEST: usize = 256;
/// [`Recursive::sharing`] keeps the values of a bound that has no more than this.
const MOST_SHARED: u128 = 1 << 16;

/// Generators of a recursive type, one for each bound. `rule` makes the generator for a bound out
/// of those for smaller ones. The bound means what the rule makes of it, such as a size or a depth.
///
/// The rule is called once for each bound, and each count is worked out once. After that a value
/// costs a binary search and a division for each of its parts. Asking for a bound that is not
/// smaller is [`GenError::Unbounded`].
///
/// ```
/// # use astgen_core::{Gen, concat, literal, recursive};
/// // By size: the binary trees with this many nodes.
/// let trees = recursive(|trees, nodes| match nodes {
///     0 => literal(".".to_owned()).boxed(),
///     _ => concat((0..nodes).map(|left| (trees.of(left), trees.of(nodes - 1 - left))))
///         .map(|(left, right)| format!("({left}{right})"))
///         .boxed(),
/// });
/// assert_eq!(trees.of(2).iter()?.collect::<Vec<_>>(), ["(.(..))", "((..).)"]);
/// assert_eq!(trees.of(15).count()?.exact(), Some(9_694_845));
///
/// // By depth: sums that nest at most this deep.
/// let sums = recursive(|sums, depth| match depth {
///     0 => literal("x".to_owned()).boxed(),
///     _ => sums.of(0)
///         .chain((sums.of(depth - 1), sums.of(depth - 1)).map(|(a, b)| format!("({a}+{b})")))
///         .boxed(),
/// });
/// assert_eq!(sums.of(3).count()?.exact(), Some(26));
/// # Ok::<(), astgen_core::GenError>(())
/// ```
pub fn recursive<T: 'static, F: Fn(&Smaller<T>, usize) -> BoxGen<T>>(rule: F) -> Recursive<T, F> {
    Recursive { rule, keep: |generator| generator }
}

/// Made by [`recursive`].
pub struct Recursive<T, F> {
    rule: F,
    keep: fn(BoxGen<T>) -> BoxGen<T>,
}

impl<T, F: Clone> Clone for Recursive<T, F> {
    fn clone(&self) -> Self {
        Recursive { rule: self.rule.clone(), keep: self.keep }
    }
}

impl<T, F> fmt::Debug for Recursive<T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recursive").finish_non_exhaustive()
    }
}

/// The generators that a rule of [`recursive`] may use.
pub struct Smaller<T>(Vec<BoxGen<T>>);

impl<T> fmt::Debug for Smaller<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Smaller").field("bounds", &(0..self.0.len())).finish_non_exhaustive()
    }
}

impl<T: 'static> Smaller<T> {
    /// The generator for `bound`.
    pub fn of(&self, bound: usize) -> BoxGen<T> {
        self.0.get(bound).cloned().unwrap_or_else(|| BoxGen::failing(GenError::Unbounded))
    }
}

impl<T: 'static, F: Fn(&Smaller<T>, usize) -> BoxGen<T>> Recursive<T, F> {
    /// Builds the values of small bounds once, and clones them wherever they are parts. With `Arc`
    /// between the parts, they are then shared. At most 65,536 values of a bound are kept.
    pub fn sharing(self) -> Self
    where
        T: Clone + Send + Sync,
    {
        let keep = |generator: BoxGen<T>| match generator.count() {
            Ok(count) if count.indices() <= MOST_SHARED => Memoised::new(generator).boxed(),
            _ => generator,
        };
        Recursive { keep, ..self }
    }

    /// The generator for `bound`.
    pub fn of(&self, bound: usize) -> BoxGen<T> {
        self.each_up_to(bound).map_or_else(BoxGen::failing, |all| all.of(bound))
    }

    /// The values of every bound up to this one, smallest first. That suits sizes, where each value
    /// has one.
    pub fn up_to(&self, bound: usize) -> BoxGen<T> {
        self.each_up_to(bound).map_or_else(BoxGen::failing, |all| concat(all.0).boxed())
    }

    fn each_up_to(&self, bound: usize) -> Result<Smaller<T>, GenError> {
        if bound > LARGEST {
            return Err(GenError::TooLarge);
        }
        let mut smaller = Smaller(Vec::new());
        for bound in 0..=bound {
            let generator = (self.keep)((self.rule)(&smaller, bound));
            smaller.0.push(generator);
        }
        Ok(smaller)
    }
}
