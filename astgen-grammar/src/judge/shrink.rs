//! Shrinks a failing string on its derivation tree. The result depends on the string and the parsers
//! alone, so that shards agree.

use astgen_core::Fault;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{
    cause::departures,
    cuts::{Cutter, gaps},
    edit::{Edit, apply, stretches},
};
use crate::recognise::Membership;

/// How many strings one failure may have the parser read.
const MOST_TRIES: usize = 1000;

fn length(text: &str) -> usize {
    text.chars().count()
}

/// `fails` gives the kind of a string's failure, if it fails. A string is simpler if it is shorter, or
/// as long with fewer departures, or else with its skipped text further to the front.
pub(super) fn shrink_valid(
    cutter: &Cutter,
    mut text: String,
    mut fails: impl FnMut(&str) -> Result<Option<String>, Fault>,
) -> Result<String, Fault> {
    let (recogniser, mut tried) = (&cutter.syntax.recogniser, FxHashSet::default());
    let oddness = |it: &_| {
        (
            departures(it, &recogniser.graph).len(),
            gaps(it, &cutter.syntax).first().map(|gap| gap.start),
        )
    };
    let mut kind = fails(&text)?;
    'simpler: while let Ok(derivation) = recogniser.parse(&text) {
        let own = (length(&text), oddness(&derivation));
        let cuts = cutter.cuts(&derivation).into_iter().map(|it| {
            let next = apply(&text, &it.edits);
            (length(&next), it.is_replacement, next)
        });
        for (length, is_replacement, next) in cuts.filter(|it| it.0 <= own.0).sorted() {
            let is_simpler =
                || length < own.0 || recogniser.parse(&next).is_ok_and(|it| oddness(&it) < own.1);
            let attempt = (next.clone(), is_replacement);
            if tried.len() >= MOST_TRIES
                || tried.contains(&attempt)
                || !is_simpler()
                || recogniser.membership(&next) != Membership::Inside
            {
                continue;
            }
            tried.insert(attempt);
            // New text can fail for a reason of its own, such as a name that is now there twice.
            let other = fails(&next)?;
            if other.is_some() && (!is_replacement || other == kind) {
                (text, kind) = (next, other);
                continue 'simpler;
            }
        }
        break;
    }
    Ok(text)
}

/// Shrinks `valid` around the edit that makes `text` of it, for as long as the edited string is
/// outside the language and `fails`. Gives the edited string.
pub(super) fn shrink_invalid(
    cutter: &Cutter,
    valid: &str,
    text: &str,
    mut fails: impl FnMut(&str) -> Result<bool, Fault>,
) -> Result<String, Fault> {
    let (recogniser, mut tried) = (&cutter.syntax.recogniser, FxHashSet::default());
    let complexity =
        |text: String| (length(&text), length(&text.replace(['a', 'A', '1'], "")), text);
    let (mut valid, mut edit) = (valid.to_owned(), Edit::between(valid, text));
    'simpler: while let Ok(derivation) = recogniser.parse(&valid) {
        let cuts = cutter.cuts(&derivation).into_iter();
        let moved = cuts.filter_map(|it| Some((apply(&valid, &it.edits), edit.after(&it.edits)?)));
        // A stray character that passes wherever it stands is one finding.
        let is_stray = edit.span.is_empty() && !edit.text.contains(|c: char| c.is_ascii_graphic());
        let alone = is_stray.then(|| (cutter.plainest(), Edit::new(0..0, &edit.text)));
        let all =
            moved.chain(alone).map(|(valid, edit)| (complexity(edit.applied(&valid)), valid, edit));
        let own = complexity(edit.applied(&valid));
        for ((.., next), base, moved) in all.filter(|it| it.0 < own).sorted_by(|a, b| a.0.cmp(&b.0))
        {
            if tried.len() < MOST_TRIES
                && !tried.contains(&next)
                && recogniser.membership(&next) == Membership::Outside
                && recogniser.membership(&base) == Membership::Inside
                && tried.insert(next.clone())
                && fails(&next)?
            {
                (valid, edit) = (base, moved);
                continue 'simpler;
            }
        }
        break;
    }
    with_plain_offender(cutter, edit.applied(&valid), fails)
}

/// A parser that lets anything pass at some place is one finding, not one for each kind of character.
fn with_plain_offender(
    cutter: &Cutter,
    text: String,
    mut fails: impl FnMut(&str) -> Result<bool, Fault>,
) -> Result<String, Fault> {
    let recogniser = &cutter.syntax.recogniser;
    let Err(dead_end) = recogniser.parse(&text) else { return Ok(text) };
    let offender = text[dead_end.offset..].chars().next();
    for (offender, plain) in offender.into_iter().cartesian_product(["a", "z", "1"]) {
        let next =
            Edit::new(dead_end.offset..dead_end.offset + offender.len_utf8(), plain).applied(&text);
        let is_alike = recogniser.parse(&next).is_err_and(|it| it == dead_end);
        if is_alike && recogniser.membership(&next) == Membership::Outside && fails(&next)? {
            return Ok(next);
        }
    }
    Ok(text)
}

/// Takes characters out of `text` for as long as it `fails`, on whichever side of the grammar.
pub(super) fn shrink_text(
    mut text: String,
    mut fails: impl FnMut(&str) -> Result<bool, Fault>,
) -> Result<String, Fault> {
    let mut tried = FxHashSet::default();
    'shorter: loop {
        for next in stretches(&text).iter().map(|it| it.applied(&text)).collect_vec() {
            if tried.len() < MOST_TRIES && tried.insert(next.clone()) && fails(&next)? {
                text = next;
                continue 'shorter;
            }
        }
        return Ok(text);
    }
}
