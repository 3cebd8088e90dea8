//! An optional value that depends on a condition.

use astgen_core::{Gen, choices};
use astgen_rust::{
    Body, Source, Tag, Tagged, cursor,
    expression::{conditions, expressions_of, positions_for},
    operand,
};
use quote::quote;

use crate::programs::function_body::in_any_function;

/// An `Option` that is `Some` if a condition holds. It is written as a call of `then` if `is_call`,
/// and otherwise as an `if`.
pub(crate) fn optional_values(is_call: bool) -> impl Gen<Item = Source> {
    let values = expressions_of(Tag::Int).only(|value| !is_call || !value.leaves());
    let variants = choices(
        "variant",
        [("plain", false), (if is_call { "early-return" } else { "none-first" }, true)],
    );
    in_any_function(
        (conditions(), values, variants, positions_for(&[Tag::Show])),
        move |(condition, value, varied, position)| {
            let (condition, keyword) =
                (operand(condition), cursor(if is_call { quote!(then) } else { quote!(if) }));
            Body::new(position.around([&operand(match (is_call, varied) {
                (true, false) => quote!(#condition.#keyword(|| #value)),
                (true, true) => quote!(#condition.#keyword(|| { if n == 1 { return 9; } #value })),
                (false, false) => quote!(#keyword #condition { Some(#value) } else { None }),
                (false, true) => quote!(#keyword #condition { None } else { Some(#value) }),
            })]))
        },
    )
}
