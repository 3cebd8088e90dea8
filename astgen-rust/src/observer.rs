//! The functions through which a generated program shows what it does. They name nothing that a
//! refactoring may change, and they keep `println!` out of the code under refactoring.

use syn::{Item, parse_quote};

/// The definition of the observer called `name`, if there is one.
pub(crate) fn definition(name: &str) -> Option<Item> {
    Some(match name {
        "observe" => parse_quote! {
            fn observe(seen: &dyn std::fmt::Debug) { println!("{seen:?}"); }
        },
        "trace" => parse_quote! {
            fn trace<V>(event: &str, passed: V) -> V { println!("{event}"); passed }
        },
        _ => return None,
    })
}
