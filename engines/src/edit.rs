//! Replacements of text.

use std::ops::Range;

use astgen_core::Program;
use itertools::Itertools;

/// Applies `edits`, which all refer to the text as it is now, or says why they cannot be.
/// Insertions at one place keep their order.
pub(crate) fn apply<'e>(
    program: &mut Program,
    path: &str,
    edits: impl Iterator<Item = (Range<usize>, &'e str)>,
) -> Result<(), String> {
    let text =
        program.file(path).ok_or_else(|| format!("it edits `{path}`, which does not exist"))?;
    let (mut edited, mut done) = (String::new(), 0);
    for (range, replacement) in edits.sorted_by_key(|(range, _)| (range.start, range.end)) {
        if range.start < done {
            return Err("its edits overlap".to_owned());
        }
        if text.get(range.clone()).is_none() {
            return Err("an edit lies outside the text or splits a character".to_owned());
        }
        edited.extend([&text[done..range.start], replacement]);
        done = range.end;
    }
    edited.push_str(&text[done..]);
    program.set_file(path, edited);
    Ok(())
}
