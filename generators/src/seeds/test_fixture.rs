//! Reads a program in the format of rust-analyzer's tests.
//!
//! ```text
//! //- minicore: option
//! //- /lib.rs edition:2021
//! mod a;
//! //- /a.rs
//! fn $0f() {}
//! ```

use astgen_core::{Program, Target};
use astgen_rust::{ROOT, Rust, syntax::plain};

/// The edition of a test that names none.
const EDITION: &str = "2024";
const MARKER: &str = "$0";

/// The program and its marked target. `None` unless it is one crate, of files that parse.
pub(super) fn parse(text: &str) -> Option<(Program, Option<Target>)> {
    // Most strings are messages, and this saves parsing them.
    if !text.contains(['{', ';']) {
        return None;
    }
    let (mut files, mut edition) = (Vec::<(String, String)>::new(), EDITION);
    for line in unindented(text) {
        match line
            .strip_prefix("//- ")
            .map(|it| it.split_whitespace().collect::<Vec<_>>())
            .as_deref()
        {
            // The real standard library takes the place of rust-analyzer's small one.
            Some(["minicore:", ..]) => {}
            Some([path, settings @ ..]) => {
                let path = path.strip_prefix('/').filter(|it| Program::is_inner_path(it))?;
                for setting in settings {
                    match setting.split_once(':')? {
                        ("edition", year) => {
                            edition = Rust::FILES.editions.iter().find(|it| **it == year)?
                        }
                        ("crate", _) if files.is_empty() => {}
                        _ => return None,
                    }
                }
                files.push((path.to_owned(), String::new()));
            }
            _ if files.is_empty() && line.trim().is_empty() => {}
            _ if files.is_empty() => files.push((ROOT.to_owned(), format!("{line}\n"))),
            _ => files.last_mut()?.1.extend([line, "\n"]),
        }
    }
    let root = files.iter().position(|(path, _)| path == ROOT || path == "lib.rs")?;
    files[root].0 = ROOT.to_owned();

    let (mut program, mut target) = (Program::new(ROOT, "", edition), None);
    for (path, text) in files {
        let (text, range) = without_markers(&plain(&text))?;
        (Rust::FILES.check_nesting)(&text).ok()?;
        let has_items = !syn::parse_file(&text).ok()?.items.is_empty();
        if !path.ends_with(".rs") || path == ROOT && !has_items {
            return None;
        }
        target = target.or(range.map(|it| Target::new(&path, it)));
        program.set_file(path, text);
    }
    Some((program, target))
}

/// The lines of `text`, less the indentation that they all have.
fn unindented(text: &str) -> impl Iterator<Item = &str> {
    let indentation = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let common = text.lines().filter(|it| !it.trim().is_empty()).map(indentation).min();
    text.lines().map(move |line| &line[common.unwrap_or(0).min(indentation(line))..])
}

/// `None` if there are more than the two markers of a selection.
fn without_markers(text: &str) -> Option<(String, Option<std::ops::Range<usize>>)> {
    let range = match text.split(MARKER).map(str::len).collect::<Vec<_>>()[..] {
        [_] => None,
        [before, _] => Some(before..before),
        [before, inside, _] => Some(before..before + inside),
        _ => return None,
    };
    Some((text.replace(MARKER, ""), range))
}
