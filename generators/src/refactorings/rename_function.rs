//! A free function gets a new name.
//!
//! ```text
//! fn $0old() {}  old();    ->  fn new() {}  new();
//! ```

use astgen_core::Gen;
use astgen_rust::{Source, binding::new_names};
use quote::quote;

use crate::{
    entry::Entry,
    programs::items::value_items,
    renames::{rename_cases, rename_entry},
    sites::Site,
};

const NAME: &str = "rename-function";

pub(super) fn entry() -> Entry {
    let cases = rename_cases(NAME, functions(), new_names());
    rename_entry(NAME).with_sites(&[Site::Function]).with_cases(cases)
}

fn functions() -> impl Gen<Item = Source> {
    value_items(|name| quote!(pub fn #name() -> u32 { 3 }), true)
}
