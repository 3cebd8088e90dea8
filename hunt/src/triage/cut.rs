//! Applies a language's reductions to a case, and keeps its target in place.

use std::ops::Range;

use astgen_core::{Case, Program, Reduction, Target};
use itertools::Itertools;

/// The text that `cut` takes out and the text that it writes, by which it is known in a later round.
pub(super) fn texts_of(program: &Program, cut: &Reduction) -> String {
    cut.iter().flat_map(|(place, written)| [text_at(program, place), written]).join("\0")
}

fn text_at<'p>(program: &'p Program, place: &Target) -> &'p str {
    program.file(&place.file).and_then(|it| it.get(place.range.clone())).unwrap_or_default()
}

/// Those of `cuts` that do not overlap an earlier one.
pub(super) fn compatible<'c>(cuts: impl Iterator<Item = &'c Reduction>) -> Vec<&'c Reduction> {
    let overlap = |a: &Target, b: &Target| {
        a.file == b.file && (a.range.start < b.range.end && b.range.start < a.range.end || a == b)
    };
    cuts.fold(Vec::new(), |mut taken: Vec<&Reduction>, cut| {
        let places = taken.iter().copied().flatten();
        if !places.cartesian_product(cut).any(|((a, _), (b, _))| overlap(a, b)) {
            taken.push(cut);
        }
        taken
    })
}

/// `None` if the cut does not fit the program.
pub(super) fn apply_to_program(program: &Program, cut: &Reduction) -> Option<Program> {
    let mut reduced = program.clone();
    for (place, replacement) in in_order(cut).into_iter().rev() {
        let mut text = reduced.file(&place.file)?.to_owned();
        text.get(place.range.clone())?;
        text.replace_range(place.range.clone(), replacement);
        let is_whole = Some(place.range.len()) == program.file(&place.file).map(str::len);
        if text.is_empty() && is_whole && !place.range.is_empty() && place.file != program.root() {
            reduced.remove_file(&place.file);
        } else {
            reduced.set_file(&place.file, text);
        }
    }
    Some(reduced)
}

/// `None` if the cut takes the target away.
pub(super) fn apply_cut(case: &Case, cut: &Reduction) -> Option<Case> {
    let (program, target) = (&case.program, &case.request.target);
    let mut reduced = case.clone();
    reduced.program = apply_to_program(program, cut)?;
    let mut moved = shifted(program, target, cut).or_else(|| carried(program, target, cut))?;
    // A cut at an end of a selection may leave white space there, which nobody would select.
    let (was, is) = (text_at(program, target), text_at(&reduced.program, &moved));
    if was == was.trim() {
        let start = moved.range.end - is.trim_start().len();
        moved.range = start..start + is.trim().len();
    }
    reduced.program.file(&moved.file)?.get(moved.range.clone())?;
    let is_alike = moved.range.is_empty() == target.range.is_empty();
    reduced.request.target = moved;
    is_alike.then_some(reduced)
}

fn in_order(cut: &Reduction) -> Vec<&(Target, String)> {
    cut.iter().sorted_by_key(|(place, _)| (place.range.start, place.range.end)).collect()
}

/// Where `target` is after `cut`, unless the text around an end of it goes.
fn shifted(program: &Program, target: &Target, cut: &Reduction) -> Option<Target> {
    let offset = |at: usize, is_end: bool| {
        let mut moved = at;
        for (place, text) in in_order(cut).into_iter().filter(|(it, _)| it.file == target.file) {
            let Range { start, end } = place.range;
            let old = text_at(program, place);
            let is_gap = old.trim().is_empty();
            let takes_all = start <= target.range.start && target.range.end <= end && at < end;
            if end < at || end == at && !(is_end && start == end) {
                moved = (moved + text.len()).checked_sub(old.len())?;
            } else if takes_all && text.is_empty() && !is_gap {
                return None;
            } else if start < at {
                let is_renamed = [old, text].iter().all(|it| is_name(it));
                let within = if is_end == is_gap { 0 } else { text.len() };
                return (is_gap || is_renamed).then(|| moved - (at - start) + within);
            }
        }
        Some(moved)
    };
    let start = offset(target.range.start, false)?;
    let end = if target.range.is_empty() { start } else { offset(target.range.end, true)? };
    (start <= end).then(|| Target::new(&target.file, start..end))
}

fn is_name_char(c: char) -> bool {
    c == '_' || c.is_alphanumeric()
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_name_char)
}

/// Where `target` is after `cut` has written its text somewhere else. Of several such places, it
/// takes the one whose surroundings are most like the old ones.
fn carried(program: &Program, target: &Target, cut: &Reduction) -> Option<Target> {
    let (before, rest) = program.file(&target.file)?.split_at_checked(target.range.start)?;
    let name = rest.split(|c| !is_name_char(c)).next().filter(|it| !it.is_empty());
    let first = rest.get(..rest.chars().next()?.len_utf8());
    let own = if target.range.is_empty() { name.or(first)? } else { text_at(program, target) };
    let places = cut.iter().flat_map(|it| it.1.match_indices(own).map(move |(at, _)| (it, at)));
    let ((place, _), at) = places.max_by_key(|((_, text), at)| {
        let back = text[..*at].bytes().rev().zip(before.bytes().rev());
        let on = text[*at..].bytes().zip(rest.bytes());
        back.take_while(|(a, b)| a == b).count() + on.take_while(|(a, b)| a == b).count()
    })?;
    let earlier =
        cut.iter().filter(|(it, _)| it.file == place.file && it.range.start < place.range.start);
    let (written, removed): (usize, usize) =
        earlier.fold((0, 0), |sums, (it, text)| (sums.0 + text.len(), sums.1 + it.range.len()));
    let start = (place.range.start + written + at).checked_sub(removed)?;
    Some(Target::new(&place.file, start..start + target.range.len()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{fixture, plan::samples::FILES};

    /// `code` after each of `edits` has replaced the first place of its text.
    fn cut(code: &str, edits: &[(&str, &str)]) -> Option<String> {
        let case = fixture::parse(&format!("// refactoring: sample\n{code}"), FILES).unwrap();
        let text = case.program.file(FILES.root).unwrap();
        let place =
            |old: &str| text.find(old).map(|at| Target::new(FILES.root, at..at + old.len()));
        let edits = edits.iter().map(|(old, new)| (place(old).unwrap(), new.to_string())).collect();
        let rendered = fixture::render(&apply_cut(&case, &edits)?, FILES);
        Some(rendered.lines().last().unwrap().to_owned())
    }

    #[test]
    fn a_selection_shrinks_with_what_it_holds() {
        assert_eq!(cut("f($0a + b$0)", &[("a +", "")]).unwrap(), "f( $0b$0)");
        assert_eq!(cut("f($0a + b$0)", &[("a + b", "0")]).unwrap(), "f($00$0)");
        assert_eq!(cut("f($0a$0)", &[("f(", ""), (")", "")]).unwrap(), "$0a$0");
    }

    #[test]
    fn a_cursor_stays_on_a_name_that_changes() {
        assert_eq!(cut("one + tw$0o", &[("one", "a"), ("two", "b")]).unwrap(), "a + $0b");
    }

    #[test]
    fn a_target_goes_with_text_that_moves() {
        let moved =
            cut("let x = g(h($0y), y); f(z)", &[("let x = g(h(y), y); ", ""), ("z", "g(h(y), y)")]);
        assert_eq!(moved.unwrap(), "f(g(h($0y), y))");
    }

    #[test]
    fn a_cut_that_takes_the_target_away_is_refused() {
        assert_eq!(cut("a; $0b; c", &[("b;", "")]), None);
        assert_eq!(cut("a; $0b; c$0; d", &[("a; b", "")]), None);
        assert_eq!(cut("a; $0b$0; c", &[("b", "")]), None);
    }
}
