//! Lays a program out as rustfmt does, by edits of the gaps between its tokens.

use std::{
    io::Write,
    ops::Range,
    process::{Command, Stdio},
};

use astgen_core::{Program, Reduction, Target};
use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::tree::Tree;

/// A file that rustfmt cannot format, or any file where it is not installed, only loses its blank
/// lines.
pub(super) fn layout(program: &Program) -> Reduction {
    let mut formatted = program.clone();
    for (path, text) in program.files() {
        let lines = text.lines().filter(|it| !it.trim().is_empty());
        let dense: String = lines.flat_map(|it| [it, "\n"]).collect();
        formatted.set_file(path, rustfmt(&dense, program.edition()).unwrap_or(dense));
    }
    let (old, new) = (Tree::of(program), Tree::of(&formatted));
    let edits = program.files().zip(formatted.files()).flat_map(|((path, before), (_, after))| {
        let whole = Target::new(path, 0..usize::MAX);
        let ranges =
            |tree: &Tree<'_>| tree.tokens_in(&whole).iter().map(super::Token::range).collect();
        let gaps = gaps((before, ranges(&old)), (after, ranges(&new)));
        gaps.into_iter().map(move |(range, text)| (Target::new(path, range), text.to_owned()))
    });
    edits.collect()
}

fn rustfmt(text: &str, edition: &str) -> Option<String> {
    // With a `--config-path`, no `rustfmt.toml` of the working folder counts.
    let mut child = Command::new("rustfmt")
        .args(["--edition", edition, "--config-path", "/dev/null"])
        .args(["--config", "reorder_imports=false,reorder_modules=false"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .ok()?;
    let written = child.stdin.take().map(|mut it| it.write_all(text.as_bytes()));
    let output = child.wait_with_output().ok().filter(|it| it.status.success())?;
    written?.ok()?;
    String::from_utf8(output.stdout).ok()
}

/// A text, and the ranges of its tokens.
type Lexed<'t> = (&'t str, Vec<Range<usize>>);

/// What `after` has between the tokens that it shares with `before`, where that differs.
fn gaps<'t>((before, old): Lexed<'_>, (after, new): Lexed<'t>) -> Vec<(Range<usize>, &'t str)> {
    let old_texts: Vec<_> = old.iter().map(|it| &before[it.clone()]).collect();
    let new_texts: Vec<_> = new.iter().map(|it| &after[it.clone()]).collect();
    let steps = capture_diff_slices(Algorithm::Myers, &old_texts, &new_texts);
    let shared = steps.iter().filter(|it| matches!(it, DiffOp::Equal { .. }));
    let shared = shared.flat_map(|it| it.old_range().zip(it.new_range()));
    let shared = shared.map(|(at, to)| (old[at].clone(), new[to].clone()));
    let (mut edits, mut done) = (Vec::new(), (0, 0));
    for (token, moved) in shared.chain([(before.len()..before.len(), after.len()..after.len())]) {
        let (gap, text) = (done.0..token.start, &after[done.1..moved.start]);
        if before[gap.clone()] != *text {
            edits.push((gap, text));
        }
        done = (token.end, moved.end);
    }
    edits
}
