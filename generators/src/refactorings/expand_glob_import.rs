//! A glob import becomes a list of the names that are used.
//!
//! ```text
//! use std::cmp::$0*;  f(max(1, min(2, 3)));
//! ->  use std::cmp::{max, min};  f(max(1, min(2, 3)));
//! ```

use astgen_core::{Gen, choices};
use astgen_rust::{
    Body, Source, Tag, cursor,
    expression::positions_for,
    module::{import_prefixes, import_roots},
};
use quote::quote;

use crate::{
    assist::assist,
    entry::Entry,
    expected_edit::ExpectedEdit,
    programs::{function_body::in_plain_function, imports::two_imports},
};

pub(super) fn entry() -> Entry {
    assist("expand-glob-import")
        .with_sources(
            grouped_globs().labelled("glob", "in-group").chain(globs().labelled("glob", "alone")),
        )
        .with_structure(ExpectedEdit::global().fewer("*").check())
}

fn grouped_globs() -> impl Gen<Item = Source> {
    two_imports(|prefix, root, first, second| {
        let glob = cursor(quote!(*));
        quote!(#prefix use #root::{#first, #glob}; use #root::#second;)
    })
}

fn globs() -> impl Gen<Item = Source> {
    let uses = choices("use", [("function", "function"), ("module", "module"), ("trait", "trait")]);
    in_plain_function(
        (uses, import_roots(), import_prefixes(), positions_for(&[Tag::Int])),
        |(used, root, prefix, position)| {
            let used = match used {
                "module" => quote!(inner::one()),
                "trait" => quote!(n.counted()),
                _ => quote!(one()),
            };
            let glob = cursor(quote!(*));
            Body::new(position.around([&used])).with_items(quote!(#prefix use #root::#glob;))
        },
    )
}
