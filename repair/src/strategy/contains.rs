//! A needle becomes the passage, or the element, that is most like it.
//!
//! ```text
//! assert!(bill().contains("total: 20"))    ->  assert!(bill().contains("total: 25"))
//! ```

use itertools::Itertools;

use super::{EvaluatedPredicate, Proposal, object::ValueMender};
use crate::{
    assertion::{PredicateKind, WITHIN_AN_ITEM},
    likeness::{nearest_passage, words},
    term::Role,
    value::{Shape, Value},
};

/// With less likeness, what the needle stood for is more likely gone than changed.
const MIN_LIKENESS: f64 = 0.5;
const CLOSE_LIKENESS: f64 = 0.7;
/// A message of at most this many bytes can stand as a whole for a needle.
const MAX_MESSAGE: usize = 200;

pub(super) fn propose(evaluated: &EvaluatedPredicate<'_>) -> Option<Result<Proposal, String>> {
    let ((new, is_alike), mut mender) = (replacement(evaluated)?, ValueMender::new(evaluated, 0));
    let mended = mender.mend(&evaluated.terms[1], evaluated.value(1).as_ref(), &new, None);
    Some(mended.map(|()| mender.proposal("contains", !is_alike)))
}

/// The new needle, and whether it is like the old.
pub(super) fn replacement(evaluated: &EvaluatedPredicate<'_>) -> Option<(Value, bool)> {
    let (PredicateKind::Contains(search), false) =
        (&evaluated.predicate.kind, evaluated.predicate.is_negated)
    else {
        return None;
    };
    // A list of allowed values, in which the actual one is looked for, is not widened.
    if evaluated.terms[1].role() > evaluated.terms[0].role().min(Role::Built) {
        return None;
    }
    let (haystack, needle) = (evaluated.value(0)?, evaluated.value(1)?);
    Some(match (&haystack, &needle) {
        (Value::Compound(_, items), Value::Text(needle)) if *search == WITHIN_AN_ITEM => {
            let (passage, is_alike) = new_needle(
                &items.iter().map(|(_, it)| it.plain_text()).join("\n"),
                needle,
                "contains",
            )?;
            (Value::Text(passage), is_alike)
        }
        (Value::Text(haystack), Value::Text(needle)) => {
            let (passage, is_alike) = new_needle(haystack, needle, search)?;
            (Value::Text(passage), is_alike || is_message(evaluated))
        }
        (Value::Compound(_, items), Value::Compound(Shape::List, old)) if *search != "contains" => {
            let start =
                if *search == "starts_with" { 0 } else { items.len().checked_sub(old.len())? };
            let new = items.get(start..start + old.len())?;
            (Value::Compound(Shape::List, new.to_vec()), new.iter().zip(old).any(|(a, b)| a == b))
        }
        (Value::Compound(Shape::List | Shape::Unordered, items), _) => {
            let likeness =
                |it: &Value| strsim::normalized_levenshtein(&it.plain_text(), &needle.plain_text());
            let nearest = items
                .iter()
                .map(|(_, it)| it)
                .max_set_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            let nearest = nearest.into_iter().all_equal_value().ok()?;
            (likeness(nearest) >= MIN_LIKENESS).then(|| (nearest.clone(), true))?
        }
        _ => return None,
    })
}

/// What to look for in `haystack` in place of `needle`, and whether the two are alike.
pub(super) fn new_needle(haystack: &str, needle: &str, search: &str) -> Option<(String, bool)> {
    let passage = nearest_passage(haystack, needle, search).filter(|(_, it)| *it >= MIN_LIKENESS);
    let whole = Some(haystack.trim_end())
        .filter(|it| !it.is_empty() && !it.contains('\n') && it.len() <= MAX_MESSAGE);
    match passage {
        // Part of a message that is worded anew may say nothing, and a part of the needle says less.
        Some((passage, likeness))
            if whole.is_none() || likeness >= CLOSE_LIKENESS && !needle.contains(&passage) =>
        {
            Some((passage, true))
        }
        passage => whole.map(|it| (it.to_owned(), passage.is_some())),
    }
}

/// Whether the haystack is the message of an error, which may be worded anew as a whole.
fn is_message(evaluated: &EvaluatedPredicate<'_>) -> bool {
    let calls = evaluated.terms[0].origins().into_iter().map(|it| it.name.clone());
    let written = evaluated.written(&evaluated.predicate.operands[0]).map(|(_, it)| it.to_owned());
    calls
        .chain(written)
        .flat_map(|it| words(&it))
        .any(|it| ["err", "error", "message", "msg"].contains(&&*it))
}
