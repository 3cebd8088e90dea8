//! Pull up and push down: members move between impls, traits and the types that hold them.
//!
//! ```text
//! impl $0S { fn f(&self) {} }    ->  trait NewTrait { fn f(&self); }  impl NewTrait for S { fn f(&self) {} }
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, Tag, Tagged, cursor,
    field::{Visibility, visibilities},
    generics::{impl_generics, trait_generics},
    macros::declarers,
    member::{holders, members},
    operand, remarks,
};
use quote::{ToTokens, quote};

use crate::{Entry, assists::assist, change::Change, staging::in_plain_function};

pub(crate) fn entries() -> Vec<Entry> {
    vec![
        assist("generate-trait-from-impl")
            .with_sources(inherent_impls())
            .with_structure(Change::local().more("trait").check()),
        assist("add-impl-default-members")
            .with_sources(trait_impls(false))
            .with_structure(Change::local().keeps("trait").check()),
        assist("generate-delegate-methods")
            .with_sources(held_methods())
            .with_structure(Change::global().more("fn").check()),
        assist("generate-delegate-trait")
            .with_sources(trait_impls(true))
            .with_structure(Change::local().more("impl").check()),
    ]
}

/// Uses a member of `value`, which has the type `ty`.
pub(crate) fn using(used: impl ToTokens, value: impl ToTokens, ty: impl ToTokens) -> Body {
    let used = operand(used);
    Body::new(quote!(type Whole = #ty; let mut part = #value; observe(&#used);))
}

fn inherent_impls() -> impl Gen<Item = Source> {
    let visibilities = visibilities().only(|it| *it != Visibility::Parent);
    in_plain_function(
        (members(), impl_generics(), visibilities, remarks()),
        |(member, generics, visibility, remark)| {
            let ((member, used), (part, head, ty, bounds, value, whole)) =
                (member.around([&quote!(member)]), generics.get());
            let ty = cursor(ty);
            using(used, value, whole)
                .with_items(quote!(#part #head #ty #bounds { #remark #visibility #member }))
        },
    )
}

fn held_methods() -> impl Gen<Item = Source> {
    let pieces = (
        members().only(|member| member.is(Tag::SelfValue)),
        impl_generics(),
        holders(),
        declarers(),
    );
    in_plain_function(pieces, |(member, generics, holder, declarer)| {
        let ((member, used), (part, head, ty, bounds, value, whole)) =
            (member.around([&quote!(member)]), generics.get());
        let block = declarer.around([&quote!(#head #ty #bounds { #member })]);
        let holder = holder.around([&cursor(quote!(held)), &whole, &cursor(&whole)]);
        using(used, value, whole).with_items(quote!(#part #block #holder))
    })
}

/// A trait with a default member and an impl of it. The cursor is on the impl, or on a field of
/// the implementing type if that is `held`.
fn trait_impls(held: bool) -> impl Gen<Item = Source> {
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
        using(used, value, whole).with_items(quote!(#part #role #head Role #arguments for #ty #bounds { #provided #overridden } #holder))
    })
}
