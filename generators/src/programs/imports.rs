//! Imports of two functions from one module.

use astgen_core::Gen;
use astgen_rust::{
    Body, Source,
    macros::wrappers,
    module::{import_prefixes, import_roots, import_trees},
    operand,
};
use proc_macro2::TokenStream;
use quote::quote;

use crate::programs::function_body::in_plain_function;

/// Two imports that are both used. `write` is given the prefix, the root and the two trees.
pub(crate) fn two_imports(
    write: fn(&TokenStream, &TokenStream, TokenStream, TokenStream) -> TokenStream,
) -> impl Gen<Item = Source> {
    let pieces = (
        import_trees().named("first"),
        import_trees().named("second"),
        import_roots(),
        import_prefixes(),
        wrappers(),
    );
    in_plain_function(pieces, move |(first, second, root, prefix, wrapper)| {
        let ((first, one), (second, two)) = (
            first.around([&quote!(one), &quote!(near)]),
            second.around([&quote!(two), &quote!(nearer)]),
        );
        let used = operand(wrapper.around([&quote!((#one) * 10 + #two)]));
        Body::new(quote!(observe(&#used);)).with_items(write(
            &prefix.get(),
            &root.get(),
            first,
            second,
        ))
    })
}
