//! An unused parameter is removed, and so is its argument in every call.
//!
//! ```text
//! fn h($0x: u8) {}  h(1);    ->  fn h() {}  h();
//! ```

use astgen_core::{Failure, Gen, Trial, Verdict, choices};
use astgen_rust::{
    Body, Source, Tag, Tagged, cursor,
    expression::positions_for,
    function::{arguments, callees, parameter_slots},
    operand,
};
use quote::quote;
use syn::Expr;

use crate::{
    assist::assist,
    entry::Entry,
    exemptions::{
        Controls,
        effects::{callee_and_arguments, of_arguments},
    },
    expected_edit::ExpectedEdit,
    programs::function_body::in_plain_function,
    syntax_index::SyntaxIndex,
};

pub(super) fn entry() -> Entry {
    assist("remove-unused-param")
        .except_if_explained(
            "effect",
            "an argument's effect goes with the argument",
            drops_argument,
        )
        .with_sources(spare_parameters())
        .with_structure(ExpectedEdit::global().removing().keeps("fn").check())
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

/// An argument is removed with its parameter, and so are its side effects.
fn drops_argument(Trial { case, .. }: &Trial<'_>, failure: &Failure) -> Controls {
    (failure.verdict == Verdict::BehaviourChanged).then_some(())?;
    let nodes = SyntaxIndex::of_input(case);
    let name = nodes.function_around(&case.request.target.range)?.signature.ident.to_string();
    let is_call = |it: &&Expr| callee_and_arguments(it).is_some_and(|(callee, _)| callee == name);
    of_arguments(case, &nodes, &name, nodes.expressions.iter().filter(is_call).collect())
}
