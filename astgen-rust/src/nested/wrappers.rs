//! The generic structs that nested patterns and types are made of. They are not among the supporting
//! items, whose names no other program could then define for itself.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use crate::syntax::flatten;

/// The definitions of those that `code` mentions.
pub(super) fn wrappers_in(code: impl ToTokens) -> TokenStream {
    let definitions = [
        ("Wrapped", quote! { #[derive(Clone, Copy, Debug)] struct Wrapped<W>(W, u8); }),
        (
            "Labelled",
            quote! { #[derive(Clone, Copy)] struct Labelled<C> { label: char, content: C } },
        ),
        ("Lent", quote! { #[derive(Debug)] struct Lent<'l, L>(&'l L); }),
    ];
    let tokens = flatten(code.into_token_stream());
    let mentioned =
        definitions.into_iter().filter(|(name, _)| tokens.iter().any(|it| it.text == *name));
    mentioned.map(|(_, definition)| definition).collect()
}
