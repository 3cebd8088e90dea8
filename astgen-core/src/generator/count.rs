use std::fmt;

/// The size of a generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    indices: u128,
    exact: bool,
}

impl Count {
    /// A space with a value at each of its indices.
    #[inline]
    pub fn exactly(indices: u128) -> Count {
        Count { indices, exact: true }
    }

    /// A space that may have holes.
    pub fn at_most(indices: u128) -> Count {
        Count { indices, exact: indices == 0 }
    }

    /// The number of indices, holes included.
    #[inline]
    pub fn indices(self) -> u128 {
        self.indices
    }

    /// The number of values, if there can be no holes.
    pub fn exact(self) -> Option<u128> {
        self.exact.then_some(self.indices)
    }

    /// `index`, if it is in range.
    pub(super) fn holding(self, index: u128) -> Result<u128, GenError> {
        if index < self.indices {
            Ok(index)
        } else {
            Err(GenError::OutOfRange { index, count: self.indices })
        }
    }

    pub(crate) fn plus(self, other: Count) -> Result<Count, GenError> {
        self.combine(other, u128::checked_add)
    }

    pub(crate) fn times(self, other: Count) -> Result<Count, GenError> {
        self.combine(other, u128::checked_mul)
    }

    fn combine(self, other: Count, by: fn(u128, u128) -> Option<u128>) -> Result<Count, GenError> {
        let indices = by(self.indices, other.indices).ok_or(GenError::Overflow)?;
        Ok(if self.exact && other.exact {
            Count::exactly(indices)
        } else {
            Count::at_most(indices)
        })
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound = if self.exact { "" } else { "at most " };
        write!(f, "{bound}{}", self.indices)
    }
}

/// Why a generator cannot answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenError {
    /// The count does not fit in 128 bits.
    #[error("the generator has 2^128 values or more; lower its bounds")]
    Overflow,
    /// A recursion does not get smaller.
    #[error("the generator is defined by itself, with no bound; make each use of it smaller")]
    Unbounded,
    /// The values would nest too deeply for the stack, or be too large for memory.
    #[error("the generator's values would be too deep or too large to build; lower its bounds")]
    TooLarge,
    /// [`Gen::dependent`](crate::Gen::dependent) would have to count too many children.
    #[error(
        "a dependent generator has {0} parents, each of whose children must be counted; put the small generator first"
    )]
    TooManyParents(u128),
    /// There is no such shard.
    #[error("there is no shard {index} of {of}; shards are numbered from 0")]
    NoSuchShard {
        /// The shard that was asked for.
        index: u128,
        /// The number of shards.
        of: u128,
    },
    /// An index lies past the end.
    #[error("there is no value {index}: the generator has {count}, numbered from 0")]
    OutOfRange {
        /// The index that was asked for.
        index: u128,
        /// The number of indices.
        count: u128,
    },
}
