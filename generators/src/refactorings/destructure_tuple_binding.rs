//! A variable that holds a tuple is split into one variable for each field.
//!
//! ```text
//! let $0t = (1, 2); f(t.0);    ->  let (_0, _1) = (1, 2); f(_0);
//! ```

use astgen_rust::binding::tuples;

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit,
    programs::bindings::variable_with_fields, sites::Site,
};

pub(super) fn entry() -> Entry {
    assist("destructure-tuple-binding")
        .with_sites(&[Site::Local])
        .lending_sites_to("destructure-")
        .with_sources(variable_with_fields(tuples(), |tuple| tuple.get()))
        .with_structure(ExpectedEdit::local().keeps("fn").check())
}
