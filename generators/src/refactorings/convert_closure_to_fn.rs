//! A closure becomes a function, and what it captures becomes parameters.
//!
//! ```text
//! let add = $0|x: u32| x + n; add(1);
//! ->  fn add(x: u32, n: &u32) -> u32 { x + *n } add(1, &n);
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, Tag, cursor, expression::positions_for, function::closures, remarks,
};
use quote::quote;

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit,
    programs::function_body::in_any_function,
};

pub(super) fn entry() -> Entry {
    assist("convert-closure-to-fn")
        .with_sources(bound_closures())
        .with_structure(ExpectedEdit::local().more("fn").check())
}

fn bound_closures() -> impl Gen<Item = Source> {
    in_any_function(
        (closures(), positions_for(&[Tag::Int]), remarks()),
        |(closure, position, remark)| {
            let (closure, call) = (
                closure.around([&cursor(quote!(|)), &remark]),
                position.around([&quote!(local(n))]),
            );
            Body::new(quote!(let mut local = #closure; #call))
        },
    )
}
