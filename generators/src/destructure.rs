//! A variable is split into its fields, or a `bool` becomes an enum.
//!
//! ```text
//! let $0t = (1, 2); f(t.0);    ->  let (_0, _1) = (1, 2); f(_0);
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, Tag, Tagged, Tags,
    binding::{binding_modes, flag_homes, part_uses, tuples},
    cursor,
    expression::{conditions, positions_for},
    operand,
};
use quote::quote;
use syn::{Expr, Type, parse_quote};

use crate::{Entry, assists::assist, change::Change, staging::in_plain_function};

pub(crate) fn entries() -> Vec<Entry> {
    let splitting = |name| assist(name).with_structure(Change::local().keeps("fn").check());
    let point = || (parse_quote!(Point), parse_quote!(Point { x: n, y: 5 }), parse_quote!(local.x));
    vec![
        splitting("destructure-tuple-binding").with_sources(bound(tuples(), |tuple| tuple.get())),
        splitting("destructure-struct-binding")
            .with_sources(bound(tuples().simplest(), move |_| point())),
        assist("convert-bool-to-enum")
            .with_sources(flags())
            .with_structure(Change::global().more("enum").check()),
    ]
}

/// A variable and a use of one field. `parts` gives the type, the value and the field.
fn bound<V: Tagged>(
    values: impl Gen<Item = V>,
    parts: impl Fn(V) -> (Type, Expr, Expr) + Send + Sync,
) -> impl Gen<Item = Source> {
    let uses = part_uses().dependent(|used| {
        binding_modes().only(|mode| mode.is(Tag::Mutates) || !used.is(Tag::Mutates))
    });
    in_plain_function((uses, values), move |((used, mode), value)| {
        let (ty, value, part) = parts(value);
        Body::new(mode.around([
            &cursor(quote!(local)),
            &ty,
            &operand(value),
            &used.around([&part]),
        ]))
    })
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
