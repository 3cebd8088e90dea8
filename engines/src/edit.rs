//! Edits of a program, as an editor would make them. An error says why one cannot be made.

use std::ops::Range;

use astgen_core::Program;
use itertools::Itertools;

/// Applies `edits`, which all refer to the text before any of them, or says why they cannot be.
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

pub(crate) fn create(program: &mut Program, path: &str, text: &str) -> Result<(), String> {
    if program.file(path).is_some() {
        return Err(format!("it overwrites `{path}`"));
    }
    program.set_file(path, text);
    Ok(())
}

/// Moves the file `from`, or all that is in the folder of that name.
pub(crate) fn rename(program: &mut Program, from: &str, to: &str) -> Result<(), String> {
    let paths = within(program, from);
    if paths.is_empty() {
        return Err(format!("it moves `{from}`, which does not exist"));
    }
    for path in paths {
        let text = program.remove_file(&path).ok_or("it moves the crate root")?;
        create(program, &format!("{to}{}", &path[from.len()..]), &text)?;
    }
    Ok(())
}

/// The file `path`, or the files in the folder of that name.
pub(crate) fn within(program: &Program, path: &str) -> Vec<String> {
    let is_within = |it: &&str| {
        it.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    program.files().map(|(path, _)| path).filter(is_within).map(str::to_owned).collect()
}
