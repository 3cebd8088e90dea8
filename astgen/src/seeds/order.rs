//! The order in which seeds and their places are tried.

use astgen_core::Shuffled;

/// Neighbours are much alike, and a run reaches only the first part of a list.
pub(super) fn shuffled<T: Clone>(all: &[T]) -> impl Iterator<Item = T> {
    Shuffled::new(all.len() as u128, 0).map(|at| all[at as usize].clone())
}
