//! A variable that holds several fields.

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, Tag, Tagged,
    binding::{binding_modes, part_uses},
    cursor, operand,
};
use quote::quote;
use syn::{Expr, Type};

use crate::programs::function_body::in_plain_function;

/// A variable and a use of one field. `parts` gives the type, the value and the field.
pub(crate) fn variable_with_fields<V: Tagged>(
    values: impl Gen<Item = V>,
    parts: impl Fn(V) -> (Type, Expr, Expr) + Send + Sync,
) -> impl Gen<Item = Source> {
    let uses = part_uses().dependent(|used| {
        binding_modes().only(|mode| mode.is(Tag::Mutates) || !used.is(Tag::Mutates))
    });
    in_plain_function((uses, values), move |((used, mode), value)| {
        let (ty, value, part) = parts(value);
        Body::new(mode.around([
            &cursor(quote!(local)),
            &ty,
            &operand(value),
            &used.around([&part]),
        ]))
    })
}
