//! Structs for which a getter, a setter or a constructor is generated.

use astgen_core::{Gen, choices};
use astgen_rust::{
    Body, Source, Tag, Tagged, cursor,
    field::{self, Declaration},
    record::siblings,
    remarks,
    types::types,
};
use quote::quote;

use crate::programs::function_body::in_plain_function;

/// A struct with the cursor on a field, with and without an impl that the accessor could join.
pub(crate) fn accessed_fields() -> impl Gen<Item = Source> {
    fields().labelled("struct", "with-impl").chain(structs(false).labelled("struct", "bare"))
}

fn fields() -> impl Gen<Item = Source> {
    let visibilities = field::visibilities().only(|it| *it != field::Visibility::Parent);
    (visibilities, field::types(), field::names().only(Option::is_some)).map(
        |(visibility, ty, name)| {
            let owner = Declaration::new(visibility, ty, name).owner(true);
            Source::new(syn::parse_quote!(#owner fn main() { Owner::new().show(); }))
        },
    )
}

/// A struct with a field of any type. The cursor is on the struct's name if `on_struct`, and
/// otherwise on the field.
pub(crate) fn structs(on_struct: bool) -> impl Gen<Item = Source> {
    let types = types().only(|ty| {
        ty.is(Tag::Plain) || ty.is(Tag::Generic) || ty.is(Tag::ConstGeneric) || ty.is(Tag::Lifetime)
    });
    let names = choices(
        "name",
        [
            ("plain", "size"),
            ("keyword", "r#type"),
            ("underscore", "_size"),
            ("camel-case", "bigSize"),
        ],
    );
    in_plain_function(
        (types, names, siblings(), remarks()),
        move |(written, name, sibling, remark)| {
            let (ty, name) = (written.get().0, quote::format_ident!("{name}"));
            let parameters = [
                (Tag::Lifetime, quote!('a)),
                (Tag::Generic, quote!(T)),
                (Tag::ConstGeneric, quote!(const N: usize)),
            ];
            let mut parameters: Vec<_> = parameters
                .into_iter()
                .filter(|(tag, _)| written.is(*tag))
                .map(|(_, it)| it)
                .collect();
            let (parameter, clause, sibling) = sibling.get();
            parameters.extend(Some(parameter).filter(|it| !it.is_empty()));
            let (owner, name) = if on_struct {
                (cursor(quote!(Owner)), quote!(#name))
            } else {
                (quote!(Owner), cursor(name))
            };
            Body::new(quote!()).with_items(
                quote!(struct #owner<#(#parameters),*> #clause { #remark #name: #ty, #sibling }),
            )
        },
    )
}
