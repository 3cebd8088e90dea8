//! Comments and attributes that an edit lost.
//!
//! ```text
//! #[a] $0for x in y { #[a] f(x); }    ->  y.for_each(|x| { #[a] f(x); });
//! ```

use astgen_core::Program;
use astgen_rust::syntax::{Kind, Token, lex};
use itertools::Itertools;

/// A line of a comment or an outer attribute, and the first tokens of the code that it is about.
type Remark<'a> = (String, Vec<&'a str>);

/// A remark that `before` has in more places than `after`. Equal remarks on equal code count once,
/// since such code may be merged. If `removes_definition`, those of a definition do not count.
pub(super) fn lost(before: &Program, after: &Program, removes_definition: bool) -> Option<String> {
    let (old, new) = (lexed(before), lexed(after));
    let comments = old.iter().flat_map(|(text, tokens)| comments(text, tokens, removes_definition));
    // An assist may turn a comment into another kind, or join it to other text.
    let kept = |comment: &str| new.iter().map(|(text, _)| text.matches(comment).count()).sum();
    first_missing(comments, kept).or_else(|| {
        let kept = new.iter().flat_map(|(_, tokens)| attributes(tokens)).map(|it| it.0).counts();
        let due = old.iter().flat_map(|(_, tokens)| attributes(tokens));
        first_missing(due, |it| kept.get(it).copied().unwrap_or(0)).filter(|_| !removes_definition)
    })
}

fn lexed(program: &Program) -> Vec<(&str, Vec<Token>)> {
    program.files().map(|(_, text)| (text, lex(text).unwrap_or_default())).collect()
}

fn first_missing<'a>(
    due: impl Iterator<Item = Remark<'a>>,
    kept: impl Fn(&str) -> usize,
) -> Option<String> {
    let due = due.unique().map(|(remark, _)| remark).collect_vec();
    let counts = due.iter().counts();
    due.iter().find(|remark| kept(remark) < counts[remark]).cloned()
}

fn comments<'a>(text: &str, tokens: &'a [Token], only_in_bodies: bool) -> Vec<Remark<'a>> {
    let (mut comments, mut done, mut depth) = (Vec::new(), 0, 0);
    for (at, token) in tokens.iter().enumerate() {
        let is_about_definition =
            depth == 0 || ["let", "fn", "pub", "type"].contains(&token.text.as_str());
        if !(only_in_bodies && is_about_definition) {
            let lines = text.get(done..token.range().start).unwrap_or_default().lines();
            let lines = lines.map(|line| line.trim_matches(['/', '*', ' ', '\t']));
            let about = |line: &str| (line.to_owned(), subject(&tokens[at..]));
            comments.extend(lines.filter(|line| !line.is_empty()).map(about));
        }
        depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
        done = done.max(token.range().end);
    }
    comments
}

fn attributes(tokens: &[Token]) -> impl Iterator<Item = Remark<'_>> {
    let starts = tokens
        .iter()
        .tuple_windows()
        .positions(|(hash, open)| hash.text == "#" && open.text == "[");
    starts.filter_map(|start| {
        let group = tokens[start + 1].span.byte_range();
        let length = tokens[start + 1..]
            .iter()
            .position(|token| token.text == "]" && token.span.byte_range() == group)?;
        let (attribute, rest) = tokens[start..].split_at_checked(length + 2)?;
        Some((attribute.iter().map(|token| &token.text).join(""), subject(rest)))
    })
}

/// The first of `tokens`, up to a bracket or the end of a statement or a list's element.
fn subject(tokens: &[Token]) -> Vec<&str> {
    let ends = |it: &Token| {
        matches!(it.kind, Kind::Open | Kind::Close) || [",", ";"].contains(&it.text.as_str())
    };
    tokens.iter().take_while(|it| !ends(it)).map(|it| it.text.as_str()).collect()
}
