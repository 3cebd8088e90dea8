//! Patterns, each with a value that it matches, and the places where a pattern can stand.

use astgen_core::{BoxGen, Gen, recursive};
use proc_macro2::TokenStream;
use syn::{Expr, Pat, parse_quote};

use super::wrappers::wrappers_in;
use crate::{Body, Source, Stmts, Tags, hosts, operand};

/// A pattern that binds the name `bound` to something that can be printed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Matching {
    /// The pattern.
    pub pattern: Pat,
    /// A value of its type, made from the variable `n`. It may borrow a temporary.
    pub value: Expr,
    /// The items that the two mention, for [`Body::with_items`].
    pub items: TokenStream,
    /// Whether some value of the type does not match.
    pub is_refutable: bool,
}

/// A pattern in a table, where `Pat` alone cannot be parsed.
struct AnyPattern(Pat);

impl syn::parse::Parse for AnyPattern {
    fn parse(input: syn::parse::ParseStream<'_>) -> syn::Result<Self> {
        Pat::parse_multi(input).map(AnyPattern)
    }
}

dimension! {
    fn forms("pattern")[pattern, value] -> (AnyPattern, Expr, syn::LitBool) {
        "tuple" => { (#pattern, _) } { (#value, 1) } { false }
        "single" => { (#pattern,) } { (#value,) } { false }
        "tuple-rest" => { (.., #pattern) } { (1, 2, #value) } { false }
        "reference" => { &(#pattern, _) } { &(#value, 1) } { false }
        "through-reference" => { (#pattern, _) } { &(#value, 1) } { false }
        "record" => { Labelled { content: #pattern, .. } } { Labelled { label: 'x', content: #value } } { false }
        "record-reordered" => { Labelled { content: #pattern, label: _ } } { Labelled { label: 'x', content: #value } } { false }
        "tuple-struct" => { Wrapped(#pattern, ..) } { Wrapped(#value, 1) } { false }
        "numbered-field" => { Wrapped { 0: #pattern, .. } } { Wrapped(#value, 1) } { false }
        "array" => { [#pattern, ..] } { [#value, #value] } { false }
        "array-rest" => { [_rest @ .., #pattern] } { [#value, #value] } { false }
        "named" => { _whole @ (#pattern, _) } { (#value, 1) } { false }
        "either" => { (Ok(#pattern) | Err(#pattern)) } { if flag { Ok(#value) } else { Err(#value) } } { false }
        "macro" => { tokens!(#pattern) } { #value } { false }
        "some" => { Some(#pattern) } { flag.then_some(#value) } { true }
        "error" => { Err(#pattern) } { flag.then_some(()).ok_or(#value) } { true }
        "literal" => { (1, #pattern) } { (n, #value) } { true }
        "range" => { (1..=5 | 9, #pattern) } { (n, #value) } { true }
        "constant" => { (LIMIT, #pattern) } { (n, #value) } { true }
        "variant" => { (Shape::Square { .. }, #pattern) } { (shape, #value) } { true }
    }

    fn bindings("binding")[] -> AnyPattern {
        "plain" => { bound }
        "mutable" => { mut bound }
        "by-reference" => { ref bound }
        "with-subpattern" => { bound @ _ }
    }

    fn irrefutable_places("place")[pattern, value] -> Stmts {
        "let" => { let #pattern = #value; observe(&bound); }
        "for" => { for #pattern in [#value] { observe(&bound); } }
        "closure" => { [#value].map(|#pattern| observe(&bound)); }
        "only-arm" => { match #value { #pattern => observe(&bound) } }
        "whole" => { let whole = #value; let #pattern = whole; observe(&bound); }
    }

    fn refutable_places("place")[pattern, value] -> Stmts {
        "if-let" => { if let #pattern = #value { observe(&bound); } else { observe(&"other"); } }
        "arm" => { match #value { #pattern => observe(&bound), _ => observe(&"other") } }
        "guarded-arm" => { match #value { #pattern if n > 1 => observe(&bound), #pattern => observe(&bound), _ => {} } }
        "arm-with-if" => { match #value { #pattern => { if n > 1 { observe(&bound) } } _ => observe(&"other") } }
        "let-else" => { let #pattern = #value else { return }; observe(&bound); }
        "let-match" => { let kept = match #value { #pattern => bound.clone(), _ => return }; observe(&kept); }
        "while-let" => { while let #pattern = #value { observe(&bound); break; } }
    }
}

/// Patterns, nested up to `depth` deep.
pub fn patterns(depth: usize) -> BoxGen<Matching> {
    let rule = |smaller: &astgen_core::Smaller<Matching>, depth: usize| {
        let binding = |it: crate::Piece<AnyPattern, 0>| Matching {
            pattern: it.get().0,
            value: parse_quote!(n),
            items: TokenStream::new(),
            is_refutable: false,
        };
        let bindings = bindings().map(binding).boxed();
        let Some(inner) = depth.checked_sub(1).map(|it| smaller.of(it).within("inner")) else {
            return bindings;
        };
        let nested = (forms(), inner).map(|(form, inner)| {
            let (AnyPattern(pattern), value, is_refutable) =
                form.around([&inner.pattern, &inner.value]);
            Matching {
                items: wrappers_in(&pattern),
                pattern,
                value,
                is_refutable: is_refutable.value || inner.is_refutable,
            }
        });
        bindings.labelled("form", "binding").chain(nested.labelled("form", "nested")).boxed()
    };
    recursive(rule).of(depth)
}

pub(super) fn programs(depth: usize) -> impl Gen<Item = Source> {
    let places = irrefutable_places().map(|it| (it, false)).labelled("match", "certain");
    let places =
        places.chain(refutable_places().map(|it| (it, true)).labelled("match", "uncertain"));
    (patterns(depth), places, hosts().simplest())
        .filter(|(matching, (_, allows_refutable), _)| *allows_refutable || !matching.is_refutable)
        .map(|(Matching { pattern, value, items, .. }, (place, _), host)| {
            Body::new(place.around([&pattern, &operand(value)]))
                .with_items(items)
                .source(&host, Tags::of(&[]))
        })
}
