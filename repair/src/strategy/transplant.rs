//! Carries a change of a text over to the literal that the text was made from, in a way that is not
//! known. The literal keeps its layout.
//!
//! ```text
//! "a\nb" became "a\nc", and came from "\n    a\n    b\n"    ->  "\n    a\n    c\n"
//! ```

use itertools::Itertools;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::likeness::pieces;

/// The new text of each of `literals`, such that together they give `wanted` where they gave `was`.
pub(super) fn transplant(literals: &[&str], was: &str, wanted: &str) -> Option<Vec<String>> {
    let by_lines =
        literals.iter().enumerate().filter_map(|(at, it)| Some((at, relined(it, was, wanted)?)));
    match by_lines.min_by_key(|(at, _)| literals[*at].len()) {
        Some((at, new)) => {
            let mut all = literals.iter().map(|&it| it.to_owned()).collect_vec();
            all[at] = new;
            Some(all)
        }
        None => by_pieces(literals, was, wanted),
    }
}

/// For a `literal` that has all the lines of `was`, each after one margin, and else only blanks.
fn relined(literal: &str, was: &str, wanted: &str) -> Option<String> {
    let line_end = if literal.contains("\r\n") && !was.contains('\r') { "\r\n" } else { "\n" };
    // What was trimmed on one side may have been trimmed on the other.
    let shared = |a: &str, b: &str| {
        a.trim_end().len() < a.len() && a[a.trim_end().len()..] == b[b.trim_end().len()..]
    };
    let (was, wanted) =
        if shared(was, wanted) { (was.trim_end(), wanted.trim_end()) } else { (was, wanted) };
    let first = was.split('\n').find(|it| !it.is_empty())?;
    let start = literal.find(first)?;
    let own = &literal[literal[..start].rfind('\n').map_or(0, |at| at + 1)..start];
    let later = was.split('\n').filter(|it| !it.is_empty()).nth(1).and_then(|second| {
        let rest = &literal[start + first.len()..];
        let before = &rest[..rest.find(second)?];
        Some(&before[before.rfind('\n')? + 1..])
    });
    [later.unwrap_or(own), ""].into_iter().find_map(|margin| {
        let laid_out = |text: &str| {
            let lines = text.split('\n').enumerate();
            let indented = lines.map(|(at, it)| {
                format!("{}{it}", if at == 0 || it.is_empty() { "" } else { margin })
            });
            indented.collect_vec().join(line_end)
        };
        let (before, after) = literal.split_once(&laid_out(was))?;
        let is_blank = |text: &str| text.trim().is_empty() || text.trim() == margin.trim();
        (is_blank(before) && is_blank(after)).then(|| [before, &laid_out(wanted), after].concat())
    })
}

/// Finds the words of `was` in the `literals`, and replaces those that changed.
fn by_pieces(literals: &[&str], was: &str, wanted: &str) -> Option<Vec<String>> {
    let (old, new) = (pieces(was), pieces(wanted));
    let (owners, written): (Vec<usize>, Vec<&str>) = literals
        .iter()
        .enumerate()
        .flat_map(|(owner, it)| pieces(it).into_iter().map(move |piece| (owner, piece)))
        .unzip();
    // Blanks are left out, since they would match anywhere.
    let solid = |all: &[&str]| -> (Vec<usize>, Vec<String>) {
        all.iter()
            .enumerate()
            .filter(|(_, it)| !it.trim().is_empty())
            .map(|(at, it)| (at, it.to_lowercase()))
            .unzip()
    };
    let ((from, ours), (to, theirs)) = (solid(&old), solid(&written));
    let mut position = vec![None; old.len()];
    for (tag, a, b) in
        capture_diff_slices(Algorithm::Myers, &ours, &theirs).iter().map(|it| it.as_tag_tuple())
    {
        a.zip(b)
            .filter(|_| tag == DiffTag::Equal)
            .for_each(|(a, b)| position[from[a]] = Some(to[b]));
    }
    // A blank is where its neighbour says, if it is written there.
    let beside = |position: &[Option<usize>], at: usize, neighbour: usize| {
        let own = (position.get(neighbour).copied()?? + at).checked_sub(neighbour)?;
        (written.get(own) == Some(&old[at])).then_some(own)
    };
    (1..old.len()).for_each(|at| position[at] = position[at].or(beside(&position, at, at - 1)));
    (0..old.len())
        .rev()
        .for_each(|at| position[at] = position[at].or(beside(&position, at, at + 1)));

    let mut edited = written.iter().map(|&it| it.to_owned()).collect_vec();
    for (tag, gone, added) in
        capture_diff_slices(Algorithm::Myers, &old, &new).iter().map(|it| it.as_tag_tuple())
    {
        let (added, found) =
            (new[added].concat(), position[gone.clone()].iter().flatten().copied().collect_vec());
        let is_lost = |at: usize| position[at].is_none() && !old[at].trim().is_empty();
        match (found.first(), found.last()) {
            _ if tag == DiffTag::Equal => {}
            _ if gone.clone().any(is_lost) => return None,
            (Some(&first), Some(&last)) => {
                edited.get_mut(first..=last)?.fill(String::new());
                edited[first] = added;
            }
            _ => match gone.start.checked_sub(1).and_then(|at| position[at]) {
                Some(before) => edited[before].push_str(&added),
                None => edited[(*position.get(gone.end)?)?].insert_str(0, &added),
            },
        }
    }
    let mut all = vec![String::new(); literals.len()];
    owners.into_iter().zip(edited).for_each(|(owner, piece)| all[owner].push_str(&piece));
    Some(all).filter(|it| it != literals)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_change_keeps_the_layout_of_its_literal() {
        for (literal, was, wanted, expected) in [
            ("\nup\ndown\n", "up\ndown", "up\nleft\ndown", Some("\nup\nleft\ndown\n")),
            (
                "\n\t\tup\n\t\t  in\n\t",
                "up\n  in\n",
                "top\n\n  in\nout\n",
                Some("\n\t\ttop\n\n\t\t  in\n\t\tout\n\t"),
            ),
            ("\n  |up\n  |in", "up\nin", "up\nin\nout", Some("\n  |up\n  |in\n  |out")),
            ("\n    up\n  ", "up\n", "up\nin\n", Some("\n    up\n    in\n  ")),
            ("up\r\nin\r\n", "up\nin\n", "up\nout\non\n", Some("up\r\nout\r\non\r\n")),
            (
                "{ 'a': 1,\n  'b': 2 }",
                "{'a':1,'b':2}",
                "{'a':1,'b':30}",
                Some("{ 'a': 1,\n  'b': 30 }"),
            ),
            (
                "1.2.3",
                "Version { major: 1, minor: 2, patch: 3 }",
                "Version { major: 1, minor: 4, patch: 3 }",
                Some("1.4.3"),
            ),
            ("other", "up", "down", None),
        ] {
            assert_eq!(
                super::transplant(&[literal], was, wanted),
                expected.map(|it| vec![it.to_owned()])
            );
        }
    }
}
