//! Patterns, with the values that they are matched against.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Expr, Pat};

dimension! {
    /// A scrutinee, a pattern that may fail, a pattern for all the other values, and a `u32` to use
    /// where the first pattern has matched. `Defines` marks those that bind `local`.
    pub fn refutables("pattern")[] -> (Expr, Pat, Pat, Expr) {
        "some" [Defines] => { maybe } { Some(local) } { None } { local }
        "none" => { maybe } { None } { Some(_) } { n }
        "ok" [Defines] => { outcome } { Ok(local) } { Err(_) } { local }
        "err" [Defines] => { outcome } { Err(local) } { Ok(_) } { local }
        "literal" => { n } { 1 } { 0 | 2.. } { n }
        "literal-payload" => { maybe } { Some(1) } { Some(_) | None } { n }
        "range-payload" => { outcome } { Ok(2..) } { Ok(_) | Err(_) } { n }
        "constant" => { n } { LIMIT } { 0.. } { n }
        "boolean" => { flag } { true } { false } { n }
        "at" [Defines] => { n } { local @ 1.. } { 0 } { local }
        "or" => { n } { 0 | 2 } { 1 | 3.. } { n }
        "or-binding" [Defines] => { shape } { Shape::Line(local) | Shape::Square { side: local } } { Shape::Dot } { local }
        "tuple" [Defines] => { pair } { (1, local) } { (_, _) } { local }
        "two-bindings" => { (maybe, n) } { (Some(first), second) } { (None, _) } { first * 10 + second }
        "slice" [Defines] => { array } { [1, local, ..] } { [..] } { local }
        "shorthand" => { shape } { Shape::Square { side } } { Shape::Dot | Shape::Line(_) } { side }
        "nested" [Defines] => { Some(maybe) } { Some(Some(local)) } { Some(_) | None } { local }
        "mut" [Defines] => { maybe } { Some(mut local) } { None } { bump(&mut local) }
        "ref" => { maybe } { Some(ref lent) } { None } { *lent }
        "ref-mut" => { array } { [1, ref mut lent, _] } { [_, _, _] } { bump(lent) }
        "default-binding" => { &maybe } { Some(lent) } { None } { *lent }
        "reference" [Defines] => { maybe.as_ref() } { Some(&local) } { None } { local }
        "shadowing" => { maybe } { Some(n) } { None } { n }
        "struct-literal" [Defines] => { (Point { x: n, y: 5 }) } { Point { x: 1, y: local } } { Point { .. } } { local }
        "lazy-boolean" => { (flag && n < 2) } { true } { false } { n }
        "effect" [Defines] => { trace("scrutinee", maybe) } { Some(local) } { None } { local }
        "macro" [Defines] => { maybe } { tokens!(Some(local)) } { None } { local }
    }

    /// The pattern of a last arm, and a value that the arm can print. `left` is a pattern for the
    /// values that the earlier arms do not match.
    pub fn fallbacks("fallback")[left] -> (Pat, Expr) {
        "explicit" => { #left } { "rest" }
        "wildcard" => { _ } { "rest" }
        "binding" => { rest } { rest }
        "unused-binding" => { _rest } { "rest" }
    }

    /// A scrutinee, two patterns that can share an arm, and a `u32` for that arm.
    pub fn alternatives("alternatives")[] -> (Expr, Pat, Pat, Expr) {
        "literals" => { n } { 0 } { 1 } { n }
        "range" => { n } { 0 } { 2.. } { n }
        "three" => { n } { 0 | 4 } { 1 } { n }
        "variants" => { shape } { Shape::Dot } { Shape::Line(_) } { n }
        "bindings" => { shape } { Shape::Line(local) } { Shape::Square { side: local } } { local }
        "shorthand" => { shape } { Shape::Line(side) } { Shape::Square { side } } { side }
        "swapped" => { (n, 1) } { (0, local) } { (local, 1) } { local }
        "at" => { n } { local @ 0 } { local @ 1 } { local }
        "references" => { &outcome } { &Ok(local @ 1) } { &Err(local) } { local }
        "wildcard" => { n } { 0 } { _ } { n }
    }

    /// The guard of an arm.
    pub fn guards("guard")[] -> TokenStream {
        "none" => {}
        "comparison" => { if n != 1 }
        "effect" => { if trace("guard", n > 0) }
    }
}

/// `pattern`, in brackets if it has alternatives, as `let` and a closure's parameter need.
pub fn unambiguous(pattern: &Pat) -> TokenStream {
    if matches!(pattern, Pat::Or(_)) { quote!((#pattern)) } else { quote!(#pattern) }
}
