//! Types, and where they are written.

use syn::{Expr, File, Type};

use crate::Stmts;

dimension! {
    /// A type and a value of it. Tags say what it needs of its function.
    pub fn types("type")[] -> (Type, Expr) {
        "tuple" [Plain] => { (u32, bool) } { (1, true) }
        "primitive" [Plain] => { u32 } { 1 }
        "array" [Plain] => { [u32; LIMIT as usize] } { [1, 2] }
        "applied" [Plain] => { Option<Point> } { None }
        "static-reference" [Plain] => { &'static str } { "text" }
        "function-pointer" [Plain] => { fn(&u32) -> &u32 } { |lent| lent }
        "higher-ranked" [Plain] => { for<'h> fn(&'h u32) } { |_| () }
        "trait-object" [Plain] => { Box<dyn Fn() -> u32 + Send> } { Box::new(|| 1) }
        "projection" [Plain] => { <u32 as std::ops::Add>::Output } { 1 }
        "macro" [Plain] => { tokens!(u32) } { 1 }
        "elided-reference" => { &u32 } { &n }
        "hidden-lifetime" => { View } { View { viewed: &n } }
        "inferred" => { Vec<_> } { vec![n] }
        "named-lifetime" [Lifetime] => { View<'a> } { View { viewed: lent } }
        "type-parameter" [Generic] => { Option<T> } { None }
        "const-parameter" [ConstGeneric] => { [u8; N] } { [0; N] }
        "self-type" [SelfType] => { Option<&Self> } { None }
    }

    /// Statements in which the type `ty` is written. `value` is a value of that type. `Plain` marks
    /// the rows that need a type with the tag `Plain`.
    pub fn type_positions("position")[ty, value] -> Stmts {
        "annotation" => { let _typed: #ty = #value; }
        "turbofish" => { let _ = std::convert::identity::<#ty>(#value); }
        "argument" => { let _: Option<#ty> = Some(#value); }
        "referent" => { let typed: #ty = #value; let _: &#ty = &typed; }
        "qualified-path" => { let _ = <#ty as From<_>>::from({ let typed: #ty = #value; typed }); }
        "closure-parameter" => { (|_: #ty| ())(#value); }
        "macro-argument" => { let _typed: tokens!(#ty) = #value; }
        "macro-expression" => { let _ = same!(std::convert::identity::<#ty>(#value)); }
        "parameter" [Plain] => { fn take(_: #ty) {} take(#value); }
        "result" [Plain] => { fn make() -> #ty { #value } make(); }
        "field" [Plain] => { struct Holder { held: #ty } Holder { held: #value }; }
        "impl" [Plain] => { trait Marked {} impl Marked for #ty {} }
        "associated-type" [Plain] => { trait Typed { type Is; } impl Typed for () { type Is = #ty; } }
        "where-clause" [Plain] => { fn bounded() where #ty: Sized {} }
        "macro-body" [Plain] => { macro_rules! body { () => { #ty }; } let _typed: body!() = #value; }
    }

    /// A type alias whose name is `declared`, a type that refers to it by `path`, and a value of
    /// that type.
    pub fn aliases("alias")[declared, path] -> (File, Type, Expr) {
        "plain" [Plain] => { pub type #declared = (u32, bool); } { #path } { (1, true) }
        "parameter" [Plain] => { pub type #declared<T> = Option<T>; } { #path<u32> } { Some(1) }
        "repeated" [Plain] => { pub type #declared<T> = (T, T); } { #path<u32> } { (1, 2) }
        "swapped" [Plain] => { pub type #declared<T, U> = (U, T); } { #path<u32, bool> } { (true, 1) }
        "default" [Plain] => { pub type #declared<T = u32> = Option<T>; } { #path } { Some(1) }
        "dependent-default" [Plain] => { pub type #declared<T, U = T> = (T, U); } { #path<u32> } { (1, 2) }
        "constant" [Plain] => { pub type #declared<const K: usize> = [u8; K]; } { #path<{ 1 + 1 }> } { [0; 2] }
        "lifetime" [Plain] => { pub type #declared<'l> = &'l u32; } { #path<'static> } { &1 }
        "projection" [Plain] => { pub type #declared<T> = <T as Iterator>::Item; } { #path<std::ops::Range<u32>> } { 1 }
        "trait-object" [Plain] => { pub type #declared = dyn Send + Sync; } { &'static #path } { &1 }
        "nested" [Plain] => { pub type #declared<T> = Option<T>; } { #path<Named<u32>> } { None }
        "local-name" [Plain] => { use std::cmp::Ordering; pub type #declared = Ordering; } { #path } { 1.cmp(&2) }
        "elided-lifetime" => { pub type #declared<'l, T> = &'l T; } { #path<u32> } { &n }
        "inferred" => { pub type #declared<T> = Vec<T>; } { #path<_> } { vec![n] }
    }

    /// A type whose name is `declared`, and a value of it that refers to the type by `path`.
    pub fn definitions("definition")[declared, path] -> (File, Expr) {
        "struct" => { pub struct #declared { pub size: u32 } } { #path { size: 1 } }
        "tuple-struct" => { pub struct #declared(pub u32); } { #path(1) }
        "unit-struct" => { pub struct #declared; } { #path }
        "enum" => { pub enum #declared { Only } } { #path::Only }
        "union" => { pub union #declared { pub size: u32 } } { #path { size: 1 } }
        "alias" => { pub type #declared = u32; } { #path::MIN }
        "recursive" => { pub struct #declared(pub Option<Box<Named>>); } { #path(None) }
        "derived" => { #[derive(Clone, Default)] pub struct #declared; } { #path::default() }
        "constructor" => { pub struct #declared; impl Named { pub fn new() -> Self { Named } } } { #path::new() }
    }
}
