use std::ops::Range;

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

/// One token of a flat list, in which brackets are tokens too.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Token {
    /// What it is.
    pub kind: Kind,
    /// How it is written. Punctuation comes one character at a time.
    pub text: String,
    /// Where it came from.
    pub span: Span,
}

/// The kinds of [`Token`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// An identifier or a keyword.
    Word,
    /// A number, a character or a string.
    Literal,
    /// One character of punctuation.
    Punctuation,
    /// An opening bracket.
    Open,
    /// A closing bracket.
    Close,
}

impl Token {
    /// Its bytes in the text that [`lex`] was given.
    pub fn range(&self) -> Range<usize> {
        let Range { start, end } = self.span.byte_range();
        match self.kind {
            Kind::Open => start..start + 1,
            Kind::Close => end.saturating_sub(1)..end,
            _ => start..end,
        }
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Literal)
    }
}

/// The tokens of `text`, or `None` if a bracket, a string or a comment is not closed.
pub fn lex(text: &str) -> Option<Vec<Token>> {
    Some(flatten(text.parse().ok()?))
}

/// Like [`lex`], but without the tokens of doc comments, which are lexed as attributes.
pub(crate) fn written_tokens(text: &str) -> Option<Vec<Token>> {
    let mut tokens = lex(text)?;
    tokens.retain(|it| text.get(it.range()) == Some(&it.text));
    Some(tokens)
}

/// The tokens of `stream`, as a flat list.
pub fn flatten(stream: TokenStream) -> Vec<Token> {
    let mut tokens = Vec::new();
    append(stream, &mut tokens);
    tokens
}

fn append(stream: TokenStream, tokens: &mut Vec<Token>) {
    for tree in stream {
        let span = tree.span();
        let (kind, text) = match tree {
            TokenTree::Ident(word) => (Kind::Word, word.to_string()),
            TokenTree::Literal(literal) => (Kind::Literal, literal.to_string()),
            TokenTree::Punct(punctuation) => (Kind::Punctuation, punctuation.to_string()),
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Brace => ("{", "}"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::None => {
                        append(group.stream(), tokens);
                        continue;
                    }
                };
                tokens.push(Token { kind: Kind::Open, text: open.to_owned(), span });
                append(group.stream(), tokens);
                (Kind::Close, close.to_owned())
            }
        };
        tokens.push(Token { kind, text, span });
    }
}
