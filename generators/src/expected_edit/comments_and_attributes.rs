//! Comments and attributes that an edit lost.
//!
//! ```text
//! #[a] $0for x in y { #[a] f(x); }    ->  y.for_each(|x| { #[a] f(x); });
//! ```

use astgen_core::Program;
use astgen_rust::syntax::{Kind, Token, lex};
use itertools::Itertools;

use super::ExpectedEdit;

/// A line of a comment, or an outer attribute, that `expected` should have kept and did not.
pub(super) fn lost(expected: &ExpectedEdit, before: &Program, after: &Program) -> Option<String> {
    let first_missing = |required: Vec<String>, kept: &dyn Fn(&str) -> usize| {
        let counts = required.iter().counts();
        let is_missing = |it: &&String| kept(it) < if expected.merges { 1 } else { counts[it] };
        required.iter().find(is_missing).cloned()
    };
    let comments = before.files().flat_map(|(_, text)| comments(text, expected.removes_definition));
    // An assist may turn a comment into another kind, or join it to other text.
    let kept = |comment: &str| after.files().map(|(_, text)| text.matches(comment).count()).sum();
    first_missing(comments.collect(), &kept).or_else(|| {
        let all = |it: &Program| it.files().flat_map(|(_, text)| attributes(text)).collect_vec();
        let required = if expected.removes_definition { Vec::new() } else { all(before) };
        let kept = all(after).into_iter().counts();
        first_missing(required, &|it| kept.get(it).copied().unwrap_or(0))
    })
}

/// The words of each comment, a line at a time.
fn comments(text: &str, only_in_bodies: bool) -> Vec<String> {
    let (mut gaps, mut done, mut depth) = (Vec::new(), 0, 0);
    for token in lex(text).unwrap_or_default() {
        let is_about_definition =
            depth == 0 || ["let", "fn", "pub", "type"].contains(&token.text.as_str());
        if !(only_in_bodies && is_about_definition) {
            gaps.extend(text.get(done..token.range().start));
        }
        depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
        done = done.max(token.range().end);
    }
    let lines = gaps.into_iter().flat_map(str::lines);
    let lines = lines.map(|line| line.trim_matches(['/', '*', ' ', '\t']));
    lines.filter(|line| !line.is_empty()).map(str::to_owned).collect()
}

/// Each outer attribute, with its `#` and without spaces.
fn attributes(text: &str) -> Vec<String> {
    let tokens = lex(text).unwrap_or_default();
    let starts = tokens
        .iter()
        .tuple_windows()
        .positions(|(hash, open)| hash.text == "#" && open.text == "[");
    let attribute = |start: usize| {
        let group = tokens[start + 1].span.byte_range();
        let is_end = |token: &Token| token.text == "]" && token.span.byte_range() == group;
        let length = tokens[start + 1..].iter().position(is_end)?;
        Some(tokens.get(start..start + length + 2)?.iter().map(|token| &token.text).join(""))
    };
    starts.filter_map(attribute).collect()
}
