//! Groups of sets that overlap.

use itertools::Itertools;

/// The positions of `sets`, grouped so that sets with a member in common are together. Empty sets
/// are left out.
pub(crate) fn connected<T: Eq + std::hash::Hash>(sets: &[Vec<T>]) -> Vec<Vec<usize>> {
    let mut holders = sets
        .iter()
        .enumerate()
        .flat_map(|(at, set)| set.iter().map(move |it| (it, at)))
        .into_group_map();
    let (mut groups, mut is_taken) = (Vec::new(), sets.iter().map(Vec::is_empty).collect_vec());
    for first in 0..sets.len() {
        let (mut group, mut pending) = (Vec::new(), vec![first]);
        while let Some(at) = pending.pop() {
            if !std::mem::replace(&mut is_taken[at], true) {
                group.push(at);
                pending.extend(sets[at].iter().filter_map(|it| holders.remove(it)).flatten());
            }
        }
        group.sort_unstable();
        groups.extend((!group.is_empty()).then_some(group));
    }
    groups
}
