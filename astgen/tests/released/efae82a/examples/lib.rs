//! The generator that docs/tutorial.md builds.

use astgen::{
    Case, Gen, choices,
    rust::{
        Source, cursor, dimension,
        quote::{format_ident, quote},
        syn::{Type, parse_quote},
    },
};

dimension! {
    /// The type of the field.
    pub fn types("type")[] -> Type {
        "integer" => { u32 }
        "text" => { String }
        "optional" => { Option<String> }
        "slice" => { Box<[u8]> }
        "trait-object" => { Box<dyn Send + Sync> }
    }
}

/// A struct with one field, and a request for its getter.
pub fn field_declarations() -> impl Gen<Item = Case> {
    let names = choices("name", [("plain", "size"), ("keyword", "r#type"), ("non-ascii", "größe")]);
    let is_public = choices("visibility", [("private", false), ("public", true)]);
    (is_public, names, types()).map(|(is_public, name, ty)| {
        let visibility = is_public.then(|| quote!(pub));
        let name = cursor(format_ident!("{name}"));
        let file = parse_quote! {
            pub struct Owner { #visibility #name: #ty }
            fn main() {}
        };
        Source::new(file).case("generate-getter")
    })
}
