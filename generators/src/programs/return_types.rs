//! A function with the cursor on its return type.

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, cursor,
    function::{return_types, tails},
    remarks,
};
use proc_macro2::TokenStream;
use quote::quote;

use crate::programs::function_body::in_plain_function;

/// A function that nothing calls. `wrap` is given a plain type and a value of it, and gives the
/// type and the value that the function returns.
pub(crate) fn returning(
    wrap: fn(TokenStream, TokenStream) -> [TokenStream; 2],
) -> impl Gen<Item = Source> {
    in_plain_function((tails(), return_types(), remarks()), move |(tail, returns, remark)| {
        let (ty, first, second) = returns.get();
        let [[ty, first], [_, second]] =
            [first, second].map(|value| wrap(quote!(#ty), quote!(#value)));
        let (ty, tail) = (cursor(ty), tail.around([&first, &second, &remark]));
        Body::new(quote!()).with_items(quote!(fn callee(n: u32) -> #ty { #tail }))
    })
}
