//! A struct gets a method that calls the same method of one of its fields.
//!
//! ```text
//! impl U { fn h(&self) {} }  struct S { $0u: U }
//! ->  impl U { fn h(&self) {} }  struct S { u: U }  impl S { fn h(&self) { self.u.h() } }
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Source, Tag, Tagged, cursor,
    generics::impl_generics,
    macros::declarers,
    member::{holders, members},
};
use quote::quote;

use crate::{
    assist::assist,
    entry::Entry,
    expected_edit::ExpectedEdit,
    programs::{function_body::in_plain_function, members::member_use},
    sites::Site,
};

pub(super) fn entry() -> Entry {
    assist("generate-delegate-methods")
        .with_sites(&[Site::Field])
        .lending_sites_to("generate-delegate")
        .with_sources(held_methods())
        .with_structure(ExpectedEdit::global().more("fn").check())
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
        member_use(used, value, whole).with_items(quote!(#part #block #holder))
    })
}
