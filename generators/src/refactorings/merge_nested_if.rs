//! An `if` that holds nothing but another `if` becomes one `if` with both conditions.
//!
//! ```text
//! $0if a { if b { g(); } }    ->  if a && b { g(); }
//! ```

use astgen_core::Gen;
use astgen_rust::{
    Body, Source, branch::branches, cursor, expression::conditions, operand, remarks,
};
use quote::quote;

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit,
    programs::function_body::in_plain_function, sites::Site,
};

pub(super) fn entry() -> Entry {
    assist("merge-nested-if")
        .with_sites(&[Site::Token("if")])
        .with_sources(nested_ifs())
        .with_structure(ExpectedEdit::local().fewer("if").check())
}

fn nested_ifs() -> impl Gen<Item = Source> {
    in_plain_function(
        (conditions(), conditions().named("inner"), branches(), remarks()),
        |(outer, inner, branch, remark)| {
            let (keyword, outer, inner) = (cursor(quote!(if)), operand(outer), operand(inner));
            let branch = branch.around([&quote!(n), &quote!()]);
            Body::new(quote!(#keyword #outer { #remark if #inner { #branch } }))
        },
    )
}
