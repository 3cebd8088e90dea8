//! A struct or a variant with two `u32` fields: `first` and `second`, or 0 and 1. `Named` and
//! `Positional` mark the rows for each, and `Struct` those that a variant cannot have.

use proc_macro2::TokenStream;
use syn::{Expr, Fields};

use crate::{Tag, Tagged};

dimension! {
    /// An expression that builds the record at `path`. `Plain` marks those where that cannot be `Self`.
    pub fn constructions("construction")[path] -> Expr {
        "literal" [Named] => { #path { first: n, second: 5 } }
        "reordered" [Named] => { #path { second: 5, first: n } }
        "shorthand" [Named] => { { let (first, second) = (n, 5); #path { first, second } } }
        "effects" [Named] => { #path { first: trace("first", n), second: trace("second", 5) } }
        "update" [Named, Struct] => { #path { second: 6, ..#path { first: n, second: 5 } } }
        "commented" [Named] => { #path { first: n, #[comment = " keep this"] second: 5 } }
        "conditional-field" [Named] => { #path { first: n, #[cfg(windows)] second: 6, #[cfg(not(windows))] second: 5 } }
        "nested" [Named] => { #path { first: n, second: match (#path { first: n, second: 5 }) { #path { second, .. } => second } } }
        "imported" [Named, Plain] => { { use #path as Short; Short { first: n, second: 5 } } }
        "call" [Positional] => { #path(n, 5) }
        "numbered" [Positional] => { #path { 1: 5, 0: n } }
        "as-function" [Positional] => { { let make = #path; make(n, 5) } }
        "bracketed" [Positional] => { (#path)(n, 5) }
        "commented-call" [Positional] => { #path(n, #[comment = " keep this"] 5) }
        "nested-call" [Positional] => { #path(n, match #path(n, 5) { #path(_, second) => second }) }
        "imported-call" [Positional, Plain] => { { use #path as Short; Short(n, 5) } }
    }

    /// A `u32` read from `made`, a mutable variable that holds the record at `path`.
    pub fn inspections("inspection")[path] -> Expr {
        "fields" [Named, Struct] => { made.first * 10 + made.second }
        "field-write" [Named, Struct] => { { made.first = 9; made.first } }
        "pattern" [Named] => { match made { #path { first: a, second: b } => a * 10 + b } }
        "reordered" [Named] => { match made { #path { second, first } => first * 10 + second } }
        "rest" [Named] => { match made { #path { second, .. } => second } }
        "only-rest" [Named] => { match made { #path { .. } => 1 } }
        "ref-mut" [Named] => { match made { #path { ref mut first, .. } => bump(first) } }
        "or" [Named] => { match made { #path { first: 0, second: a } | #path { first: a, .. } => a } }
        "matches" [Named] => { matches!(made, #path { first: 1, .. }) as u32 }
        "assignment" [Named] => { { let (a, b); #path { first: a, second: b } = made; a * 10 + b } }
        "numbers" [Positional, Struct] => { made.0 * 10 + made.1 }
        "number-write" [Positional, Struct] => { { made.0 = 9; made.0 } }
        "nested-numbers" [Positional, Struct] => { (made,).0.1 }
        "tuple-pattern" [Positional] => { match made { #path(a, b) => a * 10 + b } }
        "leading-rest" [Positional] => { match made { #path(.., b) => b } }
        "trailing-rest" [Positional] => { match made { #path(a, ..) => a } }
        "only-tuple-rest" [Positional] => { match made { #path(..) => 1 } }
        "numbered-pattern" [Positional] => { match made { #path { 1: b, .. } => b } }
        "tuple-or" [Positional] => { match made { #path(0, a) | #path(a, _) => a } }
        "tuple-matches" [Positional] => { matches!(made, #path(1, _)) as u32 }
        "tuple-assignment" [Positional] => { { let (a, b); #path(a, b) = made; a * 10 + b } }
    }

    /// A second named field: the generic parameter and the where clause that it needs, and itself.
    pub fn siblings("sibling")[] -> (TokenStream, TokenStream, TokenStream) {
        "plain" => {} {} { other: u8 }
        "none" => {} {} {}
        "where" => { U } { where U: Copy } { other: U }
        "default" => { U: Copy = u8 } {} { other: U }
        "phantom" => { U } {} { other: std::marker::PhantomData<U> }
        "unit" => {} {} { other: () }
        "conditional" => {} {} { #[cfg(windows)] other: u8 }
    }

    /// The fields, given their `visibility`, the first one's type, and a remark on the second.
    pub fn layouts("layout")[visibility, ty, remark] -> Layout {
        "named" [Named] => { { #visibility first: #ty, #remark #visibility second: u32 } }
        "positional" [Positional] => { (#visibility #ty, #remark #visibility u32) }
    }
}

/// Named or numbered fields.
#[derive(Clone, Debug)]
pub struct Layout(pub Fields);

impl syn::parse::Parse for Layout {
    fn parse(input: syn::parse::ParseStream<'_>) -> syn::Result<Self> {
        Ok(Layout(if input.peek(syn::token::Brace) {
            Fields::Named(input.parse()?)
        } else {
            Fields::Unnamed(input.parse()?)
        }))
    }
}

/// Whether `row` works on a record with `layout`, which is a struct or else a variant.
pub fn suits(row: &impl Tagged, layout: &impl Tagged, is_struct: bool) -> bool {
    row.is(Tag::Named) == layout.is(Tag::Named) && (is_struct || !row.is(Tag::Struct))
}
