//! The body of a function, the kinds of function that can hold it, and the program around them.

use astgen_core::Expectation;
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::{Expr, File, ImplItem, Item, TraitItem, parse_quote};

use crate::{
    Piece, Source, Tag, Tagged, Tags,
    syntax::{flatten, words},
};

/// A row of [`hosts`].
pub type Host = Piece<(File, Expr), 3>;

dimension! {
    /// The kind of function that a [`Body`] belongs to, and the call of it with `n`. Tags say what
    /// it provides.
    pub fn hosts("host")[returns, body, n] -> (File, Expr) {
        "function" => { fn subject(n: u32) #returns { #body } } { subject(#n) }
        "associated" [SelfType, Inherent] => {
            struct Host;
            impl Host { const BASE: u32 = 3; fn make() -> u32 { 4 } fn subject(n: u32) #returns { #body } }
        } { Host::subject(#n) }
        "method" [SelfType, SelfValue, SelfField, Inherent] => {
            struct Host { base: u32 }
            impl Host {
                const BASE: u32 = 3;
                fn make() -> u32 { 4 }
                fn get(&self) -> u32 { self.base }
                fn subject(&self, n: u32) #returns { #body }
            }
        } { Host { base: 6 }.subject(#n) }
        "mutable-method" [SelfField, Inherent] => {
            struct Host { base: u32 }
            impl Host { fn subject(&mut self, n: u32) #returns { #body } }
        } { Host { base: 6 }.subject(#n) }
        "default-method" [SelfType, SelfValue] => {
            trait Role {
                const BASE: u32 = 3;
                fn make() -> u32 { 4 }
                fn get(&self) -> u32 { 6 }
                fn subject(&self, n: u32) #returns { #body }
            }
            impl Role for () {}
        } { ().subject(#n) }
        "trait-impl" [SelfType, SelfValue] => {
            trait Role {
                const BASE: u32 = 3;
                fn make() -> u32 { 4 }
                fn get(&self) -> u32 { 6 }
                fn subject(&self, n: u32) #returns;
            }
            impl Role for () { fn subject(&self, n: u32) #returns { #body } }
        } { ().subject(#n) }
        "generic" [Generic, Opaque] => {
            fn subject<T: Clone + Default + std::fmt::Debug>(n: u32, item: T) #returns { #body }
        } { subject(#n, 'x') }
        "where-clause" [Generic, Opaque] => {
            fn subject<T, U>(n: u32, item: T, _: U) #returns where T: Clone + Default + std::fmt::Debug + From<U> { #body }
        } { subject::<u16, u8>(#n, 1, 2) }
        "generic-impl" [Generic, Opaque, SelfField, Inherent] => {
            struct Host<T> { base: u32, spare: T }
            impl<T: Clone + Default + std::fmt::Debug> Host<T> { fn subject(self, n: u32, item: T) #returns { #body } }
        } { Host { base: 6, spare: 'y' }.subject(#n, 'x') }
        "impl-trait" [Opaque] => {
            fn subject(n: u32, item: impl Clone + std::fmt::Debug) #returns { #body }
        } { subject(#n, 'x') }
        "const-generic" [ConstGeneric] => { fn subject<const N: usize>(n: u32) #returns { #body } } { subject::<2>(#n) }
        "lifetime" [Lifetime] => { fn subject<'a>(n: u32, lent: &'a u32) #returns { #body } } { subject(#n, &8) }
        "async" [Async] => { async fn subject(n: u32) #returns { #body } } { block_on(subject(#n)) }
        "closure" => { const SUBJECT: fn(u32) #returns = |n| { #body }; } { SUBJECT(#n) }
        "in-module" => { mod nest { use super::*; pub fn subject(n: u32) #returns { #body } } } { nest::subject(#n) }
        "in-macro" => { tokens! { fn subject(n: u32) #returns { #body } } } { subject(#n) }
    }
}

macro_rules! variables {
    ($($name:ident => { $($declaration:tt)* })+) => {
        const VARIABLES: &[(&str, fn() -> TokenStream)] = &[$((stringify!($name), || quote!($($declaration)*))),+];
    };
}

variables! {
    flag => { let flag = n > 0; }
    signed => { let signed = n as i32 - 1; }
    ratio => { let ratio = n as f64 / n as f64; }
    shared => { let shared = &n; }
    pair => { let pair = (n, 5u32); }
    maybe => { let maybe = n.checked_sub(1); }
    outcome => { let outcome: Result<u32, u32> = if n > 0 { Ok(n) } else { Err(7) }; }
    shape => { let shape = [Shape::Dot, Shape::Line(4), Shape::Square { side: 5 }][n as usize]; }
    owned => { let owned = n.to_string(); }
    count => { let mut count = n; }
    array => { let mut array = [n, 5, 7]; }
    list => { let mut list = vec![n, 5]; }
    boxed => { let mut boxed = Box::new(n); }
    point => { let mut point = Point { x: n, y: 5 }; }
    slot => { let slot = &mut (n + 1); }
}

/// The name and the declaration of each variable that `is_used`.
pub(crate) fn variables(is_used: impl Fn(&str) -> bool) -> Vec<(syn::Ident, TokenStream)> {
    let used = VARIABLES.iter().filter(|(name, _)| is_used(name));
    used.map(|(name, declare)| (quote::format_ident!("{name}"), declare())).collect()
}

/// The statements of a function that `main` calls with `n` at 0, 1 and 2.
///
/// They may use these variables without declaring them: `flag`, `signed`, `ratio` (NaN at 0),
/// `shared`, `pair`, `maybe`, `outcome`, `shape` and `owned`. Those that can change are printed at
/// the end: `count`, `array`, `list`, `boxed`, `point` and `slot`.
#[derive(Clone, Debug)]
pub struct Body {
    statements: TokenStream,
    items: TokenStream,
    is_last: bool,
    refusal: Option<&'static str>,
}

impl Body {
    /// A body of `statements`.
    pub fn new(statements: impl ToTokens) -> Body {
        Body {
            statements: statements.into_token_stream(),
            items: TokenStream::new(),
            is_last: false,
            refusal: None,
        }
    }

    /// Puts `items` before the function.
    pub fn with_items(self, items: impl ToTokens) -> Body {
        Body { items: items.into_token_stream(), ..self }
    }

    /// Lets nothing follow the statements in their block.
    pub fn last(self) -> Body {
        Body { is_last: true, ..self }
    }

    /// If `condition` holds, the engine must refuse or warn, because of `reason`.
    pub fn refused_if(self, condition: bool, reason: &'static str) -> Body {
        Body { refusal: self.refusal.or(condition.then_some(reason)), ..self }
    }

    /// The program, with the loop and the return type that `tags` call for.
    pub fn source(self, host: &Host, tags: Tags) -> Source {
        let Body { statements, items, is_last, refusal } = self;
        let tokens = flatten(statements.clone());
        let is_used =
            |name: &str| tokens.iter().any(|token| words(&token.text).any(|word| word == name));
        let (names, declarations): (Vec<_>, Vec<_>) = variables(is_used).into_iter().unzip();
        let changing = names
            .iter()
            .zip(&declarations)
            .filter(|(_, it)| it.to_string().contains("mut "))
            .map(|(name, _)| name);

        // What follows an early exit shows whether the exit was taken.
        let sequel = (tags.leaves() && !is_last).then(|| quote!(observe(&"end");));
        let statements = if tags.is(Tag::Loop) {
            quote!('outer: for _ in 0..2 { #statements #sequel })
        } else {
            quote!(#statements #sequel)
        };
        let shown = (!is_last || tags.is(Tag::Loop)).then(|| quote!(#(observe(&#changing);)*));
        let (returns, result) = if tags.is(Tag::Try) {
            (quote!(-> Option<u32>), quote!(Some(0)))
        } else {
            (quote!(), quote!())
        };

        let body = quote!(#(#declarations)* #statements #shown #result);
        let (mut function, _) = host.around([&returns, &body, &quote!(n)]);
        let around = flatten(items.clone());
        keep_members(&mut function, |name| {
            name == "subject" || is_used(name) || around.iter().any(|token| token.text == name)
        });
        // Three calls and not a loop: a loop takes rustc longer to build than most bodies do, and
        // the reducer can delete a call but not one round of a loop.
        let calls = [0, 1, 2].map(|n| {
            let (_, call) = host.around([&returns, &quote!(), &Literal::u32_unsuffixed(n)]);
            if returns.is_empty() { quote!(#call) } else { quote!(observe(&#call)) }
        });
        let expectation =
            refusal.map_or(Expectation::Unknown, |reason| Expectation::Refuse(reason.to_owned()));
        Source::new(parse_quote!(#items #function fn main() { #(#calls;)* })).expecting(expectation)
    }
}

/// Drops the other functions and constants of a host's impls and traits.
fn keep_members(host: &mut File, is_needed: impl Fn(&str) -> bool) {
    let keeps = |name: &syn::Ident| is_needed(&name.to_string());
    for item in &mut host.items {
        match item {
            Item::Impl(it) => it.items.retain(|member| match member {
                ImplItem::Const(it) => keeps(&it.ident),
                ImplItem::Fn(it) => keeps(&it.sig.ident),
                _ => true,
            }),
            Item::Trait(it) => it.items.retain(|member| match member {
                TraitItem::Const(it) => keeps(&it.ident),
                TraitItem::Fn(it) => keeps(&it.sig.ident),
                _ => true,
            }),
            _ => {}
        }
    }
}
