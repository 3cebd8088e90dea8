//! Comments and attributes. A syntax tree cannot hold a comment, so `#[comment = "text"]` stands
//! for one until the program is printed.

use proc_macro2::TokenStream;

use crate::syntax::{Token, lex};

/// `#`, `[`, `comment`, `=`, the text and `]`.
const PLACEHOLDER_TOKENS: usize = 6;

dimension! {
    /// The dimension `remark`: a comment or an attribute to put before an item, a field, an arm, a
    /// `let` or a call. A refactoring must not lose it.
    pub fn remarks("remark")[] -> TokenStream {
        "none" => {}
        "comment" => { #[comment = " keep this"] }
        "non-ascii" => { #[comment = " größer als π 🦀"] }
        "attribute" => { #[allow(unused)] }
    }
}

fn placeholders(tokens: &[Token]) -> Vec<usize> {
    let is_placeholder = |run: &[Token]| {
        run.iter().zip(["#", "[", "comment", "="]).all(|(token, text)| token.text == text)
    };
    tokens
        .windows(PLACEHOLDER_TOKENS)
        .enumerate()
        .filter(|(_, run)| is_placeholder(run))
        .map(|(at, _)| at)
        .collect()
}

pub(crate) fn without_comments(mut tokens: Vec<Token>) -> Vec<Token> {
    for at in placeholders(&tokens).into_iter().rev() {
        tokens.drain(at..at + PLACEHOLDER_TOKENS);
    }
    tokens
}

/// `prettyplease` writes these comments itself, except among a macro's tokens.
pub(crate) fn write_comments(mut text: String) -> String {
    let tokens = if text.contains("comment") { lex(&text).unwrap_or_default() } else { Vec::new() };
    for at in placeholders(&tokens).into_iter().rev() {
        let range = tokens[at].range().start..tokens[at + PLACEHOLDER_TOKENS - 1].range().end;
        let words = tokens[at + 4].text.trim_matches('"');
        let ends_line = text[range.end..].starts_with('\n');
        text.replace_range(
            range,
            &if ends_line { format!("//{words}") } else { format!("/*{words} */") },
        );
    }
    text
}
