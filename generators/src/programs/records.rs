//! A struct or a variant that is declared, built and inspected.

use astgen_core::{Gen, choices};
use astgen_rust::{
    Body, Source, Tag, Tagged, cursor,
    generics::type_generics,
    macros::wrappers,
    module::routes,
    operand,
    record::{constructions, inspections, layouts, suits},
    remarks,
};
use proc_macro2::TokenStream;
use quote::quote;

use crate::programs::function_body::in_plain_function;

/// A record with the cursor on its name, built and then inspected. It has one of the `wanted`
/// layouts, and `kinds` says whether it is a struct or a variant.
pub(crate) fn records(wanted: &'static [Tag], kinds: &'static [bool]) -> impl Gen<Item = Source> {
    let kinds =
        choices("kind", [("struct", true), ("variant", false)]).only(|kind| kinds.contains(kind));
    let layouts = layouts().only(|layout| wanted.iter().any(|&tag| layout.is(tag)));
    let uses = (kinds, layouts).dependent(|&(is_struct, layout)| {
        (
            constructions().only(|it| suits(it, &layout, is_struct)),
            inspections().only(|it| suits(it, &layout, is_struct)),
        )
    });
    let uses = uses.dependent(|(_, (construction, _))| {
        choices("site", [("function", false), ("impl", true)])
            .only(|&in_impl| !in_impl || !construction.is(Tag::Plain))
    });
    let pieces = (uses, wrappers(), type_generics(), routes(), remarks());
    in_plain_function(
        pieces,
        |(
            (((is_struct, layout), (construction, inspection)), in_impl),
            wrapper,
            generics,
            route,
            remark,
        )| {
            let (parameters, bounds, ty, arguments) = generics.get();
            let (name, visibility) = (cursor(quote!(Record)), is_struct.then(|| quote!(pub)));
            let fields = layout.around([&visibility, &ty, &remark]).0;
            let declaration = match (is_struct, layout.is(Tag::Named)) {
                (true, true) => quote!(struct #name #parameters #bounds #fields),
                (true, false) => quote!(struct #name #parameters #fields #bounds;),
                (false, _) => quote!(enum Choice #parameters #bounds { #name #fields }),
            };
            let outer = if is_struct { quote!(Record) } else { quote!(Choice) };
            let (items, route) =
                route.around([&quote!(#[derive(Clone, Copy)] pub #declaration), &outer]);
            let statements = |ty: TokenStream, annotation: TokenStream| {
                let path = if is_struct { ty } else { quote!(#ty::Record) };
                let [made, inspected] = [construction, inspection]
                    .map(|it| operand(wrapper.around([&it.around([&path])])));
                quote!(let mut made #annotation = #made; observe(&#inspected);)
            };
            if in_impl {
                let statements = statements(quote!(Self), quote!());
                Body::new(quote!(<#route #arguments>::run(n);)).with_items(
                    quote!(#items impl #route #arguments { fn run(n: u32) { #statements } }),
                )
            } else {
                let annotation =
                    if parameters.is_empty() { quote!() } else { quote!(: #route #arguments) };
                Body::new(statements(quote!(#route), annotation)).with_items(items)
            }
        },
    )
}
