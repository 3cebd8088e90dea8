//! Items that a rename is asked for.

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, Tag, cursor, expression::positions_for, macros::declarers, module::routes,
};
use proc_macro2::TokenStream;
use quote::quote;

use crate::programs::function_body::in_plain_function;

/// An item and a use of it. `declare` writes the item, given its name. The item is a `u32`, or if
/// `is_call` a function that returns one.
pub(crate) fn value_items(
    declare: fn(TokenStream) -> TokenStream,
    is_call: bool,
) -> impl Gen<Item = Source> {
    in_plain_function(
        (positions_for(&[Tag::Int]), routes(), declarers()),
        move |(position, route, declarer)| {
            let (items, path) =
                route.around([&declarer.around([&declare(cursor(quote!(named)))]), &quote!(named)]);
            let arguments = is_call.then(|| quote!(()));
            Body::new(position.around([&quote!(#path #arguments)])).with_items(items)
        },
    )
}

/// A program of `items`, whose function is empty.
pub(crate) fn only_items(items: syn::File) -> Body {
    Body::new(quote!()).with_items(items)
}
