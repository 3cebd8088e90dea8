//! The cases of every rename but a field's.

use astgen_core::{Case, Expectation, Gen, Table, choices};
use astgen_rust::{
    Body, Source, Tag, Tagged,
    binding::{bindings, new_names, parameters},
    cursor,
    expression::positions_for,
    generics::{lifetime_uses, parameter_uses},
    iteration::label_uses,
    macros::{self, declarers, wrappers},
    member::{member_owners, members},
    module::{nestings, routes},
    types::{definitions, type_positions},
};
use proc_macro2::TokenStream;
use quote::quote;

use super::entry;
use crate::{
    Entry,
    records::records,
    staging::{cursors, in_any_function, in_plain_function, marked},
    traits::using,
};

/// A name that no rename may give.
const INVALID: &str = "two words";

pub(super) fn entries() -> Vec<Entry> {
    let types = || {
        choices(
            "new-name",
            [
                ("fresh", "Renamed"),
                ("non-ascii", "Größer"),
                ("keyword", "dyn"),
                ("invalid", INVALID),
            ],
        )
    };
    let ticks =
        || choices("new-name", [("fresh", "'renamed"), ("keyword", "'fn"), ("invalid", INVALID)]);
    vec![
        renaming("rename-local", locals(), new_names()),
        renaming("rename-parameter", function_parameters(), new_names()),
        renaming(
            "rename-function",
            values(|name| quote!(pub fn #name() -> u32 { 3 }), true),
            new_names(),
        ),
        renaming(
            "rename-constant",
            values(|name| quote!(pub const #name: u32 = 3;), false),
            new_names(),
        ),
        renaming("rename-method", methods(), new_names()),
        renaming("rename-type", named_types(), types()),
        renaming("rename-variant", records(&[Tag::Named, Tag::Positional], &[false]), types()),
        renaming(
            "rename-type-parameter",
            in_plain_function(parameter_uses(), |uses| {
                declaring(uses.around([&cursor(quote!(Held))]))
            }),
            types(),
        ),
        renaming(
            "rename-lifetime",
            in_plain_function(lifetime_uses(), |uses| {
                declaring(uses.around([&cursor(quote!('a))]))
            }),
            ticks(),
        ),
        renaming(
            "rename-label",
            in_any_function(label_uses(), |uses| Body::new(uses.around([&cursor(quote!('this))]))),
            ticks(),
        ),
        renaming("rename-module", modules(), new_names()),
        renaming("rename-macro", macro_definitions(), new_names()),
    ]
}

fn renaming(
    name: &'static str,
    sources: impl Gen<Item = Source> + 'static,
    new_names: Table<&'static str>,
) -> Entry {
    entry(name).with_cases((sources, new_names).map(move |(source, new_name)| -> Case {
        let mut case = source.case(name);
        case.request = case.request.with_new_name(new_name);
        if new_name == INVALID {
            case.expecting(Expectation::Refuse("that is no name".to_owned()))
        } else {
            case
        }
    }))
}

fn declaring(items: syn::File) -> Body {
    Body::new(quote!()).with_items(items)
}

fn locals() -> impl Gen<Item = Source> {
    let mutable = choices("mutability", [("fixed", false), ("mut", true)]);
    in_plain_function(
        (positions_for(&[Tag::Int, Tag::Name]), bindings(), mutable),
        |(position, binding, mutable)| {
            let (keyword, name) = (mutable.then(|| quote!(mut)), cursor(quote!(local)));
            Body::new(binding.around([&quote!(#keyword #name), &position.around([&quote!(local)])]))
        },
    )
}

fn function_parameters() -> impl Gen<Item = Source> {
    in_plain_function(
        (positions_for(&[Tag::Int, Tag::Name]).only(Tagged::is_free), parameters()),
        |(position, parameter)| {
            let (items, call) =
                parameter.around([&cursor(quote!(local)), &position.around([&quote!(local)])]);
            Body::new(quote!(#call;)).with_items(items)
        },
    )
}

/// An item that `declare` makes of a name. It is a `u32`, or gives one if it is called.
fn values(declare: fn(TokenStream) -> TokenStream, is_call: bool) -> impl Gen<Item = Source> {
    in_plain_function(
        (positions_for(&[Tag::Int]), routes(), declarers()),
        move |(position, route, declarer)| {
            let (items, path) =
                route.around([&declarer.around([&declare(cursor(quote!(named)))]), &quote!(named)]);
            let arguments = is_call.then(|| quote!(()));
            Body::new(position.around([&quote!(#path #arguments)])).with_items(items)
        },
    )
}

fn methods() -> impl Gen<Item = Source> {
    let owned = members().dependent(|member| {
        member_owners().only(|owner| owner.is(Tag::Inherent) || !member.is(Tag::Inherent))
    });
    in_plain_function((owned, wrappers()), |((member, owner), wrapper)| {
        let ((declared, _), (plain, used)) =
            (member.around([&cursor(quote!(member))]), member.around([&quote!(member)]));
        let owner = owner.around([&declared, &plain]);
        using(wrapper.around([&used]), quote!(Part), quote!(Part))
            .with_items(quote!(#[derive(Clone, Copy)] struct Part; #owner))
    })
}

fn named_types() -> impl Gen<Item = Source> {
    in_plain_function(
        (definitions(), type_positions(), routes(), declarers()),
        |(definition, position, route, declarer)| {
            let name = quote!(Named);
            let (items, path) = route
                .around([&declarer.around([&definition.around([&cursor(&name), &name]).0]), &name]);
            Body::new(position.around([&path, &definition.around([&name, &path]).1]))
                .with_items(items)
        },
    )
}

fn modules() -> impl Gen<Item = Source> {
    let inline =
        in_plain_function((nestings(), positions_for(&[Tag::Int])), |(nesting, position)| {
            let name = cursor(quote!(inner));
            let (items, path) = nesting
                .around([&quote!(pub mod #name { pub fn entry() -> u32 { 3 } }), &quote!(inner)]);
            Body::new(position.around([&quote!(#path::entry())])).with_items(items)
        });
    let files = choices("file", [("flat", "inner.rs"), ("mod-rs", "inner/mod.rs")]);
    let in_files = (files, cursors()).map(|(path, at_declaration)| {
        let (declared, used) = marked(quote!(inner), at_declaration);
        Source::new(
            syn::parse_quote!(mod #declared; fn main() { observe(&#used::child::entry()); }),
        )
        .with_file(
            path,
            syn::parse_quote!(
                pub mod child;
                const SIZE: u32 = 3;
            ),
        )
        .with_file(
            "inner/child.rs",
            syn::parse_quote!(
                pub(crate) fn entry() -> u32 {
                    crate::inner::SIZE
                }
            ),
        )
    });
    inline.labelled("module", "inline").chain(in_files.labelled("module", "file"))
}

fn macro_definitions() -> impl Gen<Item = Source> {
    in_plain_function(
        (macros::definitions(), macros::exports(), positions_for(&[Tag::Int])),
        |(definition, export, position)| {
            let ((rules, arguments), name) =
                (definition.around([&quote!(n)]), cursor(quote!(subject_macro)));
            let (items, path) = export.around([&quote!(macro_rules! #name { #rules })]);
            Body::new(position.around([&quote!(#path!(#arguments))])).with_items(items)
        },
    )
}
