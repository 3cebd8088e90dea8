//! Tests a derive macro's expansion on all small structs. The structs' syntax is a type.

use astgen::{
    Enumerate, Gen,
    rust::{
        proc_macro2::TokenStream,
        quote::{format_ident, quote},
        syn::{self, ItemImpl, ItemStruct, parse_quote},
    },
};

#[derive(Debug, Enumerate)]
struct Shape {
    is_generic: bool,
    is_tuple: bool,
    fields: Vec<Type>,
}

#[derive(Debug, Enumerate)]
enum Type {
    Byte,
    Text,
    Optional(Box<Type>),
    Pair(Box<Type>, Box<Type>),
}

impl Type {
    fn tokens(&self) -> TokenStream {
        match self {
            Type::Byte => quote!(u8),
            Type::Text => quote!(&'static str),
            Type::Optional(inner) => {
                let inner = inner.tokens();
                quote!(Option<#inner>)
            }
            Type::Pair(first, second) => {
                let (first, second) = (first.tokens(), second.tokens());
                quote!((#first, #second))
            }
        }
    }
}

impl Shape {
    fn item(&self) -> ItemStruct {
        let generics = self.is_generic.then(|| quote!(<const N: usize>));
        let types = self.fields.iter().map(Type::tokens);
        let names = (0..self.fields.len()).map(|at| format_ident!("field{at}"));
        match self.is_tuple {
            true => parse_quote!(struct Subject #generics (#(#types),*);),
            false => parse_quote!(struct Subject #generics { #(#names: #types),* }),
        }
    }
}

/// The body of `#[derive(Getters)]`. `members` says which fields it finds.
fn expand(item: &ItemStruct, members: fn(&syn::Fields) -> Vec<syn::Member>) -> TokenStream {
    let (name, (parameters, arguments, clause)) = (&item.ident, item.generics.split_for_impl());
    let getters = members(&item.fields).into_iter().zip(&item.fields).map(|(member, field)| {
        let (getter, ty) = (format_ident!("get_{}", member), &field.ty);
        quote!(fn #getter(&self) -> &#ty { &self.#member })
    });
    quote!(impl #parameters #name #arguments #clause { #(#getters)* })
}

fn has_a_getter_for_each_field(members: fn(&syn::Fields) -> Vec<syn::Member>) {
    Shape::up_to_size(4).check(|shape| {
        let expansion: ItemImpl = syn::parse2(expand(&shape.item(), members)).unwrap();
        assert_eq!(expansion.items.len(), shape.fields.len());
    });
}

#[test]
fn a_sound_macro_passes() {
    has_a_getter_for_each_field(|fields| fields.members().collect());
}

#[test]
#[should_panic = "choices: value.is_tuple=true,value.fields=more\n"]
fn one_that_forgets_tuple_structs_fails_on_the_smallest() {
    has_a_getter_for_each_field(|fields| {
        fields.iter().filter_map(|it| it.ident.clone()).map(Into::into).collect()
    });
}
