//! Generic parameters, lifetimes and where clauses.

use proc_macro2::TokenStream;
use syn::{Expr, File, Type};

dimension! {
    /// For a type with a field that holds a `u32`: its parameters, its where clause, the field's
    /// type, and its arguments.
    pub fn type_generics("generics")[] -> (TokenStream, TokenStream, Type, TokenStream) {
        "none" => {} {} { u32 } {}
        "parameter" => { <T> } {} { T } { <u32> }
        "bound" => { <T: Copy> } {} { T } { <u32> }
        "where" => { <T> } { where T: Copy } { T } { <u32> }
        "default" => { <T = u32> } {} { T } {}
        "projection" => { <T: std::ops::Add> } { where T::Output: Copy } { T::Output } { <u32> }
        "unused-constant" => { <const N: usize = 1> } {} { u32 } { <1> }
    }

    /// A struct `Part`, the head of an impl for it up to its type, that type, the where clause, and
    /// a value with its type.
    pub fn impl_generics("generics")[] -> (File, TokenStream, Type, TokenStream, Expr, Type) {
        "none" => { pub struct Part; } { impl } { Part } {} { Part } { Part }
        "parameter" => { pub struct Part<T>(T); } { impl<T> } { Part<T> } {} { Part(1u8) } { Part<u8> }
        "bound" => { pub struct Part<T>(T); } { impl<T: Copy> } { Part<T> } {} { Part(1u8) } { Part<u8> }
        "where" => { pub struct Part<T>(T); } { impl<T> } { Part<T> } { where T: Copy } { Part(1u8) } { Part<u8> }
        "concrete" => { pub struct Part<T>(T); } { impl } { Part<u8> } {} { Part(1u8) } { Part<u8> }
        "lifetime" => { pub struct Part<'p>(&'p u8); } { impl<'p> } { Part<'p> } {} { Part(&1) } { Part<'static> }
        "elided" => { pub struct Part<'p>(&'p u8); } { impl } { Part<'_> } {} { Part(&1) } { Part<'static> }
        "constant" => { pub struct Part<const N: usize>; } { impl<const N: usize> } { Part<N> } {} { Part::<1> } { Part<1> }
    }

    /// For a trait: its parameters, its arguments, and items that it and its impl need.
    pub fn trait_generics("trait")[] -> (TokenStream, TokenStream, TokenStream, TokenStream) {
        "plain" => {} {} {} {}
        "parameter" => { <P> } { <u8> } { fn size() -> usize { std::mem::size_of::<P>() } } {}
        "parameter-in-signature" => { <P> } { <Vec<u8>> } { fn pass(&self, passed: P) -> P { passed } } {}
        "default" => { <P = Self> } {} { fn take(&self, _: &P) {} } {}
        "lifetime" => { <'t> } { <'static> } { fn lend(&self, lent: &'t u8) -> &'t u8 { lent } } {}
        "constant" => { <const K: usize> } { <2> } { fn zeros(&self) -> [u8; K] { [0; K] } } {}
        "associated-type" => {} {} { type Out; fn none(&self) -> Option<Self::Out> { None } } { type Out = u8; }
        "generic-associated-type" => {} {} { type Lent<'l>; } { type Lent<'l> = &'l u8; }
    }

    /// Items that use the lifetime `'a`. One declaration of it is written as `declared`.
    pub fn lifetime_uses("use")[declared] -> File {
        "function" => { fn first<#declared>(lent: &'a u8) -> &'a u8 { lent } }
        "struct" => { struct Lent<#declared>(&'a u8); impl<'a> Lent<'a> {} }
        "impl" => { struct Lent<'l>(&'l u8); impl<#declared> Lent<'a> { fn get(&self) -> &'a u8 { self.0 } } }
        "trait" => { trait Lend<#declared> { fn lend(&self) -> &'a u8; } }
        "alias" => { type Lent<#declared> = &'a u8; }
        "outlives" => { fn first<#declared, 'b: 'a, T: 'a>(lent: &'b T) -> &'a T where 'b: 'a { lent } }
        "higher-ranked" => { fn call(_: impl for<#declared> Fn(&'a u8) -> &'a u8) {} }
        "function-pointer" => { type Call = for<#declared> fn(&'a u8) -> &'a u8; }
        "higher-ranked-where" => { fn call<T>(_: T) where for<#declared> &'a T: Into<&'a u8> {} }
        "trait-object" => { fn boxed<#declared>(lent: &'a u8) -> Box<dyn std::fmt::Debug + 'a> { Box::new(lent) } }
        "captured" => { fn first<#declared>(lent: &'a u8) -> impl Sized + use<'a> { lent } }
        "associated-type" => { trait Lend { type Lent<#declared> where Self: 'a; } }
        "in-body" => { fn first<#declared>(lent: &'a u8) { let _ = |kept: &'a u8| Some::<&'a u8>(kept); } }
        "beside-label" => { fn first<#declared>(_: &'a u8) { 'a: loop { break 'a; } } }
        "macro-argument" => { fn first<#declared>(lent: tokens!(&'a u8)) {} }
        "macro-body" => { fn first<#declared>(lent: &'a u8) { macro_rules! body { () => { let _: &'a u8 = lent; }; } body!(); } }
    }

    /// Items that use the type parameter `Held`. One declaration of it is written as `declared`.
    pub fn parameter_uses("use")[declared] -> File {
        "function" => { fn pass<#declared>(passed: Held) -> Held { passed } }
        "struct" => { #[derive(Clone, Debug)] struct Cell<#declared>(Held); }
        "impl" => { struct Cell<T>(T); impl<#declared: Default> Cell<Held> { fn new() -> Self { Cell(Held::default()) } } }
        "default" => { struct Cell<#declared, U = Held>(Held, U); }
        "where" => { fn pass<#declared>(_: Held) where Held: Iterator, Held::Item: Copy, Vec<Held>: Sized {} }
        "qualified" => { fn make<#declared: Default>() -> Held { <Held as Default>::default() } }
        "captured" => { fn pass<#declared>(passed: Held) -> impl Sized + use<Held> { passed } }
        "shadows-type" => { struct Held; fn pass<#declared>(_: Held) { fn inner(_: crate::Held) {} } }
        "macro-argument" => { fn size<#declared>() { println!("{}", std::mem::size_of::<Held>()); } }
    }
}
