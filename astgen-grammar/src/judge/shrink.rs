//! Shrinks a failing string on its derivation tree. The result depends on the string and the parser
//! alone, so that shards agree.

use astgen_core::Fault;
use itertools::Itertools;

use super::{
    cuts::Cutter,
    edit::{Edit, apply},
};
use crate::recognise::Membership;

/// How many strings one failure may have the parser read.
const MOST_TRIES: usize = 600;

/// Shorter texts come first, and then those with more of the plainest characters.
fn complexity(text: &str) -> (usize, usize, String) {
    (text.chars().count(), text.chars().filter(|c| !"aA1 ".contains(*c)).count(), text.to_owned())
}

/// `fails` gives the kind of a string's failure, if it fails.
pub(super) fn shrink_valid(
    cutter: &Cutter,
    (mut text, mut kind): (String, String),
    mut fails: impl FnMut(&str) -> Result<Option<String>, Fault>,
) -> Result<String, Fault> {
    let (recogniser, mut tries) = (&cutter.syntax.recogniser, 0..MOST_TRIES);
    'simpler: while let Ok(derivation) = recogniser.parse(&text) {
        let cuts = cutter.cuts(&derivation).into_iter();
        let simpler = cuts.map(|it| (complexity(&apply(&text, &it.edits)), it.is_replacement));
        let own = complexity(&text);
        for ((.., next), is_replacement) in
            simpler.filter(|it| it.0 < own).sorted().dedup_by(|a, b| a.0 == b.0)
        {
            if recogniser.membership(&next) != Membership::Inside {
                continue;
            }
            if tries.next().is_none() {
                break;
            }
            // New text can fail for a reason of its own, such as a name that is now there twice.
            if let Some(other) = fails(&next)?.filter(|it| !is_replacement || *it == kind) {
                (text, kind) = (next, other);
                continue 'simpler;
            }
        }
        break;
    }
    Ok(text)
}

/// Shrinks `valid` around the edit that makes `text` of it, for as long as the parser `accepts` the
/// edited string and that is outside the language. Gives the edited string.
pub(super) fn shrink_invalid(
    cutter: &Cutter,
    valid: &str,
    text: &str,
    mut accepts: impl FnMut(&str) -> Result<bool, Fault>,
) -> Result<String, Fault> {
    let (recogniser, mut tries) = (&cutter.syntax.recogniser, 0..MOST_TRIES);
    let (mut valid, mut edit) = (valid.to_owned(), Edit::between(valid, text));
    'simpler: while let Ok(derivation) = recogniser.parse(&valid) {
        let cuts = cutter.cuts(&derivation).into_iter();
        let moved = cuts.filter_map(|it| Some((apply(&valid, &it.edits), edit.after(&it.edits)?)));
        // A parser that lets anything pass at some place is one finding, not one for each character.
        let plainer = ["a", "1"].map(|it| (valid.clone(), Edit::new(edit.span.clone(), it)));
        let all = moved
            .chain(plainer)
            .map(|(valid, edit)| (complexity(&edit.applied(&valid)), valid, edit));
        let own = complexity(&edit.applied(&valid));
        for ((.., next), base, moved) in all.filter(|it| it.0 < own).sorted_by(|a, b| a.0.cmp(&b.0))
        {
            let is_mutant = recogniser.membership(&next) == Membership::Outside
                && recogniser.membership(&base) == Membership::Inside;
            if is_mutant && tries.next().is_some() && accepts(&next)? {
                (valid, edit) = (base, moved);
                continue 'simpler;
            }
        }
        break;
    }
    Ok(edit.applied(&valid))
}
