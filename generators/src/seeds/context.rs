//! What a place in a program looks like. An assist's tests mark the places where it is offered, so
//! places that look the same in other programs are worth trying, whatever the assist.
//!
//! ```text
//! let $0mut a    ->  after `let`, at `mut`
//! ```

use astgen_core::{Program, Target};
use astgen_rust::syntax::{Kind, Token, lex};

use crate::sites;

/// Two tokens, each without what is particular to one program.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TokenContext {
    is_selection: bool,
    /// For a cursor, the token before and the one that it is on. For a selection, the first and the last.
    tokens: [String; 2],
}

/// The contexts of `target`. A cursor between two tokens is on both.
pub fn contexts_at(program: &Program, target: &Target) -> Vec<TokenContext> {
    contexts(&program.file(&target.file).and_then(lex).unwrap_or_default(), target).collect()
}

/// Every target of `program` that a sweep would try, with its context.
pub fn targets_in_context(program: &Program) -> Vec<(TokenContext, Target)> {
    let of_file = |(path, text)| {
        let tokens = lex(text).unwrap_or_default();
        let in_context = move |target| Some((contexts(&tokens, &target).last()?, target));
        sites::everywhere(program, path).into_iter().filter_map(in_context)
    };
    program.files().flat_map(of_file).collect()
}

fn contexts(tokens: &[Token], target: &Target) -> impl Iterator<Item = TokenContext> + use<> {
    let (start, end) = (target.range.start, target.range.end);
    let context = |is_selection, pair: [Option<&Token>; 2]| TokenContext {
        is_selection,
        tokens: pair.map(|it| it.map(generalised).unwrap_or_default()),
    };
    let contexts: Vec<_> = if start == end {
        let touching = (0..tokens.len())
            .filter(|&at| (tokens[at].range().start..=tokens[at].range().end).contains(&start));
        touching.map(|at| context(false, [tokens[..at].last(), tokens.get(at)])).collect()
    } else {
        let mut inside =
            tokens.iter().filter(|it| it.range().end > start && it.range().start < end);
        vec![context(true, [inside.clone().next(), inside.next_back()])]
    };
    contexts.into_iter()
}

/// A keyword or a sign stays. A name keeps only its case, and a literal only its kind.
fn generalised(token: &Token) -> String {
    let first = token.text.chars().next().unwrap_or_default();
    match token.kind {
        Kind::Word if syn::parse_str::<syn::Ident>(&token.text).is_err() => token.text.clone(),
        Kind::Word if first.is_uppercase() => "Name".to_owned(),
        Kind::Word => "name".to_owned(),
        Kind::Literal if first.is_ascii_digit() => "0".to_owned(),
        _ => first.to_string(),
    }
}
