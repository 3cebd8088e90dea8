//! A variable whose value is constant becomes a constant.
//!
//! ```text
//! let $0x = 1; f(x);    ->  const X: i32 = 1; f(X);
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, Tag, Tagged, cursor,
    expression::{expressions, positions},
    remarks,
};
use quote::quote;

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit,
    programs::function_body::in_any_function, sites::Site,
};

pub(super) fn entry() -> Entry {
    assist("promote-local-to-const")
        .with_sites(&[Site::Local])
        .with_sources(locals())
        .with_structure(ExpectedEdit::local().more("const").fewer("let").check())
}

fn locals() -> impl Gen<Item = Source> {
    let uses = positions().only(|position| !position.is(Tag::Place) && !position.is(Tag::Const));
    let pieces = uses.dependent(|position| {
        let values = expressions().only(|value| (*value, Tag::Name).fits(position));
        let constant =
            values.clone().only(|value| value.is(Tag::Const)).labelled("value", "constant");
        (
            constant.chain(
                values.only(|value| value.is(Tag::Place)).simplest().labelled("value", "variable"),
            ),
            remarks(),
        )
    });
    in_any_function(pieces, |(position, (value, remark))| {
        let (declared, used) = (cursor(quote!(local)), position.around([&quote!(local)]));
        Body::new(quote!(#remark let #declared = #value; #used))
            .refused_if(!value.is(Tag::Const), "the value is not constant")
    })
}
