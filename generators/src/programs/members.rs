//! Members of impls and traits, and a use of them.

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, Tag, Tagged, cursor,
    generics::{impl_generics, trait_generics},
    macros::declarers,
    member::{holders, members},
    operand,
};
use quote::{ToTokens, quote};

use crate::programs::function_body::in_plain_function;

/// Statements that print `used`, an expression from `members()`. They first define the names that
/// it relies on: the variable `part` as `value`, and the type `Whole` as `ty`.
pub(crate) fn member_use(used: impl ToTokens, value: impl ToTokens, ty: impl ToTokens) -> Body {
    let used = operand(used);
    Body::new(quote!(type Whole = #ty; let mut part = #value; observe(&#used);))
}

/// A trait with a default member and an impl of it. The cursor is on the impl, or on a field of
/// the implementing type if that is `held`.
pub(crate) fn trait_impls(held: bool) -> impl Gen<Item = Source> {
    let holders = if held { holders() } else { holders().simplest() };
    let pieces = (
        members().only(|member| !member.is(Tag::Inherent)),
        trait_generics(),
        impl_generics(),
        holders,
        declarers(),
    );
    in_plain_function(pieces, move |(member, role, generics, holder, declarer)| {
        let ((member, used), (part, head, ty, bounds, value, whole)) =
            (member.around([&quote!(member)]), generics.get());
        let (parameters, arguments, declared, provided) = role.get();
        let role = declarer.around([&quote!(trait Role #parameters: Sized { #declared #member })]);
        let (head, holder) = if held {
            (head, Some(holder.around([&cursor(quote!(held)), &whole, &cursor(&whole)])))
        } else {
            (cursor(head), None)
        };
        let overridden = held.then_some(&member);
        member_use(used, value, whole).with_items(quote!(#part #role #head Role #arguments for #ty #bounds { #provided #overridden } #holder))
    })
}
