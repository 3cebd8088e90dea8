//! A variant of an enum gets a new name.
//!
//! ```text
//! enum E { $0A }  f(E::A);    ->  enum E { B }  f(E::B);
//! ```

use astgen_core::Gen;
use astgen_rust::{Source, Tag};

use crate::{
    entry::Entry,
    programs::records::records,
    renames::{new_type_names, rename_cases, rename_entry},
    sites::Site,
};

const NAME: &str = "rename-variant";

pub(super) fn entry() -> Entry {
    let cases = rename_cases(NAME, variants(), new_type_names());
    rename_entry(NAME).with_sites(&[Site::Variant]).with_cases(cases)
}

fn variants() -> impl Gen<Item = Source> {
    records(&[Tag::Named, Tag::Positional], &[false])
}
