//! Rust's stand-ins for inheritance: the ways in which a type `User` comes to have a function
//! `refer` that works on a value of another type, its subject.

use astgen_core::{Table, choices};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Expr, Type, parse_quote};

/// One way to give `User` its function.
#[derive(Clone, Copy, Debug)]
pub struct Relation {
    items: fn(&Parts) -> TokenStream,
    /// Whether the function knows that `Self` is `User`.
    concrete: bool,
    derefs: bool,
}

struct Parts {
    /// The type of the function's parameter, less its `&mut`.
    subject: Type,
    parameter: TokenStream,
    body: TokenStream,
    declaring: Type,
}

impl Relation {
    /// Whether `User` reaches the declaring type through `Deref`, for which it has to hold one.
    pub fn derefs(&self) -> bool {
        self.derefs
    }

    /// Inside the function: the expression whose fields are those of the declaring type, and the
    /// place that has that type.
    pub fn access(&self, holds: bool) -> (Expr, Expr) {
        match (self.derefs, holds, self.concrete) {
            (true, ..) => (parse_quote!(self), parse_quote!(**self)),
            (_, true, true) => (parse_quote!(self.held), parse_quote!(self.held)),
            (_, true, false) => (parse_quote!(subject.held), parse_quote!(subject.held)),
            (_, false, _) => (parse_quote!(subject), parse_quote!(*subject)),
        }
    }

    /// `User` and its function, which is called as `User::refer(&mut subject)`. If `User` `holds`
    /// the declaring type, in a field `held`, then it is its own subject.
    pub fn items(&self, declaring: Type, holds: bool, body: TokenStream) -> TokenStream {
        let (user, subject) = if holds {
            (quote!(pub struct User { pub held: #declaring }), parse_quote!(User))
        } else {
            (
                quote!(
                    pub struct User;
                ),
                declaring.clone(),
            )
        };
        let parameter =
            if holds && self.concrete { quote!(&mut self) } else { quote!(subject: &mut #subject) };
        let items = (self.items)(&Parts { subject, parameter, body, declaring });
        quote!(#user #items)
    }
}

/// The dimension `relation`.
pub fn relations() -> Table<Relation> {
    let concrete = |items| Relation { items, concrete: true, derefs: false };
    let generic = |items| Relation { items, concrete: false, derefs: false };
    choices(
        "relation",
        [
            ("inherent", concrete(inherent)),
            (
                "trait-impl",
                concrete(|Parts { parameter, body, .. }| {
                    quote! {
                        pub trait Refer { fn refer(#parameter); }
                        impl Refer for User { fn refer(#parameter) { #body } }
                    }
                }),
            ),
            (
                "default-method",
                generic(|Parts { parameter, body, .. }| {
                    quote! {
                        pub trait Refer { fn refer(#parameter) { #body } }
                        impl Refer for User {}
                    }
                }),
            ),
            (
                "supertrait",
                generic(|Parts { subject, body, .. }| {
                    quote! {
                        pub trait Base { type Subject; }
                        pub trait Refer: Base<Subject = #subject> {
                            fn refer(subject: &mut Self::Subject) { #body }
                        }
                        impl Base for User { type Subject = #subject; }
                        impl Refer for User {}
                    }
                }),
            ),
            (
                "blanket-impl",
                generic(|Parts { subject, body, .. }| {
                    quote! {
                        pub trait Base { type Subject; }
                        pub trait Refer: Base { fn refer(subject: &mut Self::Subject); }
                        impl Base for User { type Subject = #subject; }
                        impl<U: Base<Subject = #subject>> Refer for U {
                            fn refer(subject: &mut U::Subject) { #body }
                        }
                    }
                }),
            ),
            ("deref", Relation { derefs: true, ..concrete(through_deref) }),
        ],
    )
}

fn inherent(Parts { parameter, body, .. }: &Parts) -> TokenStream {
    quote!(impl User { pub fn refer(#parameter) { #body } })
}

fn through_deref(parts: &Parts) -> TokenStream {
    let (declaring, function) = (&parts.declaring, inherent(parts));
    quote! {
        impl std::ops::Deref for User {
            type Target = #declaring;
            fn deref(&self) -> &Self::Target { &self.held }
        }
        impl std::ops::DerefMut for User {
            fn deref_mut(&mut self) -> &mut Self::Target { &mut self.held }
        }
        #function
    }
}
