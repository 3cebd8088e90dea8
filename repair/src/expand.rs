//! Expands `macro_rules!`. Tokens keep their spans, so a literal is still known by where it is
//! written. There is no hygiene.

use std::collections::HashMap;

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{
    ext::IdentExt,
    parse::{Parse, ParseStream, Parser, discouraged::Speculative},
    spanned::Spanned,
};

use crate::{
    frame::{Frame, FrameKind},
    source::Sources,
};

/// An element of either side of a rule.
enum RulePart {
    Token(TokenTree),
    Group(Group, Vec<RulePart>),
    /// The name, and in a matcher the kind of fragment.
    Variable(String, String),
    /// With its separator, and whether it may come more than once.
    Repeat(Vec<RulePart>, Vec<TokenTree>, bool),
}

#[derive(Clone)]
enum Binding {
    Fragment(TokenStream),
    Rounds(Vec<Binding>),
}

type Bindings = HashMap<String, Binding>;

pub(crate) struct Expansion {
    pub(crate) tokens: TokenStream,
    /// The two sides of the rule, with their brackets.
    matcher: Span,
    body: Span,
}

impl Expansion {
    /// The frame of the `call` that it expands.
    pub(crate) fn frame(&self, sources: &Sources, call: &syn::Macro) -> Option<Frame> {
        Some(Frame {
            kind: FrameKind::Macro,
            body: sources.place(self.body)?,
            parameters: sources.place(self.matcher)?,
            arguments: sources.place(call.delimiter.span().join())?,
        })
    }
}

/// What the first of `rules` that fits makes of `arguments`.
pub(crate) fn expand(rules: &TokenStream, arguments: &TokenStream) -> Option<Expansion> {
    let sides = rules
        .clone()
        .into_iter()
        .filter_map(|tree| if let TokenTree::Group(it) = tree { Some(it) } else { None });
    itertools::Itertools::tuples(sides).find_map(|(matcher, body)| {
        let bindings = whole(&pieces(matcher.stream(), true), arguments.clone()).ok()?;
        let tokens = transcribe(&pieces(body.stream(), false), &bindings);
        Some(Expansion { tokens, matcher: matcher.span(), body: body.span() })
    })
}

fn pieces(tokens: TokenStream, is_matcher: bool) -> Vec<RulePart> {
    let is_sign = |tree: &TokenTree, signs: &str| matches!(tree, TokenTree::Punct(it) if signs.contains(it.as_char()));
    let (mut tokens, mut all) = (tokens.into_iter().peekable(), Vec::new());
    while let Some(tree) = tokens.next() {
        let after_dollar = tokens.next_if(|next| {
            is_sign(&tree, "$") && matches!(next, TokenTree::Ident(_) | TokenTree::Group(_))
        });
        all.push(match (tree, after_dollar) {
            (_, Some(TokenTree::Ident(name))) if name == "crate" => RulePart::Token(name.into()),
            (_, Some(TokenTree::Ident(name))) => {
                let kind =
                    tokens.next_if(|it| is_matcher && is_sign(it, ":")).and_then(|_| tokens.next());
                RulePart::Variable(
                    name.to_string(),
                    kind.map(|it| it.to_string()).unwrap_or_default(),
                )
            }
            (_, Some(TokenTree::Group(group))) => {
                let separator =
                    std::iter::from_fn(|| tokens.next_if(|it| !is_sign(it, "*+?"))).collect();
                let is_many = tokens.next().is_some_and(|it| !is_sign(&it, "?"));
                RulePart::Repeat(pieces(group.stream(), is_matcher), separator, is_many)
            }
            (TokenTree::Group(group), _) => {
                RulePart::Group(group.clone(), pieces(group.stream(), is_matcher))
            }
            (tree, _) => RulePart::Token(tree),
        });
    }
    all
}

fn whole(matcher: &[RulePart], tokens: TokenStream) -> syn::Result<Bindings> {
    (|input: ParseStream<'_>| take(matcher, input)).parse2(tokens)
}

fn take(matcher: &[RulePart], input: ParseStream<'_>) -> syn::Result<Bindings> {
    let mut bindings = Bindings::new();
    for piece in matcher {
        match piece {
            RulePart::Token(token) => take_token(token, input)?,
            RulePart::Group(group, inner) => match input.parse()? {
                TokenTree::Group(found) if found.delimiter() == group.delimiter() => {
                    bindings.extend(whole(inner, found.stream())?)
                }
                _ => return Err(input.error("other brackets")),
            },
            RulePart::Variable(name, kind) => {
                drop(bindings.insert(name.clone(), Binding::Fragment(fragment(kind, input)?)))
            }
            RulePart::Repeat(inner, separator, is_many) => {
                let mut rounds: Vec<Bindings> = Vec::new();
                while !input.is_empty() && (rounds.is_empty() || *is_many) {
                    let ahead = input.fork();
                    let separated = separator
                        .iter()
                        .filter(|_| !rounds.is_empty())
                        .try_for_each(|it| take_token(it, &ahead));
                    let Some(round) = separated
                        .and_then(|()| take(inner, &ahead))
                        .ok()
                        .filter(|_| ahead.cursor() != input.cursor())
                    else {
                        break;
                    };
                    input.advance_to(&ahead);
                    rounds.push(round);
                }
                for name in variables(inner) {
                    let each = rounds.iter_mut().filter_map(|round| round.remove(name));
                    bindings.insert(name.to_owned(), Binding::Rounds(each.collect()));
                }
            }
        }
    }
    Ok(bindings)
}

fn take_token(token: &TokenTree, input: ParseStream<'_>) -> syn::Result<()> {
    let found: TokenTree = input.parse()?;
    if found.to_string() == token.to_string() { Ok(()) } else { Err(input.error("another token")) }
}

fn fragment(kind: &str, input: ParseStream<'_>) -> syn::Result<TokenStream> {
    fn of<T: Parse + ToTokens>(input: ParseStream<'_>) -> syn::Result<TokenStream> {
        input.parse::<T>().map(T::into_token_stream)
    }
    match kind {
        // Invisible brackets keep the fragment's precedence, as they do in rustc.
        "expr" | "expr_2021" => of::<syn::Expr>(input).map(|tokens| {
            let mut group = Group::new(Delimiter::None, tokens.clone());
            group.set_span(tokens.span());
            group.into_token_stream()
        }),
        "ident" => syn::Ident::parse_any(input).map(ToTokens::into_token_stream),
        "pat" | "pat_param" => {
            syn::Pat::parse_multi_with_leading_vert(input).map(ToTokens::into_token_stream)
        }
        "literal" => of::<syn::Lit>(input),
        "ty" => of::<syn::Type>(input),
        "path" => of::<syn::Path>(input),
        "block" => of::<syn::Block>(input),
        "item" => of::<syn::Item>(input),
        "stmt" => of::<syn::Expr>(input),
        "meta" => of::<syn::Meta>(input),
        "vis" => of::<syn::Visibility>(input),
        "lifetime" => of::<syn::Lifetime>(input),
        _ => of::<TokenTree>(input),
    }
}

fn variables(pieces: &[RulePart]) -> Vec<&str> {
    let of = |piece| match piece {
        &RulePart::Token(_) => Vec::new(),
        RulePart::Variable(name, _) => vec![name.as_str()],
        RulePart::Group(_, inner) | RulePart::Repeat(inner, ..) => variables(inner),
    };
    pieces.iter().flat_map(of).collect()
}

fn transcribe(body: &[RulePart], bindings: &Bindings) -> TokenStream {
    let mut tokens = TokenStream::new();
    for piece in body {
        match piece {
            RulePart::Token(token) => token.to_tokens(&mut tokens),
            RulePart::Group(group, inner) => {
                let mut filled = Group::new(group.delimiter(), transcribe(inner, bindings));
                filled.set_span(group.span());
                filled.to_tokens(&mut tokens);
            }
            RulePart::Variable(name, _) => {
                if let Some(Binding::Fragment(fragment)) = bindings.get(name) {
                    fragment.to_tokens(&mut tokens);
                }
            }
            RulePart::Repeat(inner, separator, _) => {
                let used: Vec<_> = variables(inner)
                    .into_iter()
                    .filter_map(|name| bindings.get_key_value(name))
                    .collect();
                let lengths = used.iter().filter_map(|(_, it)| {
                    if let Binding::Rounds(rounds) = it { Some(rounds.len()) } else { None }
                });
                for round in 0..lengths.min().unwrap_or(0) {
                    let current = used.iter().map(|&(name, binding)| match binding {
                        Binding::Rounds(rounds) => (name.clone(), rounds[round].clone()),
                        Binding::Fragment(_) => (name.clone(), binding.clone()),
                    });
                    tokens.extend(separator.iter().filter(|_| round > 0).cloned());
                    tokens.extend(transcribe(inner, &current.collect()));
                }
            }
        }
    }
    tokens
}
