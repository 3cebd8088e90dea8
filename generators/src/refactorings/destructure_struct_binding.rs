//! A variable that holds a struct is split into one variable for each field.
//!
//! ```text
//! let $0p = P { x: 1 }; f(p.x);    ->  let P { x } = P { x: 1 }; f(x);
//! ```

use astgen_core::Gen;
use astgen_rust::{Source, binding::tuples};
use syn::parse_quote;

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit,
    programs::bindings::variable_with_fields, sites::Site,
};

pub(super) fn entry() -> Entry {
    assist("destructure-struct-binding")
        .with_sites(&[Site::Local])
        .with_sources(points())
        .with_structure(ExpectedEdit::local().keeps("fn").check())
}

fn points() -> impl Gen<Item = Source> {
    variable_with_fields(tuples().simplest(), |_| {
        (parse_quote!(Point), parse_quote!(Point { x: n, y: 5 }), parse_quote!(local.x))
    })
}
