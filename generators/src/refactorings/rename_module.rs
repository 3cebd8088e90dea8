//! A module gets a new name, and so does its file if it has one.
//!
//! ```text
//! mod $0a { pub struct S; }  use a::S;    ->  mod b { pub struct S; }  use b::S;
//! ```

use astgen_core::{Gen, choices};
use astgen_rust::{
    Body, Source, Tag, binding::new_names, cursor, expression::positions_for, module::nestings,
};
use quote::quote;

use crate::{
    entry::Entry,
    programs::{
        cursor_placement::{cursors, declaration_and_use},
        function_body::in_plain_function,
    },
    renames::{rename_cases, rename_entry},
    sites::Site,
};

const NAME: &str = "rename-module";

pub(super) fn entry() -> Entry {
    let cases = rename_cases(NAME, modules(), new_names());
    rename_entry(NAME).with_sites(&[Site::Module]).with_cases(cases)
}

fn modules() -> impl Gen<Item = Source> {
    let inline =
        in_plain_function((nestings(), positions_for(&[Tag::Int])), |(nesting, position)| {
            let name = cursor(quote!(inner));
            let (items, path) = nesting
                .around([&quote!(pub mod #name { pub fn entry() -> u32 { 3 } }), &quote!(inner)]);
            Body::new(position.around([&quote!(#path::entry())])).with_items(items)
        });
    let files = choices("file", [("flat", "inner.rs"), ("mod-rs", "inner/mod.rs")]);
    let in_files = (files, cursors()).map(|(path, at_declaration)| {
        let (declared, used) = declaration_and_use(quote!(inner), at_declaration);
        Source::new(
            syn::parse_quote!(mod #declared; fn main() { observe(&#used::child::entry()); }),
        )
        .with_file(
            path,
            syn::parse_quote!(
                pub mod child;
                const SIZE: u32 = 3;
            ),
        )
        .with_file(
            "inner/child.rs",
            syn::parse_quote!(
                pub(crate) fn entry() -> u32 {
                    crate::inner::SIZE
                }
            ),
        )
    });
    inline.labelled("module", "inline").chain(in_files.labelled("module", "file"))
}
