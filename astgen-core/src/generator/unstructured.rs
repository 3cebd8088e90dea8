//! A generator's values from a fuzzer's bytes.

use std::sync::{Mutex, PoisonError};

use arbitrary::{Error, Unstructured};

use super::{Fork, Gen, guide::paths, value_at};

/// How many holes and dead ends one search passes before it gives up.
const PATIENCE: usize = 4096;
/// How far the simplest value that a filter keeps is sought.
const MOST_DEPARTURES: usize = 3;

/// The value of `generator` that the next bytes of `input` choose. It needs the feature `arbitrary`.
///
/// Each choice takes a byte, or more in a table of over 256 rows, so a small change to the input is a
/// small change to the value. At a filter's hole it goes on to the next choices. Once the input is used
/// up every choice is the simplest, and empty input gives the simplest value.
///
/// Make the generator once, outside the fuzz target, so that it is counted only once.
///
/// ```
/// use arbitrary::Unstructured;
/// use astgen_core::{from_unstructured, sequences, values};
///
/// let words = sequences("word", values("letter", 'a'..='z'), 1..=8);
/// assert_eq!(from_unstructured(&words, &mut Unstructured::new(&[2, 7, 8]))?, ['h', 'i', 'a']);
/// assert_eq!(from_unstructured(&words, &mut Unstructured::new(&[]))?, ['a']);
/// # Ok::<(), arbitrary::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::EmptyChoose`] if the generator's count is 0, and [`Error::IncorrectFormat`] if the input
/// leads only to holes.
///
/// # Panics
///
/// If the generator cannot be counted. As an error, that would have a fuzzer discard every input
/// without a word.
#[track_caller]
pub fn from_unstructured<G: Gen>(
    generator: &G,
    input: &mut Unstructured<'_>,
) -> arbitrary::Result<G::Item> {
    match generator.count() {
        Ok(count) if count.indices() == 0 => return Err(Error::EmptyChoose),
        Ok(_) => {}
        Err(error) => panic!("{error}"),
    }
    let shared = Mutex::new(&mut *input);
    let chosen = first_value(generator, |fork, _, _| {
        let mut input = shared.lock().unwrap_or_else(PoisonError::into_inner);
        let first = input.choose_index(fork.ways()).unwrap_or(0);
        (first..fork.ways()).chain(0..first).take(PATIENCE).collect()
    });
    chosen.or_else(|| input.is_empty().then(|| simplest(generator))?).ok_or(Error::IncorrectFormat)
}

/// A filter on an early dimension leaves more holes in a row than a search in order can pass.
fn simplest<G: Gen>(generator: &G) -> Option<G::Item> {
    (1..=MOST_DEPARTURES).find_map(|most| {
        first_value(generator, |fork, _, departures| {
            (0..fork.ways()).filter(|&way| departures < most || !fork.departs(way)).collect()
        })
    })
}

fn first_value<G: Gen>(
    generator: &G,
    ways: impl Fn(Fork<'_>, usize, usize) -> Vec<usize> + Send,
) -> Option<G::Item> {
    paths(generator, ways).take(PATIENCE).flatten().find_map(|(it, _)| value_at(generator, it))
}
