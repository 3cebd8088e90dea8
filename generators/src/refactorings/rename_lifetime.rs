//! A lifetime parameter gets a new name.
//!
//! ```text
//! fn h<$0'a>(_: &'a u8) {}    ->  fn h<'b>(_: &'b u8) {}
//! ```

use astgen_core::Gen;
use astgen_rust::{Source, cursor, generics::lifetime_uses};
use quote::quote;

use crate::{
    entry::Entry,
    programs::{function_body::in_plain_function, items::only_items},
    renames::{new_lifetime_names, rename_cases, rename_entry},
    sites::Site,
};

const NAME: &str = "rename-lifetime";

pub(super) fn entry() -> Entry {
    let cases = rename_cases(NAME, lifetimes(), new_lifetime_names());
    rename_entry(NAME).with_sites(&[Site::Lifetime]).with_cases(cases)
}

fn lifetimes() -> impl Gen<Item = Source> {
    in_plain_function(lifetime_uses(), |uses| only_items(uses.around([&cursor(quote!('a))])))
}
