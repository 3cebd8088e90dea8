//! A `bool` becomes an enum of two variants.
//!
//! ```text
//! let $0on = true; f(on);
//! ->  #[derive(PartialEq, Eq)] enum Bool { True, False }
//!     let on = Bool::True; f(on == Bool::True);
//! ```

use astgen_core::{Case, Gen, Program, Structure};
use astgen_rust::{
    Body, Source, Tag, Tagged, Tags,
    binding::flag_homes,
    cursor,
    expression::{conditions, positions_for},
    operand,
};
use quote::quote;

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit,
    programs::function_body::in_plain_function,
};

pub(super) fn entry() -> Entry {
    assist("convert-bool-to-enum").with_sources(flags()).with_structure(structure)
}

/// The engine writes `enum Bool`, unless the program has that already.
fn structure(case: &Case, after: &Program) -> Structure {
    let has_enum = case.program.files().any(|(_, text)| text.contains("enum Bool"));
    let expected =
        if has_enum { ExpectedEdit::global() } else { ExpectedEdit::global().more("enum") };
    expected.check()(case, after)
}

fn flags() -> impl Gen<Item = Source> {
    let pieces = flag_homes().dependent(|home| {
        let name = if home.is(Tag::Name) { Tags::of(&[Tag::Name]) } else { Tags::default() };
        let uses = positions_for(&[Tag::Bool, Tag::Name])
            .only(|position| (Tag::Bool, name).fits(position));
        (conditions().only(|value| value.is(Tag::Const) || !home.is(Tag::Const)), uses)
    });
    in_plain_function(pieces, |(home, (value, position))| {
        let (items, statements, used) = home.around([&cursor(quote!(local)), &operand(value)]);
        let used = position.around([&used]);
        Body::new(quote!(#statements #used)).with_items(items)
    })
}
