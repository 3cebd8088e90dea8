//! Quotations: Java with holes and marks, from which trees are built.

use std::collections::BTreeMap;

use super::parse::{EXPRESSION_END, EXPRESSION_START, fragment};
use super::{Fragment, Word};

/// What fills the holes of a quotation. Each filling is a quotation too.
///
/// | Written | Means |
/// |---|---|
/// | `#hole` | One expression. It stays one node, so the printer brackets it where it must |
/// | `$hole` | Anything else: modifiers, a type, a name, parameters, statements or members |
/// | `§name` | A marked name |
/// | `«...»` | A marked expression or run of statements |
#[derive(Clone, Debug, Default)]
pub(crate) struct Holes(BTreeMap<Word, Word>);

/// Longest first. `>>` is left out, because it may close two lists of type arguments.
const OPERATORS: [Word; 23] = [
    ">>>=", ">>=", "<<=", "...", "->", "::", "++", "--", "&&", "||", "==", "!=", "<=", ">=", "<<",
    "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=",
];

impl Holes {
    pub(crate) fn fill(&mut self, hole: Word, filling: Word) {
        self.0.insert(hole, filling);
    }

    pub(crate) fn get(&self, hole: &str) -> Option<Word> {
        self.0.get(hole).copied()
    }

    /// The tree of `quotation`, whose types are in `package` until it names another.
    ///
    /// # Panics
    ///
    /// If a hole has no filling, or the result is not Java. Quotations are constants of this crate, so
    /// either is a mistake in a table.
    pub(crate) fn quote(&self, package: Word, quotation: Word) -> Fragment {
        let mut tokens = Vec::new();
        self.expand(quotation, &mut tokens);
        fragment(package, &tokens).unwrap_or_else(|at| {
            panic!("not Java: {} <HERE> {}", tokens[..at].join(" "), tokens[at..].join(" "))
        })
    }

    fn expand(&self, quotation: Word, tokens: &mut Vec<Word>) {
        let filling = |hole| self.get(hole).unwrap_or_else(|| panic!("nothing fills `{hole}`"));
        let mut rest = quotation.trim_start();
        while !rest.is_empty() {
            let (token, after) = rest.split_at(token_length(rest));
            rest = after.trim_start();
            if let Some(hole) = token.strip_prefix('$') {
                self.expand(filling(hole), tokens);
            } else if let Some(hole) = token.strip_prefix('#') {
                tokens.push(EXPRESSION_START);
                self.expand(filling(hole), tokens);
                tokens.push(EXPRESSION_END);
            } else {
                tokens.push(token);
            }
        }
    }
}

fn token_length(text: &str) -> usize {
    let Some(first) = text.chars().next() else { return 0 };
    let start = first.len_utf8();
    let until =
        |end: &dyn Fn(char) -> bool| text[start..].find(end).map_or(text.len(), |at| at + start);
    match first {
        '"' | '\'' => (until(&|next| next == first) + 1).min(text.len()),
        '/' if text.starts_with("/*") => text.find("*/").map_or(text.len(), |at| at + 2),
        '0'..='9' => until(&|next| !next.is_alphanumeric() && next != '.'),
        _ if first.is_alphabetic() || matches!(first, '$' | '#') => {
            until(&|next| !next.is_alphanumeric() && next != '_')
        }
        _ => {
            OPERATORS.iter().find(|word| text.starts_with(**word)).map_or(start, |word| word.len())
        }
    }
}
