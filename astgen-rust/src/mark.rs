//! Marks on tokens that say where a refactoring is asked for.
//!
//! A mark is a span that points at a word of its own. It survives `quote!` and parsing, can stand
//! on any token, inside macro arguments too, and leaves the layout alone, so that all the targets
//! in one program share one text and one build.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Cursor,
    First,
    Last,
    Whole,
}

const WORDS: [(Mark, &str); 4] = [
    (Mark::Cursor, "__astgen_cursor"),
    (Mark::First, "__astgen_first"),
    (Mark::Last, "__astgen_last"),
    (Mark::Whole, "__astgen_whole"),
];

impl Mark {
    pub(crate) fn of(span: Span) -> Option<Mark> {
        let text = span.source_text()?;
        WORDS.iter().find(|(_, word)| *word == text).map(|(mark, _)| *mark)
    }

    fn put(self, token: &mut TokenTree) {
        let word = WORDS[self as usize].1.parse::<TokenStream>();
        if let Some(word) = word.into_iter().flatten().next() {
            token.set_span(word.span());
        }
    }
}

/// The tokens of `node`, with the cursor before the first.
pub fn cursor(node: impl ToTokens) -> TokenStream {
    let mut tokens: Vec<_> = node.into_token_stream().into_iter().collect();
    if let Some(first) = tokens.first_mut() {
        Mark::Cursor.put(first);
    }
    tokens.into_iter().collect()
}

/// The tokens of `node`, selected.
pub fn select(node: impl ToTokens) -> TokenStream {
    let mut tokens: Vec<_> = node.into_token_stream().into_iter().collect();
    match tokens.as_mut_slice() {
        [] => {}
        [only] => Mark::Whole.put(only),
        [first, .., last] => {
            Mark::First.put(first);
            Mark::Last.put(last);
        }
    }
    tokens.into_iter().collect()
}
