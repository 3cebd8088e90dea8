//! Change signature: a parameter goes, or the return type gains or loses a wrapper.
//!
//! ```text
//! fn f() -> $0u32 { 1 }    ->  fn f() -> Option<u32> { Some(1) }
//! ```

use astgen_core::{Gen, choices};
use astgen_rust::{
    Body, Source, Tag, Tagged, cursor,
    expression::positions_for,
    function::{arguments, callees, parameter_slots, return_types, tails},
    operand, remarks,
};
use proc_macro2::TokenStream;
use quote::quote;

use crate::{
    Entry, assists::assist, change::Change, exemptions, staging::in_plain_function,
    way_back::at_word,
};

pub(crate) fn entries() -> Vec<Entry> {
    let retyping =
        |name, wrapper: fn(TokenStream, TokenStream) -> [TokenStream; 2], change: Change| {
            assist(name)
                .except_if_explained(
                    "callers",
                    "it leaves the callers and the trait to the user",
                    exemptions::has_callers,
                )
                .with_sources(returning(wrapper))
                .with_structure(change.check())
        };
    let (bare, local) = (|ty, value| [ty, value], Change::local);
    vec![
        assist("remove-unused-param")
            .except_if_explained(
                "effect",
                "an argument's effect goes with the argument",
                exemptions::drops_argument,
            )
            .with_sources(spare_parameters())
            .with_structure(Change::global().removing().keeps("fn").check()),
        retyping("wrap-return-type-in-option", bare, local().more("Option"))
            .with_inverse(at_word("unwrap-option-return-type", &["Option"])),
        retyping("wrap-return-type-in-result", bare, local().more("Result")),
        retyping(
            "unwrap-option-return-type",
            |ty, value| [quote!(Option<#ty>), quote!(Some(#value))],
            local().fewer("Option"),
        ),
        retyping(
            "unwrap-result-return-type",
            |ty, value| [quote!(Result<#ty, ()>), quote!(Ok(#value))],
            local().fewer("Result"),
        ),
    ]
}

fn spare_parameters() -> impl Gen<Item = Source> {
    let uses =
        choices("spare", [("unused", ""), ("read", "read"), ("captured-by-format", "format")]);
    // A trait fixes the signatures of its impls.
    let pieces = (
        callees().only(|callee| !callee.is(Tag::Fixed)),
        parameter_slots(),
        arguments(),
        positions_for(&[Tag::Int]),
        uses,
    );
    in_plain_function(pieces, |(callee, slot, arguments, position, usage)| {
        let (spare, name, (before, first, second)) =
            (cursor(quote!(spare: u32)), quote!(callee), arguments.get());
        let body = match usage {
            "read" => quote!(a + b + spare),
            "format" => quote!(println!("{spare}"); a + b),
            _ => quote!(a * 10 + b),
        };
        let parameters = slot.around([&spare, &quote!(a: u32), &quote!(b: u32)]);
        let (items, call) = callee.around([
            &name,
            &parameters,
            &body,
            &name,
            &slot.around([&second, &first, &second]),
        ]);
        let call = position.around([&operand(call)]);
        Body::new(quote!(#before #call))
            .with_items(items)
            .refused_if(!usage.is_empty(), "the parameter is used")
    })
}

/// A function that nothing calls, whose type and values `wrap` makes of plain ones.
fn returning(wrap: fn(TokenStream, TokenStream) -> [TokenStream; 2]) -> impl Gen<Item = Source> {
    in_plain_function((tails(), return_types(), remarks()), move |(tail, returns, remark)| {
        let (ty, first, second) = returns.get();
        let [[ty, first], [_, second]] =
            [first, second].map(|value| wrap(quote!(#ty), quote!(#value)));
        let (ty, tail) = (cursor(ty), tail.around([&first, &second, &remark]));
        Body::new(quote!()).with_items(quote!(fn callee(n: u32) -> #ty { #tail }))
    })
}
