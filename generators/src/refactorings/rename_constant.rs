//! A constant or a static gets a new name.
//!
//! ```text
//! const $0A: u8 = 1;  f(A);    ->  const B: u8 = 1;  f(B);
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

const NAME: &str = "rename-constant";

pub(super) fn entry() -> Entry {
    let cases = rename_cases(NAME, constants(), new_names());
    rename_entry(NAME).with_sites(&[Site::Value]).with_cases(cases)
}

fn constants() -> impl Gen<Item = Source> {
    value_items(|name| quote!(pub const #name: u32 = 3;), false)
}
