//! Functions and closures, and their calls.

use proc_macro2::TokenStream;
use syn::{Expr, File, Type};

use crate::Stmts;

dimension! {
    /// Each kind of function that returns a `u32`, and a call of it. Its name is written as
    /// `declared` in its declaration and as `name` in the call, so that either can carry the
    /// cursor. Tags say what it provides to its body.
    pub fn callees("callee")[declared, parameters, body, name, arguments] -> (File, Expr) {
        "function" => { fn #declared(#parameters) -> u32 { #body } } { #name(#arguments) }
        "associated" [SelfType] => {
            struct Callee(u32);
            impl Callee { const BASE: u32 = 3; fn #declared(#parameters) -> u32 { #body } }
        } { Callee::#name(#arguments) }
        "method" [SelfType, SelfField] => {
            struct Callee(u32);
            impl Callee { const BASE: u32 = 3; fn #declared(&self, #parameters) -> u32 { #body } }
        } { Callee(6).#name(#arguments) }
        "mutable-method" [SelfField] => {
            struct Callee(u32);
            impl Callee { fn #declared(&mut self, #parameters) -> u32 { #body } }
        } { Callee(6).#name(#arguments) }
        "consuming-method" [SelfField] => {
            struct Callee(u32);
            impl Callee { fn #declared(self, #parameters) -> u32 { #body } }
        } { Box::new(Callee(6)).#name(#arguments) }
        "method-by-path" [SelfField] => {
            struct Callee(u32);
            impl Callee { fn #declared(&self, #parameters) -> u32 { #body } }
        } { Callee::#name(&Callee(6), #arguments) }
        "trait-impl" [SelfField, Fixed] => {
            trait Called { fn callee(&self, #parameters) -> u32; }
            impl Called for (u32,) { fn #declared(&self, #parameters) -> u32 { #body } }
        } { (6,).#name(#arguments) }
        "default-method" [SelfType] => {
            trait Called { const BASE: u32 = 3; fn #declared(&self, #parameters) -> u32 { #body } }
            impl Called for () {}
        } { ().#name(#arguments) }
        "generic" [Generic] => { fn #declared<T>(#parameters) -> u32 { #body } } { #name::<u16>(#arguments) }
        "generic-impl" [Generic] => {
            struct Callee<T>(T);
            impl<T> Callee<T> { fn #declared(&self, #parameters) -> u32 { #body } }
        } { Callee(1u16).#name(#arguments) }
        "const-generic" [ConstGeneric] => { fn #declared<const N: u32>(#parameters) -> u32 { #body } } { #name::<3>(#arguments) }
        "in-module" => { mod far { use super::*; pub fn #declared(#parameters) -> u32 { #body } } } { far::#name(#arguments) }
        "imported" => { mod far { use super::*; pub fn #declared(#parameters) -> u32 { #body } } use far::callee; } { #name(#arguments) }
        "in-macro" => { tokens! { fn #declared(#parameters) -> u32 { #body } } } { #name(#arguments) }
        "async" => { async fn #declared(#parameters) -> u32 { #body } } {
            match block_on(#name(#arguments)) { std::task::Poll::Ready(ready) => ready, _ => 0 }
        }
    }

    /// The body of a function of `a` and `b`. Tags say what it needs of [`callees`].
    pub fn callee_bodies("body")[remark] -> Stmts {
        "expression" => { a * 10 + b }
        "statements" => { #remark let tens = a * 10; tens + b }
        "repeated" => { a * a + b }
        "reversed" => { b * 10 + a }
        "unused" => { a }
        "receiver" => { a.pow(2) + b }
        "conditional" => { if a > 1 { b } else { 0 } }
        "captures-name" => { let n = 50; a + b + n }
        "shadows-parameter" => { let a = a + 1; a * 10 + b }
        "early-return" => { if a > 1 { return 0; } a + b }
        "final-return" => { return a + b; }
        "closure" => { let add = |c: u32| a + c; add(b) }
        "shorthand" => { let (x, y) = (a, b); struct Both { a: u32, x: u32 } Both { a, x }.a + y }
        "label" => { 'outer: loop { break 'outer a + b; } }
        "item" => { const INNER: u32 = 4; a + b + INNER }
        "outer-item" => { double(a) + b + LIMIT }
        "guard" => { let _guard = Noisy(a); b }
        "in-macro" => { same!(a * 10 + b) }
        "repeated-in-macro" => { same!(a * a + b) }
        "macro-twice" => { twice!(a) + b }
        "format-argument" => { println!("{} {}", a, b); a }
        "format-capture" => { println!("{a}"); b }
        "self" [SelfField] => { self.0 + a + b }
        "self-in-macro" [SelfField] => { same!(self.0 + a) + b }
        "self-type" [SelfType] => { Self::BASE + a + b }
        "self-type-in-macro" [SelfType] => { same!(Self::BASE) + a + b }
        "type-parameter" [Generic] => { std::mem::size_of::<T>() as u32 + a + b }
        "const-parameter" [ConstGeneric] => { N + a + b }
    }

    /// What the function or closure around `code` returns, and so what a `return` in it would do.
    pub fn callers("caller")[code] -> Stmts {
        "unit" => { #code }
        "integer" => { observe(&(|| -> u32 { #code 100 })()); }
        "loop" => { 'outer: for _ in 0..2 { #code } }
    }

    /// Two `u32` arguments for `a` and `b`, and what comes before the call.
    pub fn arguments("arguments")[] -> (Stmts, Expr, Expr) {
        "variables" => { let m = 5u32; } { n } { m }
        "literals" => {} { 2 } { 3 }
        "operators" => {} { n + 1 } { n | 4 }
        "effects" => {} { trace("first", n) } { trace("second", 5) }
        "swapped-names" => { let (a, b) = (5u32, n); } { b } { a }
        "uses-first-name" => { let a = 5u32; } { n + 1 } { a + 1 }
        "inferred" => {} { Default::default() } { 3u8.into() }
        "blocks" => {} { if flag { 1 } else { 2 } } { { n } }
        "macros" => {} { same!(n) } { same!(5) }
        "constants" => {} { LIMIT } { u32::MIN }
    }

    /// Where `spare`, an unused parameter or its argument, stands beside `a` and `b`.
    pub fn parameter_slots("slot")[spare, a, b] -> TokenStream {
        "last" => { #a, #b, #spare }
        "first" => { #spare, #a, #b }
        "middle" => { #a, #spare, #b }
    }

    /// How a function can end, giving `first` or `second`.
    pub fn tails("tail")[first, second, remark] -> Stmts {
        "value" => { #remark observe(&n); #first }
        "if" => { if n > 0 { #first } else { #second } }
        "else-if" => { if n > 1 { #first } else if n > 0 { #second } else { #first } }
        "match" => { match n { #remark 0 => #first, _ => { observe(&n); #second } } }
        "early-return" => { if n > 0 { return #second; } #first }
        "final-return" => { return #first; }
        "return-in-arm" => { match n { 0 => return #second, _ => #first } }
        "return-in-let-else" => { let 0 = n else { return #second }; #first }
        "return-in-macro" => { same!(if n > 0 { return #second; }); #first }
        "loop" => { loop { if n > 0 { break #second; } break #first; } }
        "nested-loop" => { 'outer: loop { loop { if n > 0 { break 'outer #second; } break; } break #first; } }
        "labelled-block" => { 'block: { if n > 0 { break 'block #second; } #first } }
        "unsafe-block" => { unsafe { #first } }
        "brackets" => { (#first) }
        "variable" => { let result = #first; result }
        "call" => { std::convert::identity(#first) }
        "macro" => { same!(#first) }
        "diverging" => { if n > 9 { unreachable!() } else { #first } }
        "inner-closure" => { let inner = || { return Some(true); }; inner(); #first }
        "inner-function" => { fn inner() -> Option<bool> { return Some(true); } #first }
        "inner-async" => { let _ = async { return Some(true); }; #first }
    }

    /// A return type and two values of it.
    pub fn return_types("returns")[] -> (Type, Expr, Expr) {
        "integer" => { u32 } { n } { 7 }
        "unit" => { () } { observe(&n) } { () }
        "tuple" => { (u32, bool) } { (n, true) } { (7, false) }
        "reference" => { &'static str } { "first" } { "second" }
        "option" => { Option<u32> } { Some(n) } { None }
        "impl-trait" => { impl std::fmt::Debug } { n } { 7u32 }
    }

    /// A closure from a `u32` to a `u32`. `bar` is its first `|`, which can carry the cursor. Tags
    /// say what it needs of the function around it.
    pub fn closures("closure")[bar, remark] -> Expr {
        "plain" => { #bar step: u32| step + 1 }
        "inferred" => { #bar step| double(step) }
        "block" => { #bar step: u32| -> u32 { #remark let next = step + 1; next } }
        "early-return" => { #bar step: u32| { if step > 1 { return 0; } step } }
        "pattern" => { #bar step @ _: u32| step }
        "copy" => { #bar step: u32| step + n }
        "move" => { move #bar step: u32| step + n }
        "borrow" => { #bar step: u32| step + owned.len() as u32 }
        "mutation" => { #bar step: u32| { count += step; count } }
        "move-mutation" => { move #bar step: u32| { count += step; count } }
        "field" => { #bar step: u32| step + point.x }
        "field-mutation" => { #bar step: u32| { point.x += step; step } }
        "tuple-field" => { #bar step: u32| step + pair.0 }
        "through-reference" => { #bar step: u32| { *slot += step; step } }
        "index" => { #bar step: u32| step + array[0] }
        "nested" => { #bar step: u32| (|| step + n)() }
        "in-macro" => { #bar step: u32| same!(step + n) }
        "format-capture" => { #bar step: u32| { println!("{n}"); step } }
        "self" [SelfField] => { #bar step: u32| step + self.base }
        "self-type" [SelfType] => { #bar step: u32| step + Self::BASE }
        "generic" [Opaque] => { #bar step: u32| { observe(&item); step } }
    }
}
