//! The members of impls and traits.

use proc_macro2::TokenStream;
use syn::{Expr, File};

dimension! {
    /// A member that is `declared`, and a use of it by the name `member` on `part`, a mutable
    /// variable of the type `Whole`. `SelfValue` marks methods, and `Inherent` what a trait cannot
    /// hold.
    pub fn members("member")[declared] -> (TokenStream, Expr) {
        "by-reference" [SelfValue] => { fn #declared(&self, step: u32) -> u32 { step + 1 } } { part.member(n) }
        "by-mutable-reference" [SelfValue] => { fn #declared(&mut self) -> u32 { 1 } } { part.member() }
        "by-value" [SelfValue] => { fn #declared(self) -> u32 { 1 } } { part.member() }
        "by-mutable-value" [SelfValue] => { fn #declared(mut self) -> u32 { let _ = &mut self; 1 } } { part.member() }
        "by-box" [SelfValue] => { fn #declared(self: Box<Self>) -> u32 { 1 } } { Box::new(part).member() }
        "associated" => { fn #declared(step: u32) -> u32 { step } } { Whole::member(n) }
        "constant" => { const #declared: u32 = 3; } { Whole::member }
        "as-value" [SelfValue] => { fn #declared(&self) -> u32 { 1 } } { Some(&part).map(Whole::member) }
        "generic" [SelfValue] => { fn #declared<G: Into<u64>>(&self, step: G) -> u64 { step.into() } } { part.member(n) }
        "turbofish" [SelfValue] => { fn #declared<G>(&self) -> usize { std::mem::size_of::<G>() } } { part.member::<u16>() }
        "const-generic" [SelfValue] => { fn #declared<const G: u32>(&self) -> u32 { G } } { part.member::<4>() }
        "where" [SelfValue] => { fn #declared<G>(&self, step: G) -> u64 where G: Into<u64> { step.into() } } { part.member(n) }
        "lifetime" [SelfValue] => { fn #declared<'m>(&self, lent: &'m u32) -> &'m u32 { lent } } { part.member(&n) }
        "impl-argument" [SelfValue] => { fn #declared(&self, step: impl Into<u64>) -> u64 { step.into() } } { part.member(n) }
        "impl-result" [SelfValue] => { fn #declared(&self) -> impl std::fmt::Debug { 1 } } { part.member() }
        "takes-self-type" [SelfValue] => { fn #declared(&self, _other: &Self) -> u32 { 1 } } { part.member(&part) }
        "returns-self-type" [SelfValue] => { fn #declared(&self) -> Option<&Self> { Some(self) } } { part.member().is_some() }
        "pattern" [SelfValue] => { fn #declared(&self, (a, b): (u32, u32)) -> u32 { a + b } } { part.member((n, 1)) }
        "wildcard" [SelfValue] => { fn #declared(&self, _: u32) -> u32 { 1 } } { part.member(n) }
        "mutable-parameter" [SelfValue] => { fn #declared(&self, mut step: u32) -> u32 { step += 1; step } } { part.member(n) }
        "raw-parameter" [SelfValue] => { fn #declared(&self, r#type: u32) -> u32 { r#type } } { part.member(n) }
        "unit" [SelfValue] => { fn #declared(&self) {} } { part.member() }
        "recursive" [SelfValue] => { fn #declared(&self, step: u32) -> u32 { if step == 0 { 1 } else { Self::member(self, step - 1) } } } { part.member(n) }
        "outer-items" [SelfValue] => { fn #declared(&self) -> u32 { same!(double(LIMIT)) } } { part.member() }
        "unsafe" [SelfValue] => { unsafe fn #declared(&self) -> u32 { 1 } } { unsafe { part.member() } }
        "async" [SelfValue] => { async fn #declared(&self) -> u32 { 1 } } { block_on(part.member()) }
        "const-function" [SelfValue, Inherent] => { const fn #declared(&self) -> u32 { 1 } } { part.member() }
    }

    /// The impls and traits that give the type `Part` the `member`. `plain` is the same member
    /// without the cursor, for the rows that declare it twice.
    pub fn member_owners("owner")[member, plain] -> File {
        "inherent" [Inherent] => { impl Part { #member } }
        "default" => { trait Role: Sized { #member } impl Role for Part {} }
        "overridden" => { trait Role: Sized { #member } impl Role for Part { #plain } }
        "overriding" => { trait Role: Sized { #plain } impl Role for Part { #member } impl Role for u8 { #plain } }
        "blanket" => { trait Role: Sized { #member } impl<R> Role for R { #plain } }
        "supertrait" => { trait Base: Sized { #member } trait Role: Base {} impl Base for Part {} impl Role for Part {} }
        "impl-in-function" => { trait Role: Sized { #member } fn unused() { impl Role for Part { #plain } } }
        "impl-in-macro" => { trait Role: Sized { #member } tokens! { impl Role for Part { #plain } } }
        "namesake" [Inherent] => { impl Part { #member } struct Namesake; impl Namesake { #plain } }
    }

    /// A struct `Outer` with a field `name` of type `ty`. A tuple struct's field has no name to
    /// carry the cursor, so it is written as `marked`: the type with the cursor on it.
    pub fn holders("holder")[name, ty, marked] -> File {
        "named" => { struct Outer { #name: #ty } }
        "tuple" => { struct Outer(#marked); }
        "generic" => { struct Outer<T> { #name: #ty, spare: T } }
        "bounded" => { struct Outer<'o, T: Copy = u8> where T: 'o { #name: #ty, spare: &'o T } }
        "with-impl" => { struct Outer { #name: #ty } impl Outer { fn other(&self) {} } }
    }
}
