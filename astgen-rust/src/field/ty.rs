use astgen_core::{Table, choices};
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::{Expr, Member, Type, parse_quote};

/// The type of a field, with what can be done to a value of it. Every one is `Clone`, `Debug` and
/// `PartialEq`.
#[derive(Clone, Copy, Debug)]
pub struct FieldType {
    /// As the struct declares it.
    pub(super) declared: fn() -> Type,
    /// The struct's generic parameter, and the argument that programs give for it.
    pub(super) generic: Option<fn() -> (TokenStream, TokenStream)>,
    /// Items that the type needs.
    pub(super) items: fn() -> TokenStream,
    value: fn(Literal) -> Expr,
    pub(super) copy: bool,
    pub(super) integer: bool,
    /// What `+=` takes.
    pub(super) addend: Option<fn() -> Expr>,
    /// A call of a method that takes `&mut self`, less its receiver.
    pub(super) mutation: Option<fn() -> TokenStream>,
    /// A field of type `u32`.
    pub(super) part: Option<fn() -> Member>,
    /// Whether it can be indexed and iterated for `u32`s.
    pub(super) sequence: bool,
    pub(super) growable: bool,
    pub(super) optional: bool,
    /// Whether `*` gives a `u32`.
    pub(super) pointer: bool,
}

impl FieldType {
    /// A value. Different seeds give different values.
    pub fn value(&self, seed: u32) -> Expr {
        (self.value)(Literal::u32_unsuffixed(seed))
    }
}

const PLAIN: FieldType = FieldType {
    declared: || parse_quote!(u32),
    generic: None,
    items: TokenStream::new,
    value: |n| parse_quote!(#n),
    copy: false,
    integer: false,
    addend: None,
    mutation: None,
    part: None,
    sequence: false,
    growable: false,
    optional: false,
    pointer: false,
};

const COPY: FieldType = FieldType { copy: true, ..PLAIN };

const INTEGER: FieldType = FieldType { integer: true, addend: Some(|| parse_quote!(3)), ..COPY };

/// The dimension `type`.
pub fn types() -> Table<FieldType> {
    choices(
        "type",
        [
            ("integer", INTEGER),
            (
                "tuple",
                FieldType {
                    declared: || parse_quote!((u32, bool)),
                    value: |n| parse_quote!((#n, true)),
                    part: Some(|| parse_quote!(0)),
                    ..COPY
                },
            ),
            (
                "struct",
                FieldType {
                    declared: || parse_quote!(Inner),
                    items: || {
                        quote! {
                            #[derive(Clone, Debug, PartialEq)]
                            pub struct Inner { pub depth: u32 }
                            impl Inner { pub fn deepen(&mut self) { self.depth += 1; } }
                        }
                    },
                    value: |n| parse_quote!(Inner { depth: #n }),
                    mutation: Some(|| quote!(deepen())),
                    part: Some(|| parse_quote!(depth)),
                    ..PLAIN
                },
            ),
            (
                "String",
                FieldType {
                    declared: || parse_quote!(String),
                    value: |n| {
                        let text = n.to_string();
                        parse_quote!(String::from(#text))
                    },
                    addend: Some(|| parse_quote!("!")),
                    mutation: Some(|| quote!(push('!'))),
                    ..PLAIN
                },
            ),
            (
                "generic",
                FieldType {
                    declared: || parse_quote!(T),
                    generic: Some(|| (quote!(T), quote!(u32))),
                    ..INTEGER
                },
            ),
            (
                "reference",
                FieldType {
                    declared: || parse_quote!(&'a u32),
                    generic: Some(|| (quote!('a), quote!('static))),
                    value: |n| parse_quote!(&#n),
                    pointer: true,
                    ..COPY
                },
            ),
            (
                "Option",
                FieldType {
                    declared: || parse_quote!(Option<u32>),
                    value: |n| parse_quote!(Some(#n)),
                    mutation: Some(|| quote!(take())),
                    optional: true,
                    ..COPY
                },
            ),
            (
                "array",
                FieldType {
                    declared: || parse_quote!([u32; 2]),
                    value: |n| parse_quote!([#n, 9]),
                    mutation: Some(|| quote!(reverse())),
                    sequence: true,
                    ..COPY
                },
            ),
            (
                "Vec",
                FieldType {
                    declared: || parse_quote!(Vec<u32>),
                    value: |n| parse_quote!(vec![#n, 9]),
                    mutation: Some(|| quote!(push(3))),
                    sequence: true,
                    growable: true,
                    ..PLAIN
                },
            ),
            (
                "Box",
                FieldType {
                    declared: || parse_quote!(Box<u32>),
                    value: |n| parse_quote!(Box::new(#n)),
                    pointer: true,
                    ..PLAIN
                },
            ),
        ],
    )
}
