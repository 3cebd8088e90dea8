//! An inherent impl becomes a new trait and an impl of it.
//!
//! ```text
//! impl $0U { fn h(&self) {} }    ->  trait H { fn h(&self); }  impl H for U { fn h(&self) {} }
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Source, cursor,
    field::{Visibility, visibilities},
    generics::impl_generics,
    member::members,
    remarks,
};
use quote::quote;

use crate::{
    assist::assist,
    entry::Entry,
    expected_edit::ExpectedEdit,
    programs::{function_body::in_plain_function, members::member_use},
};

pub(super) fn entry() -> Entry {
    assist("generate-trait-from-impl")
        .with_sources(inherent_impls())
        .with_structure(ExpectedEdit::local().more("trait").check())
}

fn inherent_impls() -> impl Gen<Item = Source> {
    let visibilities = visibilities().only(|it| *it != Visibility::Parent);
    in_plain_function(
        (members(), impl_generics(), visibilities, remarks()),
        |(member, generics, visibility, remark)| {
            let ((member, used), (part, head, ty, bounds, value, whole)) =
                (member.around([&quote!(member)]), generics.get());
            let ty = cursor(ty);
            member_use(used, value, whole)
                .with_items(quote!(#part #head #ty #bounds { #remark #visibility #member }))
        },
    )
}
