//! Imports are merged, split, spelled out, added and removed.
//!
//! ```text
//! use $0a::b; use a::c;    ->  use a::{b, c};
//! ```

use astgen_core::{Gen, choices};
use astgen_rust::{
    Body, Source, Tag, cursor,
    expression::positions_for,
    macros::wrappers,
    module::{import_prefixes, import_roots, import_trees},
    operand, select,
};
use proc_macro2::TokenStream;
use quote::quote;

use crate::{
    Entry, assists::assist, change::Change, staging::in_plain_function, way_back::at_word,
};

pub(crate) fn entries() -> Vec<Entry> {
    let global = Change::global;
    vec![
        assist("merge-imports")
            .with_sources(two_imports(|prefix, root, first, second| {
                let marked = cursor(root);
                quote!(#prefix use #marked::#first; #prefix use #root::#second;)
            }))
            .with_structure(global().fewer("use").merging().check()),
        assist("unmerge-imports")
            .with_sources(two_imports(|prefix, root, first, second| {
                let second = cursor(second);
                quote!(#prefix use #root::{#first, #second};)
            }))
            .with_structure(global().more("use").check())
            .with_inverse(at_word("merge-imports", &["shelf"])),
        assist("expand-glob-import")
            .with_sources(
                two_imports(|prefix, root, first, second| {
                    let glob = cursor(quote!(*));
                    quote!(#prefix use #root::{#first, #glob}; use #root::#second;)
                })
                .labelled("glob", "in-group")
                .chain(globs().labelled("glob", "alone")),
            )
            .with_structure(global().fewer("*").check()),
        assist("remove-unused-imports")
            .with_sources(two_imports(|prefix, root, first, second| {
                let import = select(quote!(use #root::{#first, #second, inner::one as unused};));
                quote!(#prefix #import)
            }))
            .with_structure(global().removing().keeps("fn").check()),
        assist("replace-qualified-name-with-use")
            .with_sources(qualified_names())
            .with_structure(global().keeps("fn").check()),
    ]
}

/// Two imports that are both used. `write` is given the prefix, the root and the two trees.
fn two_imports(
    write: fn(&TokenStream, &TokenStream, TokenStream, TokenStream) -> TokenStream,
) -> impl Gen<Item = Source> {
    let pieces = (
        import_trees().named("first"),
        import_trees().named("second"),
        import_roots(),
        import_prefixes(),
        wrappers(),
    );
    in_plain_function(pieces, move |(first, second, root, prefix, wrapper)| {
        let ((first, one), (second, two)) = (
            first.around([&quote!(one), &quote!(near)]),
            second.around([&quote!(two), &quote!(nearer)]),
        );
        let used = operand(wrapper.around([&quote!((#one) * 10 + #two)]));
        Body::new(quote!(observe(&#used);)).with_items(write(
            &prefix.get(),
            &root.get(),
            first,
            second,
        ))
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

/// A qualified call, beside an import that may be in its way.
fn qualified_names() -> impl Gen<Item = Source> {
    let names = choices("imported", [("other-name", "two"), ("same-name", "one")]);
    in_plain_function(
        (import_trees(), names, import_roots(), positions_for(&[Tag::Int])),
        |(tree, name, root, position)| {
            let (tree, imported) = tree.around([&quote::format_ident!("{name}"), &quote!(near)]);
            let name = cursor(quote!(one));
            let call = position.around([&quote!(#root::inner::#name())]);
            Body::new(quote!(#call observe(&(#imported));)).with_items(quote!(use shelf::#tree;))
        },
    )
}
