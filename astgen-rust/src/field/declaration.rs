use astgen_core::{Gen, Table, choices};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{Member, Type, parse_quote};

use super::{FieldType, types};
use crate::{Containment, Tagged, Tags, cursor};

/// A struct `Owner` with the field under test and, after it, `pub other: u32`.
///
/// `Owner::new()` makes one and `owner.show()` prints both fields.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Declaration {
    /// Who can see the field.
    pub visibility: Visibility,
    /// Its type.
    pub ty: FieldType,
    /// Its name, or `None` in a tuple struct.
    pub name: Option<&'static str>,
}

/// How far an item is visible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Visibility {
    /// `pub`
    Public,
    /// `pub(crate)`
    Crate,
    /// `pub(super)`
    Parent,
    /// No keyword.
    Private,
}

impl Visibility {
    /// Whether it can be written on the declaring side and still lets the referring side see.
    pub fn suits(self, containment: &Containment) -> bool {
        match self {
            Visibility::Public | Visibility::Crate => true,
            Visibility::Parent => containment.declares_in_module(),
            Visibility::Private => containment.refers_from_inside(),
        }
    }
}

impl Tagged for Visibility {
    fn tags(&self) -> Tags {
        Tags::default()
    }
}

impl ToTokens for Visibility {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Visibility::Public => quote!(pub),
            Visibility::Crate => quote!(pub(crate)),
            Visibility::Parent => quote!(pub(super)),
            Visibility::Private => quote!(),
        });
    }
}

/// The dimension `visibility`.
pub fn visibilities() -> Table<Visibility> {
    use Visibility::{Crate, Parent, Private, Public};
    choices(
        "visibility",
        [("pub", Public), ("private", Private), ("crate", Crate), ("super", Parent)],
    )
}

/// Every one of `visibilities` with every type and every name.
pub fn declarations(visibilities: Table<Visibility>) -> impl Gen<Item = Declaration> {
    (visibilities, types(), names())
        .map(|(visibility, ty, name)| Declaration::new(visibility, ty, name))
}

/// The dimension `name`. A tuple struct's field has none.
pub fn names() -> Table<Option<&'static str>> {
    choices(
        "name",
        [
            ("plain", Some("size")),
            ("positional", None),
            ("keyword", Some("r#type")),
            ("non-ascii", Some("größe")),
            ("like-own-method", Some("show")),
        ],
    )
}

impl Declaration {
    /// Puts the three choices together.
    pub fn new(visibility: Visibility, ty: FieldType, name: Option<&'static str>) -> Self {
        Declaration { visibility, ty, name }
    }

    /// What follows the dot in an access to the field.
    pub fn member(&self) -> Member {
        self.name.map_or_else(|| Member::from(0), |name| format_ident!("{name}").into())
    }

    /// What follows the dot in an access to the second field.
    pub fn other(&self) -> Member {
        self.name.map_or_else(|| Member::from(1), |_| parse_quote!(other))
    }

    /// `Owner`, with the generic argument that programs use.
    pub fn owner_type(&self) -> Type {
        let argument = self.ty.generic.map(|generic| generic().1).into_iter();
        parse_quote!(Owner #(<#argument>)*)
    }

    /// The struct and its methods. If `marked`, the cursor is on the field.
    pub fn owner(&self, marked: bool) -> TokenStream {
        let mark = |node: TokenStream| if marked { cursor(node) } else { node };
        let Declaration { visibility, ty, .. } = self;
        let (member, other, owner) = (self.member(), self.other(), self.owner_type());
        let (declared, items, value) = ((ty.declared)(), (ty.items)(), ty.value(1));
        let parameter = ty.generic.map(|generic| generic().0).into_iter();
        let (fields, literal) = if self.name.is_some() {
            let name = mark(quote!(#member));
            (
                quote!({ #visibility #name: #declared, pub other: u32 }),
                quote!({ #member: #value, other: 0 }),
            )
        } else {
            let declared = mark(quote!(#declared));
            (quote!((#visibility #declared, pub u32);), quote!((#value, 0)))
        };
        quote! {
            #items
            pub struct Owner #(<#parameter>)* #fields
            impl #owner {
                pub fn new() -> Self { Self #literal }
                pub fn show(&self) { observe(&self.#member); observe(&self.#other); }
            }
        }
    }
}
