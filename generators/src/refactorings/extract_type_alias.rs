//! The selected type gets an alias, which takes its place.
//!
//! ```text
//! struct S($0(u8, u8)$0);    ->  type Type = (u8, u8);  struct S(Type);
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, Tag, Tagged, select,
    types::{type_positions, types},
};

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit, inverses::at_fresh_name,
    programs::function_body::in_any_function, sites::Site,
};

pub(super) fn entry() -> Entry {
    assist("extract-type-alias")
        .with_sites(&[Site::Type])
        .with_sources(selected_type())
        .with_structure(ExpectedEdit::local().more("type").check())
        .with_inverse(at_fresh_name("inline-type-alias-uses"))
}

fn selected_type() -> impl Gen<Item = Source> {
    let pieces = type_positions()
        .dependent(|position| types().only(|ty| ty.is(Tag::Plain) || !position.is(Tag::Plain)));
    in_any_function(pieces, |(position, ty)| {
        let (ty, value) = ty.get();
        Body::new(position.around([&select(ty), &value]))
    })
}
