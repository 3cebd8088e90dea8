//! Macros: around code, around items, and as the thing that is refactored.

use proc_macro2::TokenStream;
use syn::{Expr, File};

dimension! {
    /// A macro call that gives `value`.
    pub fn wrappers("wrapper")[value] -> Expr {
        "none" => { #value }
        "macro-argument" => { same!(#value) }
        "macro-twice" => { twice!(#value) }
        "macro-tokens" => { tokens!(#value) }
        "nested" => { same!(same!(#value)) }
        "vec" => { vec![#value].remove(0) }
        "macro-body" => { { macro_rules! body { () => { #value }; } body!() } }
    }

    /// How `items` come to be declared.
    pub fn declarers("declarer")[items] -> File {
        "direct" => { #items }
        "tokens" => { tokens! { #items } }
        "items" => { macro_rules! declare { ($($item:item)*) => { $($item)* }; } declare! { #items } }
    }

    /// The rules of a macro that gives a `u32`, and its arguments, which may hold `value`.
    pub fn definitions("rules")[value] -> (TokenStream, TokenStream) {
        "identity" => { ($e:expr) => { $e }; } { #value }
        "operand" => { ($e:expr) => { $e * 2 }; } { #value }
        "sum" => { ($e:expr) => { 1 + $e }; } { #value }
        "receiver" => { ($e:expr) => { $e.pow(2) }; } { #value }
        "repeated" => { ($e:expr) => { $e + $e }; } { #value }
        "hygiene" => { ($e:expr) => {{ let n = 50; $e + n }}; } { #value }
        "label" => { ($e:expr) => { 'outer: loop { break 'outer $e; } }; } { #value }
        "repetition" => { ($($e:expr),*) => { 0u32 $(+ $e)* }; } { #value, 2 }
        "recursion" => { () => { 0u32 }; ($e:expr) => { $e + subject_macro!() }; } { #value }
        "nested" => { ($e:expr) => { same!($e) }; } { #value }
        "crate-path" => { ($e:expr) => { $crate::double($e) }; } { #value }
        "tokens" => { ($($t:tt)*) => { $($t)* }; } { #value }
        "type" => { ($e:expr, $t:ty) => { <$t>::from($e) }; } { #value, u32 }
        "pattern" => { ($e:expr, $p:pat) => { match $e { all @ $p => all, _ => 9 } }; } { #value, 1 | 2 }
        "statement" => { ($s:stmt; $e:expr) => {{ $s; $e }}; } { let inner = #value; inner }
        "keywords" => { ($e:expr) => {{ let mut sum = 0u32; for step in 0..$e as u8 { sum += &(step as u32); } sum }}; } { #value }
        "format" => { ($e:expr) => { format!("{} {{}}", $e).len() as u32 }; } { #value }
    }

    /// How a macro that is `defined` reaches its user, and the path by which it is called.
    pub fn exports("export")[defined] -> (File, syn::Path) {
        "textual" => { #defined } { subject_macro }
        "macro-use" => { #[macro_use] mod far { #defined } } { subject_macro }
        "imported" => { mod far { #defined pub(crate) use subject_macro; } } { far::subject_macro }
        "aliased" => { mod far { #defined pub(crate) use subject_macro as alias; } } { far::alias }
        "exported" => { #[macro_export] #defined } { crate::subject_macro }
    }
}
