//! A function of two parameters, and one call of it.

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, Tag, Tagged,
    expression::positions_for,
    function::{arguments, callee_bodies, callees, callers},
    operand, remarks,
};
use quote::quote;

use crate::programs::{cursor_placement::declaration_and_use, function_body::in_plain_function};

/// The cursor is on the function's name if `at_declaration`, and otherwise on the call.
pub(crate) fn calls(at_declaration: bool) -> impl Gen<Item = Source> {
    let callee = callee_bodies().dependent(|body| callees().only(|callee| callee.provides(body)));
    let pieces = (
        callee,
        arguments(),
        positions_for(&[Tag::Int]).only(Tagged::is_free),
        callers(),
        remarks(),
    );
    in_plain_function(pieces, move |((body, callee), arguments, position, caller, remark)| {
        let (declared, used) = declaration_and_use(quote!(callee), at_declaration);
        let (before, first, second) = arguments.get();
        let (items, call) = callee.around([
            &declared,
            &quote!(a: u32, b: u32),
            &body.around([&remark]),
            &used,
            &quote!(#first, #second),
        ]);
        let call = position.around([&operand(call)]);
        Body::new(caller.around([&quote!(#before #call)])).with_items(items)
    })
}
