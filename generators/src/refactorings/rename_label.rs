//! The label of a loop or a block gets a new name.
//!
//! ```text
//! $0'a: loop { break 'a; }    ->  'b: loop { break 'b; }
//! ```

use astgen_core::Gen;
use astgen_rust::{Body, Source, cursor, iteration::label_uses};
use quote::quote;

use crate::{
    entry::Entry,
    programs::function_body::in_any_function,
    renames::{new_lifetime_names, rename_cases, rename_entry},
    sites::Site,
};

const NAME: &str = "rename-label";

pub(super) fn entry() -> Entry {
    let cases = rename_cases(NAME, labels(), new_lifetime_names());
    rename_entry(NAME).with_sites(&[Site::Label]).with_cases(cases)
}

fn labels() -> impl Gen<Item = Source> {
    in_any_function(label_uses(), |uses| Body::new(uses.around([&cursor(quote!('this))])))
}
