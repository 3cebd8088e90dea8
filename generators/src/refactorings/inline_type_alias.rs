//! One use of a type alias is replaced by the type that it stands for.
//!
//! ```text
//! type A = u8;  struct S($0A);    ->  type A = u8;  struct S(u8);
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, Tag, Tagged, cursor, module,
    types::{aliases, type_positions},
};
use quote::quote;

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit,
    programs::function_body::in_plain_function, sites::Site,
};

pub(super) fn entry() -> Entry {
    assist("inline-type-alias")
        .with_sites(&[Site::TypeName])
        .with_sources(alias_uses())
        .with_structure(ExpectedEdit::local().keeps("type").check())
}

fn alias_uses() -> impl Gen<Item = Source> {
    let placed = type_positions().dependent(|position| {
        aliases().only(|alias| alias.is(Tag::Plain) || !position.is(Tag::Plain))
    });
    in_plain_function((placed, module::routes()), |((position, alias), route)| {
        let name = quote!(Named);
        let (items, mut path) = route.around([&alias.around([&name, &name]).0, &name]);
        let last = path.segments.pop().map(cursor);
        let (_, ty, value) = alias.around([&name, &quote!(#path #last)]);
        Body::new(position.around([&ty, &value])).with_items(items)
    })
}
