//! A `macro_rules!` macro gets a new name.
//!
//! ```text
//! macro_rules! $0old { () => {} }  old!();    ->  macro_rules! new { () => {} }  new!();
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, Tag, binding::new_names, cursor, expression::positions_for, macros,
};
use quote::quote;

use crate::{
    entry::Entry,
    programs::function_body::in_plain_function,
    renames::{rename_cases, rename_entry},
    sites::Site,
};

const NAME: &str = "rename-macro";

pub(super) fn entry() -> Entry {
    let cases = rename_cases(NAME, macro_definitions(), new_names());
    rename_entry(NAME).with_sites(&[Site::Macro]).with_cases(cases)
}

fn macro_definitions() -> impl Gen<Item = Source> {
    in_plain_function(
        (macros::definitions(), macros::exports(), positions_for(&[Tag::Int])),
        |(definition, export, position)| {
            let ((rules, arguments), name) =
                (definition.around([&quote!(n)]), cursor(quote!(subject_macro)));
            let (items, path) = export.around([&quote!(macro_rules! #name { #rules })]);
            Body::new(position.around([&quote!(#path!(#arguments))])).with_items(items)
        },
    )
}
