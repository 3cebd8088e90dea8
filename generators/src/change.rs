//! Structural expectations in terms of tokens, which see into macros too.

use std::cmp::Ordering;

use astgen_core::{Case, Program, Structure};
use astgen_rust::syntax::{Kind, Token, lex, normal_tokens, parse};
use itertools::Itertools;
use quote::ToTokens;
use syn::spanned::Spanned;

/// What a refactoring adds and removes. Comments and attributes must stay, unless their definition goes.
#[derive(Clone, Default)]
pub(crate) struct Change {
    counts: Vec<(&'static str, Ordering)>,
    is_local: bool,
    removes_definition: bool,
}

impl Change {
    /// A change within the top-level item that holds the target. Items may be added.
    pub(crate) fn local() -> Change {
        Change { is_local: true, ..Change::default() }
    }

    /// A change that may reach every item.
    pub(crate) fn global() -> Change {
        Change::default()
    }

    pub(crate) fn more(mut self, tokens: &'static str) -> Change {
        self.counts.push((tokens, Ordering::Greater));
        self
    }

    pub(crate) fn fewer(mut self, tokens: &'static str) -> Change {
        self.counts.push((tokens, Ordering::Less));
        self
    }

    pub(crate) fn keeps(mut self, tokens: &'static str) -> Change {
        self.counts.push((tokens, Ordering::Equal));
        self
    }

    /// A definition may go, and with it what was said about it.
    pub(crate) fn removing(self) -> Change {
        Change { removes_definition: true, ..self }
    }

    pub(crate) fn check(self) -> impl Fn(&Case, &Program) -> Structure + Send + Sync {
        move |case, after| self.flaw(case, after).map_or(Structure::Holds, Structure::Wrong)
    }

    /// `None` also if a program does not parse, which is for another oracle to say.
    fn flaw(&self, case: &Case, after: &Program) -> Option<String> {
        let (old, new) = (tokens(&case.program)?, tokens(after)?);
        let items = parse(after)?.into_iter().flat_map(|(_, file)| file.items).collect_vec();
        for &(text, expected) in &self.counts {
            let wanted = lex(text)?;
            if occurrences(&new, &wanted).cmp(&occurrences(&old, &wanted)) != expected {
                let (how, than) = [("fewer", "than"), ("as many", "as"), ("more", "than")]
                    [(expected as isize + 1) as usize];
                return Some(format!("there should be {how} `{text}` {than} before"));
            }
        }
        if self.is_local
            && let Some(item) = changed_elsewhere(case, &items)
        {
            return Some(format!("an item away from the target changed: `{item}`"));
        }
        if let Some(comment) = comments(&case.program, self.removes_definition)
            .find(|comment| !after.files().any(|(_, text)| text.contains(comment)))
        {
            return Some(format!("a comment or an attribute was lost: `{comment}`"));
        }
        let lost = attributes(&old)
            .find(|attribute| occurrences(&new, attribute) == 0)
            .filter(|_| !self.removes_definition)?;
        Some(format!(
            "a comment or an attribute was lost: `{}`",
            lost.iter().map(|token| &token.text).join("")
        ))
    }
}

fn tokens(program: &Program) -> Option<Vec<Token>> {
    program
        .files()
        .map(|(_, text)| lex(text))
        .collect::<Option<Vec<_>>>()
        .map(|files| files.concat())
}

fn occurrences(tokens: &[Token], wanted: &[Token]) -> usize {
    tokens
        .windows(wanted.len())
        .filter(|run| run.iter().zip(wanted).all(|(a, b)| a.text == b.text))
        .count()
}

/// The start of an item that does not hold the target and is not among `kept`.
fn changed_elsewhere(case: &Case, kept: &[syn::Item]) -> Option<String> {
    let target = &case.request.target;
    let normal =
        |item: &syn::Item| normal_tokens(&Program::new("", item.to_token_stream().to_string(), ""));
    let elsewhere = parse(&case.program)?.into_iter().flat_map(|(path, file)| {
        file.items.into_iter().filter(move |item| {
            let range = item.span().byte_range();
            // An import that is needed may be merged into an old one.
            !matches!(item, syn::Item::Use(_))
                && (path != target.file
                    || range.end < target.range.start
                    || target.range.end < range.start)
        })
    });
    let changed = elsewhere.filter(|item| !kept.contains(item)).filter_map(|item| normal(&item));
    let mut changed =
        changed.filter(|item| !kept.iter().any(|other| normal(other).as_ref() == Some(item)));
    Some(changed.next()?.iter().take(4).join(" "))
}

/// The words of each comment, a line at a time.
fn comments(program: &Program, only_in_bodies: bool) -> impl Iterator<Item = &str> {
    program.files().flat_map(move |(_, text)| {
        let tokens = lex(text).unwrap_or_default();
        let (mut gaps, mut done, mut depth) = (Vec::new(), 0, 0);
        for token in &tokens {
            let is_about_definition =
                depth == 0 || ["let", "fn", "pub", "type"].contains(&token.text.as_str());
            if !(only_in_bodies && is_about_definition) {
                gaps.extend(text.get(done..token.range().start));
            }
            depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
            done = done.max(token.range().end);
        }
        gaps.into_iter()
            .flat_map(str::lines)
            .map(|line| line.trim_matches(['/', '*', ' ', '\t']))
            .filter(|line| !line.is_empty())
    })
}

/// Each outer attribute, with its `#`.
fn attributes(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    let starts = tokens
        .iter()
        .tuple_windows()
        .positions(|(hash, open)| hash.text == "#" && open.text == "[");
    starts.filter_map(|start| {
        let group = tokens[start + 1].span.byte_range();
        let length = tokens[start + 1..]
            .iter()
            .position(|token| token.text == "]" && token.span.byte_range() == group)?;
        tokens.get(start..start + length + 2)
    })
}
