//! Generators of options and lists.

use std::ops::RangeInclusive;

use super::{
    BoxGen, Gen, GenError, Shareable, alternatives, choice::Name, choices, literal, product,
    recursive::LARGEST, values,
};

/// `None`, then `Some` of each value. The count is one more.
///
/// ```
/// # use astgen_core::{Gen, optional, values};
/// assert_eq!(optional("size", values("n", 1..=2)).iter()?.collect::<Vec<_>>(), [None, Some(1), Some(2)]);
/// # Ok::<(), astgen_core::GenError>(())
/// ```
pub fn optional<T: 'static>(
    dimension: impl Into<Name>,
    value: impl Gen<Item = T> + 'static,
) -> BoxGen<Option<T>> {
    alternatives(
        dimension,
        [("none", literal(()).map(|()| None).boxed()), ("some", value.map(Some).boxed())],
    )
    .boxed()
}

/// Every list of `element`s with one of these `lengths`, shortest first. There are n^k of length k.
/// `dimension` is the length, and the elements' dimensions are below it: `fields.0.type`.
///
/// ```
/// # use astgen_core::{Gen, sequences, values};
/// let words = sequences("word", values("letter", ['a', 'b']), 1..=2).map(String::from_iter);
/// assert_eq!(words.iter()?.collect::<Vec<_>>(), ["a", "b", "aa", "ab", "ba", "bb"]);
/// assert_eq!(words.choices(3).unwrap().id(), "word=2,word.1.letter=b");
/// # Ok::<(), astgen_core::GenError>(())
/// ```
pub fn sequences<T: 'static>(
    dimension: impl Into<Name>,
    element: impl Gen<Item = T> + 'static,
    lengths: RangeInclusive<usize>,
) -> BoxGen<Vec<T>> {
    if *lengths.end() > LARGEST {
        return BoxGen::failing(GenError::TooLarge);
    }
    let element = element.boxed();
    let of_length = |length: usize| {
        (length.to_string(), product((0..length).map(|at| element.clone().within(at.to_string()))))
    };
    alternatives("", lengths.map(of_length)).within(dimension).boxed()
}

/// All 2^n subsets of `items`, each in the order given. The last item comes and goes fastest.
///
/// ```
/// # use astgen_core::{Gen, subsets};
/// let derives = subsets("derive", ["Clone", "Debug"]).map(|names| names.join("+"));
/// assert_eq!(derives.iter()?.collect::<Vec<_>>(), ["", "Debug", "Clone", "Clone+Debug"]);
/// # Ok::<(), astgen_core::GenError>(())
/// ```
pub fn subsets<T: Clone + Shareable + 'static>(
    dimension: impl Into<Name>,
    items: impl IntoIterator<Item = T>,
) -> BoxGen<Vec<T>> {
    let each = items
        .into_iter()
        .enumerate()
        .map(|(at, item)| choices(at.to_string(), [("out", None), ("in", Some(item))]));
    product(each).map(|picked| picked.into_iter().flatten().collect()).within(dimension).boxed()
}

/// All n! orders of `items`, in lexicographic order of their positions.
///
/// ```
/// # use astgen_core::{Gen, permutations};
/// let orders = permutations("order", ['a', 'b', 'c']).map(String::from_iter);
/// assert_eq!(orders.iter()?.collect::<Vec<_>>(), ["abc", "acb", "bac", "bca", "cab", "cba"]);
/// # Ok::<(), astgen_core::GenError>(())
/// ```
pub fn permutations<T: Clone + Shareable + 'static>(
    dimension: impl Into<Name>,
    items: impl IntoIterator<Item = T>,
) -> BoxGen<Vec<T>> {
    const MOST_COUNTABLE: usize = 34;
    let items: Vec<T> = items.into_iter().collect();
    if items.len() > MOST_COUNTABLE {
        return BoxGen::failing(GenError::Overflow);
    }
    // Each choice says how many of the remaining items to pass over.
    let skips = product((0..items.len()).map(|at| values(at.to_string(), 0..items.len() - at)));
    let order = move |skips: Vec<usize>| {
        let mut left = items.clone();
        skips.into_iter().map(|skip| left.remove(skip)).collect()
    };
    skips.map(order).within(dimension).boxed()
}

/// Every way to fill `slots` with `names`, up to renaming: a slot repeats an earlier name or takes
/// the first unused one. With enough names, the count is the Bell number.
///
/// ```
/// # use astgen_core::{Gen, fresh_names};
/// let uses = fresh_names("name", ['x', 'y', 'z'], 3).map(String::from_iter);
/// assert_eq!(uses.iter()?.collect::<Vec<_>>(), ["xxx", "xxy", "xyx", "xyy", "xyz"]);
/// # Ok::<(), astgen_core::GenError>(())
/// ```
pub fn fresh_names<T: Clone + Shareable + 'static>(
    dimension: impl Into<Name>,
    names: impl IntoIterator<Item = T>,
    slots: usize,
) -> BoxGen<Vec<T>> {
    const MOST_SLOTS: usize = 128;
    if slots > MOST_SLOTS {
        return BoxGen::failing(GenError::TooLarge);
    }
    let names: Vec<T> = names.into_iter().take(slots).collect();
    // For each number of names in use, the ways to fill the slots from here on, last slot first.
    let mut rest = vec![literal(Vec::new()).boxed(); names.len() + 1];
    for slot in (0..slots).rev() {
        let ways = |used: usize| {
            let rows = names.iter().take(used + 1).cloned().enumerate().map(|(at, name)| {
                let put = move |mut later: Vec<T>| {
                    later.push(name.clone());
                    later
                };
                (at.to_string(), rest[used.max(at + 1)].clone().map(put))
            });
            alternatives(slot.to_string(), rows).boxed()
        };
        rest = (0..=names.len()).map(ways).collect();
    }
    rest.swap_remove(0).map(|filled| filled.into_iter().rev().collect()).within(dimension).boxed()
}
