//! Marks on tokens that say where a refactoring is asked for.
//!
//! A mark is a token's span: it points at a reserved word, such as `__astgen_cursor`, that was
//! parsed for the purpose. It survives `quote!` and parsing, can stand on any token, inside macro
//! arguments too, and leaves the layout alone, so that all the targets in one program share one
//! text and one build.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{
    Expr, Macro,
    visit_mut::{self, VisitMut},
};

use crate::syntax::edit_macro_arguments;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Cursor,
    First,
    Last,
    Whole,
    /// On brackets that stay only where precedence needs them.
    Operand,
}

const WORDS: [(Mark, &str); 5] = [
    (Mark::Cursor, "__astgen_cursor"),
    (Mark::First, "__astgen_first"),
    (Mark::Last, "__astgen_last"),
    (Mark::Whole, "__astgen_whole"),
    (Mark::Operand, "__astgen_operand"),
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

/// The tokens of `node`, selected, less any comment that they start with.
pub fn select(node: impl ToTokens) -> TokenStream {
    let mut tokens: Vec<_> = node.into_token_stream().into_iter().collect();
    // A comment is not a token of the printed program, so it cannot carry a mark.
    let is_comment = |pair: &[TokenTree]| matches!(&pair[1], TokenTree::Group(it) if it.stream().to_string().starts_with("comment ="));
    let comments = tokens.chunks_exact(2).take_while(|pair| is_comment(pair)).count();
    match &mut tokens[2 * comments..] {
        [] => {}
        [only] => Mark::Whole.put(only),
        [first, .., last] => {
            Mark::First.put(first);
            Mark::Last.put(last);
        }
    }
    tokens.into_iter().collect()
}

/// The expression `node`, safe to put in any position. It is printed in brackets only where
/// precedence needs them, and a selection leaves them out.
pub fn operand(node: impl ToTokens) -> TokenStream {
    let mut group = Group::new(Delimiter::Parenthesis, node.into_token_stream()).into();
    Mark::Operand.put(&mut group);
    group.into()
}

/// Drops those of [`operand`]'s brackets that are not needed.
pub(crate) fn settle_operands(file: &mut syn::File) {
    struct Unwrap(bool);
    impl VisitMut for Unwrap {
        fn visit_expr_mut(&mut self, expression: &mut Expr) {
            visit_mut::visit_expr_mut(self, expression);
            if let Expr::Paren(outer) = expression
                && Mark::of(outer.paren_token.span.join()) == Some(Mark::Operand)
            {
                (*expression, self.0) = ((*outer.expr).clone(), true);
            }
        }

        fn visit_macro_mut(&mut self, call: &mut Macro) {
            edit_macro_arguments(call, &mut |argument| self.visit_expr_mut(argument));
        }
    }

    let mut unwrap = Unwrap(false);
    unwrap.visit_file_mut(file);
    if unwrap.0 {
        // `syn` puts the needed ones back as it prints.
        *file = syn::parse_quote!(#file);
    }
}
