//! A type parameter gets a new name.
//!
//! ```text
//! fn h<$0A>(_: A) {}    ->  fn h<B>(_: B) {}
//! ```

use astgen_core::Gen;
use astgen_rust::{Source, cursor, generics::parameter_uses};
use quote::quote;

use crate::{
    entry::Entry,
    programs::{function_body::in_plain_function, items::only_items},
    renames::{new_type_names, rename_cases, rename_entry},
    sites::Site,
};

const NAME: &str = "rename-type-parameter";

pub(super) fn entry() -> Entry {
    let cases = rename_cases(NAME, type_parameters(), new_type_names());
    rename_entry(NAME).with_sites(&[Site::TypeParameter]).with_cases(cases)
}

fn type_parameters() -> impl Gen<Item = Source> {
    in_plain_function(parameter_uses(), |uses| only_items(uses.around([&cursor(quote!(Held))])))
}
