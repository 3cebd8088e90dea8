//! The items of an inline module move into a file of their own.
//!
//! ```text
//! $0mod a { fn h() {} }    ->  mod a;  // and in a.rs: fn h() {}
//! ```

use astgen_core::{Gen, choices};
use astgen_rust::{
    Body, Source, cursor,
    module::{items, nestings},
    remarks,
};
use quote::quote;

use crate::{
    assist::assist, entry::Entry, expected_edit::ExpectedEdit,
    programs::function_body::in_plain_function,
};

pub(super) fn entry() -> Entry {
    assist("move-module-to-file")
        .with_sources(inline_modules())
        .with_structure(ExpectedEdit::local().keeps("mod").check())
}

fn inline_modules() -> impl Gen<Item = Source> {
    let names = choices("name", [("plain", "inner"), ("keyword", "r#type"), ("mod", "r#mod")]);
    in_plain_function((items(), nestings(), names, remarks()), |(item, nesting, name, remark)| {
        let ((items, used), name) = (item.around([&remark]), quote::format_ident!("{name}"));
        let keyword = cursor(quote!(mod));
        let declared = quote!(#remark pub #keyword #name { use crate::*; #items pub fn entry() -> u32 { #used } });
        let (items, path) = nesting.around([&declared, &name]);
        Body::new(quote!(observe(&#path::entry());)).with_items(items)
    })
}
