//! Structural expectations: which tokens a refactoring must add, remove or leave alone. They count
//! tokens and not syntax nodes, so they also see into macros.

mod comments_and_attributes;
pub(crate) mod extracted_value;
pub(crate) mod field_order;

use std::cmp::Ordering;

use astgen_core::{Case, Program, Structure};
use astgen_rust::syntax::{Token, lex, normal_tokens, parse};
use itertools::Itertools;
use quote::ToTokens;
use syn::spanned::Spanned;

/// What a refactoring adds and removes. Comments and attributes must stay, unless their definition
/// goes.
#[derive(Clone, Default)]
pub(crate) struct ExpectedEdit {
    counts: Vec<(&'static str, Ordering)>,
    is_local: bool,
    removes_definition: bool,
    merges: bool,
}

impl ExpectedEdit {
    /// A change within the top-level item that holds the target. Items may be added.
    pub(crate) fn local() -> ExpectedEdit {
        ExpectedEdit { is_local: true, ..ExpectedEdit::default() }
    }

    /// A change that may reach every item.
    pub(crate) fn global() -> ExpectedEdit {
        ExpectedEdit::default()
    }

    /// The result must have `tokens` more often than the input.
    pub(crate) fn more(mut self, tokens: &'static str) -> ExpectedEdit {
        self.counts.push((tokens, Ordering::Greater));
        self
    }

    /// The result must have `tokens` less often than the input.
    pub(crate) fn fewer(mut self, tokens: &'static str) -> ExpectedEdit {
        self.counts.push((tokens, Ordering::Less));
        self
    }

    /// The result must have `tokens` as often as the input.
    pub(crate) fn keeps(mut self, tokens: &'static str) -> ExpectedEdit {
        self.counts.push((tokens, Ordering::Equal));
        self
    }

    /// A definition may be removed, and with it its comments and attributes.
    pub(crate) fn removing(self) -> ExpectedEdit {
        ExpectedEdit { removes_definition: true, ..self }
    }

    /// Equal pieces of code are merged, so one copy of each comment and attribute is enough.
    pub(crate) fn merging(self) -> ExpectedEdit {
        ExpectedEdit { merges: true, ..self }
    }

    /// The function to give to `Entry::with_structure`.
    pub(crate) fn check(self) -> impl Fn(&Case, &Program) -> Structure + Send + Sync {
        move |case, after| self.flaw(case, after).map_or(Structure::Holds, Structure::Wrong)
    }

    /// What is wrong with `after`, if anything. A program that does not parse gives `None`, because
    /// another oracle reports that.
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
        let lost = comments_and_attributes::lost(self, &case.program, after)?;
        Some(format!("a comment or an attribute was lost: `{lost}`"))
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
