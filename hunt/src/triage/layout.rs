//! Turns a formatter's result into edits of the gaps in a program, which a target survives.

use std::ops::Range;

use astgen_core::{Program, Reduction, Target};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::registry::Registry;

/// The formatter's layout of `program`, or where there is none, the language's own.
pub(super) fn layout(program: &Program, registry: &Registry) -> Reduction {
    let Some(formatted) = registry.formatter.and_then(|format| format(program)) else {
        return registry.language().layout(program);
    };
    let edits = program.files().flat_map(|(path, text)| {
        let gaps = gaps(text, formatted.file(path).unwrap_or(text));
        gaps.into_iter().map(move |(range, text)| (Target::new(path, range), text.to_owned()))
    });
    edits.collect()
}

/// Removes the lines that cuts have emptied. They are left where no layout keeps the failure.
pub(super) fn without_blank_lines(program: &Program) -> Reduction {
    let mut edits = Vec::new();
    for (path, text) in program.files() {
        let (mut start, mut follows_blank) = (0, true);
        for line in text.split_inclusive('\n') {
            let is_blank = line.trim().is_empty();
            if is_blank && (follows_blank || line.starts_with(' ')) {
                edits.push((Target::new(path, start..start + line.len()), String::new()));
            }
            (start, follows_blank) = (start + line.len(), is_blank);
        }
    }
    edits
}

/// What `after` has between the characters that it shares with `before`, where that differs.
fn gaps<'t>(before: &str, after: &'t str) -> Vec<(Range<usize>, &'t str)> {
    let visible = |text: &str| -> (Vec<_>, Vec<_>) {
        text.char_indices().filter(|(_, c)| !c.is_whitespace()).unzip()
    };
    let ((old_offsets, old), (new_offsets, new)) = (visible(before), visible(after));
    let steps = capture_diff_slices(Algorithm::Myers, &old, &new);
    let shared = steps
        .iter()
        .filter(|it| it.tag() == DiffTag::Equal)
        .flat_map(|it| it.old_range().zip(it.new_range()));
    let shared = shared.map(|(at, to)| (old_offsets[at], new_offsets[to], old[at].len_utf8()));
    let (mut edits, mut done) = (Vec::new(), (0, 0));
    for (at, to, length) in shared.chain([(before.len(), after.len(), 0)]) {
        if before[done.0..at] != after[done.1..to] {
            edits.push((done.0..at, &after[done.1..to]));
        }
        done = (at + length, to + length);
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_single_empty_line_stays() {
        let program = Program::new("main.rs", "a\n\nb\n  \n\nc\n", "2021");
        let cuts = without_blank_lines(&program).into_iter().map(|it| it.0.range);
        assert_eq!(cuts.collect::<Vec<_>>(), [5..8, 8..9]);
    }

    #[test]
    fn only_the_gaps_that_differ_are_edited() {
        assert_eq!(
            gaps("{ä+b }", "{ä + b,}\n"),
            [(3..3, " "), (4..4, " "), (5..6, ","), (7..7, "\n")]
        );
    }
}
