//! A local variable gets a new name.
//!
//! ```text
//! let $0x = 1; f(x);    ->  let y = 1; f(y);
//! ```

use astgen_core::{Gen, choices};
use astgen_rust::{
    Body, Source, Tag,
    binding::{bindings, new_names},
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

const NAME: &str = "rename-local";

pub(super) fn entry() -> Entry {
    let cases = rename_cases(NAME, locals(), new_names());
    rename_entry(NAME).with_sites(&[Site::Local]).with_cases(cases)
}

fn locals() -> impl Gen<Item = Source> {
    let mutable = choices("mutability", [("fixed", false), ("mut", true)]);
    in_plain_function(
        (positions_for(&[Tag::Int, Tag::Name]), bindings(), mutable),
        |(position, binding, mutable)| {
            let (keyword, name) = (mutable.then(|| quote!(mut)), cursor(quote!(local)));
            Body::new(binding.around([&quote!(#keyword #name), &position.around([&quote!(local)])]))
        },
    )
}
