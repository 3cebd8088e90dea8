//! The selected items move into a new module.
//!
//! ```text
//! $0fn h() {}$0  h();    ->  mod modname { pub(crate) fn h() {} }  modname::h();
//! ```

use astgen_core::{Gen, choices};
use astgen_rust::{
    Body, Source, macros::wrappers, member::members, module::items, operand, remarks, select,
};
use quote::quote;

use crate::{
    assist::assist,
    entry::Entry,
    expected_edit::ExpectedEdit,
    programs::{function_body::in_plain_function, members::member_use},
    sites::Site,
};

pub(super) fn entry() -> Entry {
    assist("extract-module")
        .with_sites(&[Site::Item])
        .with_sources(selections())
        .with_structure(ExpectedEdit::global().more("mod").check())
}

fn selections() -> impl Gen<Item = Source> {
    selected_items()
        .labelled("selection", "items")
        .chain(selected_members().labelled("selection", "members"))
}

fn selected_items() -> impl Gen<Item = Source> {
    let places = choices("place", [("root", false), ("module", true)]);
    in_plain_function(
        (items(), wrappers(), places, remarks()),
        |(item, wrapper, in_module, remark)| {
            let (items, used) = item.around([&remark]);
            let (items, used) = (select(items), operand(wrapper.around([&used])));
            if in_module {
                Body::new(quote!(observe(&outer::entry());)).with_items(
                    quote!(mod outer { use super::*; #items pub fn entry() -> u32 { #used } }),
                )
            } else {
                Body::new(quote!(observe(&#used);)).with_items(items)
            }
        },
    )
}

fn selected_members() -> impl Gen<Item = Source> {
    let extents = choices("extent", [("one", "one"), ("two", "two"), ("all", "all")]);
    in_plain_function((members(), extents), |(member, extent)| {
        let (member, used) = member.around([&quote!(member)]);
        let second = (extent != "one").then(|| {
            quote!(
                fn second(&self) {}
            )
        });
        let (selected, kept) = (
            select(quote!(#member #second)),
            (extent != "all").then(|| {
                quote!(
                    fn kept(&self) {}
                )
            }),
        );
        member_use(used, quote!(Part), quote!(Part))
            .with_items(quote!(struct Part; impl Part { #selected #kept }))
    })
}
