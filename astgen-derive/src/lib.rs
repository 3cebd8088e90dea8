//! `#[derive(Enumerate)]`, which makes the types of a syntax tree serve as an abstract grammar.

use proc_macro_crate::{FoundCrate, crate_name};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Data, DeriveInput, Expr, Field, Fields, ext::IdentExt, parse_quote};

/// Implements `Enumerate` for an enum or a struct, recursive or not.
///
/// A variant with fields has size 1 more than its fields together, and a struct has the size of its
/// fields. `#[enumerate(with = GENERATOR)]` on a field gives it those values, at no size.
///
/// ```
/// use astgen_core::{Enumerate, Gen, values};
/// use astgen_derive::Enumerate;
///
/// #[derive(Debug, Enumerate)]
/// enum Expr {
///     Zero,
///     Variable(#[enumerate(with = values("name", ["x", "y"]))] &'static str),
///     Sum { left: Box<Expr>, right: Box<Expr> },
/// }
///
/// assert_eq!(Expr::up_to_size(2).count()?.exact(), Some(1 + 3 + 6));
/// let (_, choices) = Expr::of_size(2).nth_with_choices(1)?.unwrap();
/// assert_eq!(choices.id(), "value=Sum,value.right=Variable,value.right.0.name=y");
/// # Ok::<(), astgen_core::GenError>(())
/// ```
#[proc_macro_derive(Enumerate, attributes(enumerate))]
pub fn derive_enumerate(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    syn::parse(input).and_then(expand).unwrap_or_else(syn::Error::into_compile_error).into()
}

fn expand(mut input: DeriveInput) -> syn::Result<TokenStream> {
    let core = core();
    let rule = match &input.data {
        Data::Struct(data) => values(&core, quote!(Self), &data.fields, 0)?,
        Data::Enum(data) if data.variants.is_empty() => quote!(#core::BoxGen::empty()),
        Data::Enum(data) => {
            let rows = data.variants.iter().map(|syn::Variant { ident, fields, .. }| {
                let (name, cost) = (ident.unraw().to_string(), usize::from(!fields.is_empty()));
                values(&core, quote!(Self::#ident), fields, cost)
                    .map(|values| quote!((#name, #values)))
            });
            let rows = rows.collect::<syn::Result<Vec<_>>>()?;
            quote!(#core::Gen::boxed(#core::alternatives("", [#(#rows),*])))
        }
        Data::Union(data) => {
            return Err(syn::Error::new(
                data.union_token.span,
                "a union cannot derive `Enumerate`",
            ));
        }
    };
    if let Some(lifetime) = input.generics.lifetimes().next() {
        return Err(syn::Error::new_spanned(
            lifetime,
            "generated values own their parts, so they have no lifetimes",
        ));
    }
    input.generics.type_params_mut().for_each(|it| it.bounds.push(parse_quote!(#core::Enumerate)));
    let (name, (parameters, arguments, clause)) = (&input.ident, input.generics.split_for_impl());
    Ok(quote! {
        #[automatically_derived]
        impl #parameters #core::Enumerate for #name #arguments #clause {
            fn rule(__sizes: &mut #core::Sizes, __size: usize) -> #core::BoxGen<Self> {
                #rule
            }
        }
    })
}

/// The generator of what `constructor` makes of `fields`.
fn values(
    core: &TokenStream,
    constructor: TokenStream,
    fields: &Fields,
    cost: usize,
) -> syn::Result<TokenStream> {
    let mut chain = quote!(#core::Fields::sharing(__size.checked_sub(#cost)));
    let (mut pattern, mut initialisers) = (quote!(()), Vec::new());
    for (at, (field, member)) in fields.iter().zip(fields.members()).enumerate() {
        let name = field.ident.as_ref().map_or(at.to_string(), |it| it.unraw().to_string());
        let (ty, binding) = (&field.ty, format_ident!("__field{at}"));
        chain = match own_generator(field)? {
            Some(generator) => quote!(#chain.and_from::<#ty>(#name, #generator)),
            None => quote!(#chain.and::<#ty>(#name, __sizes)),
        };
        pattern = quote!((#pattern, #binding));
        initialisers.push(quote!(#member: #binding));
    }
    Ok(quote!(#chain.build(|#pattern| #constructor { #(#initialisers),* })))
}

fn own_generator(field: &Field) -> syn::Result<Option<Expr>> {
    let mut generator = None;
    for attribute in field.attrs.iter().filter(|it| it.path().is_ident("enumerate")) {
        attribute.parse_nested_meta(|meta| {
            if !meta.path.is_ident("with") {
                return Err(meta.error("write `#[enumerate(with = GENERATOR)]`"));
            }
            generator = Some(meta.value()?.parse()?);
            Ok(())
        })?;
    }
    Ok(generator)
}

/// The path of whichever crate the user has the trait from.
fn core() -> TokenStream {
    let found =
        ["astgen-core", "astgen"].into_iter().find_map(|package| match crate_name(package) {
            Ok(FoundCrate::Name(name)) => Some(name),
            _ => None,
        });
    let name = format_ident!("{}", found.as_deref().unwrap_or("astgen_core"));
    quote!(::#name)
}
