//! A function's parameter gets a new name.
//!
//! ```text
//! fn h($0a: u8) -> u8 { a }    ->  fn h(b: u8) -> u8 { b }
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, Tag, Tagged,
    binding::{new_names, parameters},
    cursor,
    expression::positions_for,
};
use quote::quote;

use crate::{
    entry::Entry,
    programs::function_body::in_plain_function,
    renames::{rename_cases, rename_entry},
    sites::Site,
};

const NAME: &str = "rename-parameter";

pub(super) fn entry() -> Entry {
    let cases = rename_cases(NAME, function_parameters(), new_names());
    rename_entry(NAME).with_sites(&[Site::Parameter]).with_cases(cases)
}

fn function_parameters() -> impl Gen<Item = Source> {
    in_plain_function(
        (positions_for(&[Tag::Int, Tag::Name]).only(Tagged::is_free), parameters()),
        |(position, parameter)| {
            let (items, call) =
                parameter.around([&cursor(quote!(local)), &position.around([&quote!(local)])]);
            Body::new(quote!(#call;)).with_items(items)
        },
    )
}
