//! A constant moves out of a method into the method's impl.
//!
//! ```text
//! impl U { fn h() -> u8 { const $0A: u8 = 1; A } }
//! ->  impl U { const A: u8 = 1; fn h() -> u8 { Self::A } }
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, Tag, Tagged, Tags, cursor,
    expression::{expressions_of, positions_for},
    remarks,
};
use quote::quote;

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit,
    programs::function_body::in_any_function,
};

pub(super) fn entry() -> Entry {
    assist("move-const-to-impl")
        .with_sources(local_constants())
        .with_structure(ExpectedEdit::local().keeps("const").check())
}

fn local_constants() -> impl Gen<Item = Source> {
    let values = expressions_of(Tag::Const).only(|value| value.is(Tag::Int) && value.is_free());
    let pieces = (values, positions_for(&[Tag::Int, Tag::Const, Tag::Name]), remarks())
        .map(|pieces| (pieces, Tags::of(&[Tag::Inherent])));
    in_any_function(pieces, |((value, position, remark), _)| {
        let (declared, used) = (cursor(quote!(local)), position.around([&quote!(local)]));
        Body::new(quote!(#remark const #declared: u32 = #value; #used))
    })
}
