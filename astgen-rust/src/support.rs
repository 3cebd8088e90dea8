//! Items that a program gets by mentioning them, so that each program holds only what it uses.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Item;

use crate::syntax::flatten;

macro_rules! support {
    ($($name:ident => { $($item:tt)* })+) => {
        /// The names that a [`Source`](crate::Source) defines for a program that mentions them.
        pub const SUPPORT: &[&str] = &[$(stringify!($name)),+];

        fn definition(name: &str) -> TokenStream {
            match name {
                $(stringify!($name) => quote!($($item)*),)+
                _ => TokenStream::new(),
            }
        }
    };
}

support! {
    // Programs print through these two functions, so that the code under test need not be inside a
    // `println!`. They mention nothing that a refactoring may change.
    observe => { fn observe(seen: &dyn std::fmt::Debug) { println!("{seen:?}"); } }
    trace => { fn trace<V>(event: &str, passed: V) -> V { println!("{event}"); passed } }

    double => { const fn double(number: u32) -> u32 { number * 2 } }
    bump => { fn bump(target: &mut u32) -> u32 { *target += 1; *target } }
    LIMIT => { const LIMIT: u32 = 2; }
    block_on => {
        fn block_on<F: std::future::Future>(future: F) -> std::task::Poll<F::Output> {
            std::pin::pin!(future).poll(&mut std::task::Context::from_waker(std::task::Waker::noop()))
        }
    }

    Point => { #[derive(Clone, Copy, Debug, PartialEq)] struct Point { x: u32, y: u32 } }
    Meters => { #[derive(Debug)] struct Meters(u32); }
    View => { #[derive(Clone, Debug)] struct View<'v> { viewed: &'v u32 } }
    Shape => { #[derive(Clone, Copy, Debug)] enum Shape { Dot, Line(u32), Square { side: u32 } } }
    Noisy => {
        struct Noisy(u32);
        impl Drop for Noisy { fn drop(&mut self) { observe(&self.0); } }
    }
    shelf => {
        mod shelf {
            pub fn one() -> u32 { 1 }
            pub fn two() -> u32 { 2 }
            pub trait Counted { fn counted(&self) -> u32 { 3 } }
            impl Counted for u32 {}
            pub mod inner { pub fn one() -> u32 { 4 } pub fn two() -> u32 { 5 } }
        }
    }

    same => { macro_rules! same { ($value:expr) => { $value }; } }
    twice => { macro_rules! twice { ($value:expr) => { ($value, $value).1 }; } }
    tokens => { macro_rules! tokens { ($($token:tt)*) => { $($token)* }; } }
}

/// The supporting macros, and the other supporting items, that `code` mentions directly or through
/// one another. Those for which `is_defined` holds are left out.
pub(crate) fn needed_by(
    mut code: TokenStream,
    is_defined: impl Fn(&str) -> bool,
) -> (Vec<Item>, Vec<Item>) {
    let mut needed = vec![false; SUPPORT.len()];
    while !code.is_empty() {
        for token in flatten(std::mem::take(&mut code)) {
            if let Some(at) = SUPPORT
                .iter()
                .position(|name| *name == token.text)
                .filter(|&at| !needed[at] && !is_defined(SUPPORT[at]))
            {
                needed[at] = true;
                definition(SUPPORT[at]).to_tokens(&mut code);
            }
        }
    }
    let definitions = SUPPORT
        .iter()
        .zip(needed)
        .rev()
        .filter(|(_, needed)| *needed)
        .map(|(name, _)| definition(name));
    let file: syn::File = syn::parse_quote!(#(#definitions)*);
    file.items.into_iter().partition(|item| matches!(item, Item::Macro(_)))
}
