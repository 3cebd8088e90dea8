//! Turns a derivation whose tokens touch into a text of the language, or finds that it has none.

use itertools::Itertools;

use super::{
    Layout, Recogniser,
    earley::Chart,
    lexer::{Lexer, Scan},
};
use crate::{
    chars::is_word,
    derivation::{Derivation, Part},
    graph::Kind,
};

impl Recogniser {
    /// Puts `separator` in every gap. Without one, keeps apart only what would merge.
    pub(crate) fn finish(&self, tight: Derivation, separator: Option<&str>) -> Option<Derivation> {
        let is_text_after_end = |it: &Part| {
            matches!(self.graph[it.node].kind, Kind::End) && it.span.start < tight.text.len()
        };
        let spaced = |separator: &str, keeps: &dyn Fn(usize) -> bool| {
            let gaps = tight.gaps(&self.graph).into_iter().filter(|&it| keeps(it));
            tight.with_insertions(&gaps.map(|it| (it, separator)).collect_vec())
        };
        let fits = |it: &Derivation| (0..it.parts.len()).all(|at| self.fits(it, at));
        match &self.layout {
            _ if tight.parts.iter().any(is_text_after_end) => None,
            Layout::Exact => Some(tight).filter(fits),
            Layout::Spaced(_) => Some(spaced(separator.unwrap_or(" "), &|_| true)).filter(fits),
            Layout::Lexed(lexer) => self.separate_tokens(lexer, tight, separator),
            Layout::Peg(peg) => {
                let is_valid = |it: &Derivation| peg.matches(&it.text) == Some(true);
                let is_in_word = |at| {
                    let (before, after) = tight.text.split_at(at);
                    before.ends_with(is_word) && after.starts_with(is_word)
                };
                match (separator, self.separators.first()) {
                    (Some(separator), _) => Some(spaced(separator, &|_| true)).filter(is_valid),
                    (None, Some(usual)) => Some(spaced(usual, &is_in_word))
                        .filter(is_valid)
                        .or_else(|| Some(spaced(usual, &|_| true)).filter(is_valid)),
                    (None, None) => Some(tight).filter(is_valid),
                }
            }
        }
    }

    /// Whether the part at `at` is, by itself, what its node allows: a token that no other token
    /// would be taken for, and nothing that an exception rules out.
    pub(crate) fn fits(&self, derivation: &Derivation, at: usize) -> bool {
        let text = || derivation.text_of(at);
        match (&self.graph[derivation.parts[at].node].kind, &self.layout) {
            (Kind::Except([_, other]), _) => {
                let chart = Chart::parse(self.input(text(), None, true), *other);
                !chart.is_match() && !chart.has_given_up()
            }
            (Kind::Token(..), Layout::Spaced(words)) => {
                !words.is_keyword_as_name(derivation.parts[at].node, text())
            }
            (&Kind::Token(kind, _), Layout::Lexed(lexer)) => {
                let mut scan = lexer.scan(&self.graph);
                self.modes.iter().any(|&mode| {
                    // Room for a token that pops its mode.
                    scan.modes = vec![0, 0, mode];
                    scan.next(text(), 0)
                        .is_ok_and(|it| it.kind == kind && it.span.end == text().len())
                })
            }
            _ => true,
        }
    }

    fn separate_tokens(
        &self,
        lexer: &Lexer,
        tight: Derivation,
        everywhere: Option<&str>,
    ) -> Option<Derivation> {
        let tokens = |it: &Derivation| {
            let token = |it: &Part| match self.graph[it.node].kind {
                Kind::Token(kind, _) => Some((kind, it.span.clone())),
                _ => None,
            };
            it.parts.iter().filter_map(token).collect_vec()
        };
        let (mut scan, mut insertions) = (lexer.scan(&self.graph), Vec::new());
        let (mut modes, mut trial) = (Vec::new(), String::new());
        for (kind, span) in tokens(&tight) {
            modes.clone_from(&scan.modes);
            let is_last = span.end == tight.text.len();
            let mut ends_with = |separator: &str| {
                scan.modes.clone_from(&modes);
                let mut text = &tight.text[span.start..];
                if !separator.is_empty() {
                    trial.clear();
                    trial.extend([&text[..span.len()], separator, &text[span.len()..]]);
                    text = &trial;
                }
                scan.next(text, 0).is_ok_and(|it| it.kind == kind && it.span.end == span.len())
                    && skips(&mut scan, text, span.len(), span.len() + separator.len())
            };
            let others = self.separators.iter().map(String::as_str);
            let mut separators =
                everywhere.filter(|_| !is_last).into_iter().chain([""]).chain(others);
            let separator = separators.find(|it| ends_with(it))?;
            insertions.extend((!separator.is_empty()).then_some((span.end, separator)));
        }
        if insertions.is_empty() {
            return Some(tight).filter(|_| !scan.has_given_up);
        }
        // A separator can change what an earlier token sees ahead of it.
        let spaced = tight.with_insertions(&insertions);
        scan.modes = vec![0];
        let (lexemes, mismatch) = scan.all(&spaced.text);
        let seen = lexemes.into_iter().filter(|it| it.kind.is_some()).map(|it| (it.kind, it.span));
        (mismatch.is_none() && !scan.has_given_up && seen.eq(tokens(&spaced))).then_some(spaced)
    }
}

/// Whether the lexer skips exactly the text from `offset` to `end`.
fn skips(scan: &mut Scan<'_>, text: &str, mut offset: usize, end: usize) -> bool {
    while offset < end {
        match scan.next(text, offset) {
            Ok(lexeme) if lexeme.kind.is_none() => offset = lexeme.span.end,
            _ => return false,
        }
    }
    offset == end
}
