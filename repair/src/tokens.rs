//! Reads tokens that are not yet Rust, such as the body of a macro.

use std::collections::HashSet;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{
    ext::IdentExt,
    parse::{Parse, ParseStream, Parser},
};

/// The syntax that `tokens` start with.
pub(crate) fn prefix<T: Parse>(tokens: TokenStream) -> Option<T> {
    let parser = |input: ParseStream<'_>| {
        let first = input.parse()?;
        input.parse::<TokenStream>().map(|_rest| first)
    };
    parser.parse2(tokens).ok()
}

/// The names of the functions and macros that `tokens` define.
pub(crate) fn defined_names(tokens: TokenStream) -> Vec<String> {
    let (mut names, mut is_next) = (Vec::new(), false);
    for tree in tokens {
        match tree {
            TokenTree::Group(group) => names.extend(defined_names(group.stream())),
            TokenTree::Ident(word) => {
                names.extend(is_next.then(|| word.to_string()));
                is_next = word == "fn" || word == "macro_rules";
            }
            _ => {}
        }
    }
    names
}

/// Lets a macro's body parse: each variable becomes a name, and each repetition comes once.
pub(crate) fn without_dollars(tokens: TokenStream) -> TokenStream {
    let is_sign = |tree: &TokenTree, signs: &str| matches!(tree, TokenTree::Punct(it) if signs.contains(it.as_char()));
    let (mut tokens, mut plain) = (tokens.into_iter().peekable(), TokenStream::new());
    while let Some(tree) = tokens.next() {
        let is_repeated = |next: &TokenTree| matches!(next, TokenTree::Group(it) if it.delimiter() == Delimiter::Parenthesis);
        match tree {
            _ if is_sign(&tree, "$") => {
                if let Some(TokenTree::Group(repeated)) = tokens.next_if(is_repeated) {
                    plain.extend(without_dollars(repeated.stream()));
                    tokens.find(|it| is_sign(it, "*+?"));
                }
            }
            TokenTree::Group(group) => {
                let mut inner = Group::new(group.delimiter(), without_dollars(group.stream()));
                inner.set_span(group.span());
                inner.to_tokens(&mut plain);
            }
            other => other.to_tokens(&mut plain),
        }
    }
    plain
}

/// The names and the literals, in order.
pub(crate) fn leaves(tokens: TokenStream) -> Vec<String> {
    let leaves = tokens.into_iter().flat_map(|tree| match tree {
        TokenTree::Group(group) => leaves(group.stream()),
        TokenTree::Punct(_) => Vec::new(),
        leaf => vec![leaf.to_string()],
    });
    leaves.collect()
}

pub(crate) fn identifiers(tokens: TokenStream) -> HashSet<String> {
    let names = tokens.into_iter().flat_map(|tree| match tree {
        TokenTree::Ident(name) => HashSet::from([name.unraw().to_string()]),
        TokenTree::Group(group) => identifiers(group.stream()),
        _ => HashSet::new(),
    });
    names.collect()
}

/// The names, with those that a format string captures.
pub(crate) fn mentioned_names(tokens: TokenStream) -> HashSet<String> {
    let literals = leaves(tokens.clone()).into_iter().filter(|it| it.ends_with(['"', '#']));
    let captured = literals.flat_map(|text| {
        let braced = text.split('{').skip(1).filter_map(|it| it.split(['}', ':']).next());
        braced.map(str::to_owned).collect::<Vec<_>>()
    });
    identifiers(tokens).into_iter().chain(captured).collect()
}
