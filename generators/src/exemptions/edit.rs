//! Small changes to a case's text that keep its target on the same code.

use std::ops::Range;

use astgen_core::{Case, Expectation};
use itertools::Itertools;

/// Bytes of a file, and what takes their place.
pub(crate) type Replacement = (Range<usize>, String);

pub(crate) fn insert(at: usize, text: impl Into<String>) -> Replacement {
    (at..at, text.into())
}

/// The text of the target's file.
pub(crate) fn source(case: &Case) -> &str {
    case.program.file(&case.request.target.file).unwrap_or_default()
}

/// `case` with `edits` made in the target's file. `None` if there are none, or if one replaces the
/// place at which the target starts or ends.
pub(crate) fn edited(case: &Case, edits: Vec<Replacement>) -> Option<Case> {
    let edits = disjoint(edits);
    let moved = |offset: usize| {
        let is_inside = edits.iter().any(|(range, _)| range.start < offset && offset < range.end);
        let earlier = edits.iter().filter(|(range, _)| range.end <= offset);
        (!is_inside)
            .then(|| earlier.fold(offset, |at, (range, text)| at + text.len() - range.len()))
    };
    let mut control = case.clone().expecting(Expectation::Unknown);
    let target = &mut control.request.target;
    target.range = moved(target.range.start)?..moved(target.range.end)?;
    control.program.set_file(&target.file, apply(source(case), edits.clone())?);
    (!edits.is_empty()).then_some(control)
}

/// `text` with `edits` made.
pub(crate) fn apply(text: &str, edits: Vec<Replacement>) -> Option<String> {
    let (mut edited, mut done) = (String::new(), 0);
    for (range, new) in disjoint(edits) {
        edited.extend([text.get(done..range.start)?, &new]);
        done = range.end;
    }
    Some(edited + text.get(done..)?)
}

/// `edits` in the order of the text, without those that overlap an earlier one. Insertions at one
/// place keep their order.
fn disjoint(edits: Vec<Replacement>) -> Vec<Replacement> {
    let mut done = 0;
    let sorted = edits.into_iter().sorted_by_key(|(range, _)| (range.start, !range.is_empty()));
    let kept = sorted.filter(|(range, _)| {
        let is_clear = range.start >= done;
        done = done.max(range.end);
        is_clear
    });
    kept.collect()
}
