//! A field gets a new name, in its declaration and wherever it is used.
//!
//! ```text
//! struct S { $0a: u8 }  fn h(s: S) -> u8 { s.a }
//! ->  struct S { b: u8 }  fn h(s: S) -> u8 { s.b }
//! ```

use astgen_core::{Case, Expectation, Gen, choices};
use astgen_rust::field;

use crate::{
    entry::Entry,
    programs::fields::{Cursor, field_programs},
    renames::rename_entry,
    sites::Site,
};

/// The name of the field's sibling.
const TAKEN: &str = "other";

pub(super) fn entry() -> Entry {
    rename_entry("rename-field").with_sites(&[Site::Field]).with_cases(cases())
}

fn cases() -> impl Gen<Item = Case> {
    let new_names = choices(
        "new-name",
        [("fresh", "extent"), ("keyword", "match"), ("like-method", "refer"), ("taken", TAKEN)],
    );
    let cursors =
        choices("cursor", [("declaration", Cursor::Declaration), ("reference", Cursor::Reference)]);
    (field_programs(field::names().only(Option::is_some)), new_names, cursors)
        .filter(|(program, _, cursor)| {
            *cursor == Cursor::Declaration || program.reference.has_target()
        })
        .map(|(program, new_name, cursor)| {
            let mut case = program.source(cursor).case("rename-field");
            case.request = case.request.with_new_name(new_name);
            case.expecting(match new_name {
                TAKEN => Expectation::Refuse("the struct has a field of that name".to_owned()),
                _ => Expectation::Apply,
            })
        })
}
