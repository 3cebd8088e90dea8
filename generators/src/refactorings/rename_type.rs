//! A struct, an enum, a trait or a type alias gets a new name.
//!
//! ```text
//! struct $0A;  fn h(_: A) {}    ->  struct B;  fn h(_: B) {}
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, cursor,
    macros::declarers,
    module::routes,
    types::{definitions, type_positions},
};
use quote::quote;

use crate::{
    entry::Entry,
    programs::function_body::in_plain_function,
    renames::{new_type_names, rename_cases, rename_entry},
    sites::Site,
};

const NAME: &str = "rename-type";

pub(super) fn entry() -> Entry {
    let cases = rename_cases(NAME, named_types(), new_type_names());
    rename_entry(NAME).with_sites(&[Site::TypeDefinition, Site::Alias]).with_cases(cases)
}

fn named_types() -> impl Gen<Item = Source> {
    in_plain_function(
        (definitions(), type_positions(), routes(), declarers()),
        |(definition, position, route, declarer)| {
            let name = quote!(Named);
            let (items, path) = route
                .around([&declarer.around([&definition.around([&cursor(&name), &name]).0]), &name]);
            Body::new(position.around([&path, &definition.around([&name, &path]).1]))
                .with_items(items)
        },
    )
}
