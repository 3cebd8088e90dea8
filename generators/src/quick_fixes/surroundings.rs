//! Makes a whole program of a host: gives it a value to work with, and code to stand in.

use astgen_core::{Gen, Table, choices};
use astgen_rust::{Source, cursor, operand};
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::quote;
use syn::{Block, Item, Stmt, parse::Parser, parse_quote};

use super::hosts::Host;

type Value = fn() -> TokenStream;
/// Given the host's items and its statements, gives the items of the program.
type Surrounding = fn(TokenStream, TokenStream) -> TokenStream;

/// Expressions of the type `u32`, over the variable `n`.
fn values() -> Table<Value> {
    let rows: [(&str, Value); 10] = [
        ("name", || quote!(n)),
        ("call", || quote!(double(n))),
        ("sum", || quote!(n + 1)),
        ("cast", || quote!(n as u32)),
        ("if", || quote!(if n > 2 { n } else { 1 })),
        ("match", || {
            quote!(match n {
                0 => 1,
                other => other,
            })
        }),
        ("macro", || quote!(same!(n))),
        ("dereference", || quote!(*Box::new(n))),
        ("method", || quote!(n.pow(2))),
        ("effect", || quote!(trace("value", n))),
    ];
    choices("value", rows)
}

fn surroundings() -> Table<Surrounding> {
    let rows: [(&str, Surrounding); 10] = [
        ("main", |items, body| quote!(#items fn main() { #body })),
        ("local-items", |items, body| quote!(fn main() { #items #body })),
        (
            "method",
            |items, body| quote!(#items struct Job; impl Job { fn run(&self) { #body } } fn main() { Job.run(); }),
        ),
        (
            "generic-function",
            |items, body| quote!(#items fn run<G: Copy>(_: G) { #body } fn main() { run(()); }),
        ),
        ("closure", |items, body| quote!(#items fn main() { let run = || { #body }; run(); })),
        ("loop", |items, body| quote!(#items fn main() { for _ in 0..2 { #body } })),
        ("arm", |items, body| quote!(#items fn main() { match LIMIT { 0 => {} _ => { #body } } })),
        (
            "module",
            |items, body| quote!(mod outer { use super::*; #items pub fn run() { #body } } fn main() { outer::run(); }),
        ),
        (
            "async-block",
            |items, body| quote!(#items fn main() { let _ = block_on(async { #body }); }),
        ),
        ("macro-argument", |items, body| quote!(#items fn main() { same!({ #body }); })),
    ];
    choices("surrounding", rows)
}

/// Each of `hosts` with each value, in each surrounding.
pub(super) fn around(hosts: Table<Host>) -> impl Gen<Item = Source> {
    (hosts, values(), surroundings()).map(|(host, value, surrounding)| {
        let statements = Block::parse_within.parse2(filled(host(), value)).expect("a host is a list of statements");
        let (items, body): (Vec<_>, Vec<_>) = statements.into_iter().partition(|it| matches!(it, Stmt::Item(_)));
        // A module that is to be a file of its own has to be declared at the root.
        let is_file = |it: &Stmt| matches!(it, Stmt::Item(Item::Mod(it)) if it.attrs.iter().any(|it| it.path().is_ident("file")));
        let (in_files, items): (Vec<_>, Vec<_>) = items.into_iter().partition(is_file);
        let (mut root, mut files) = (TokenStream::new(), Vec::new());
        for statement in in_files {
            let Stmt::Item(Item::Mod(syn::ItemMod { attrs, vis, mod_token, ident, content, .. })) = statement else { continue };
            let path = attrs[0].parse_args::<syn::LitStr>().expect("`file` has a path").value();
            let inner = content.into_iter().flat_map(|(_, items)| items);
            files.push((path, parse_quote!(#(#inner)*)));
            root.extend(quote!(#vis #mod_token #ident;));
        }
        root.extend(surrounding(quote!(#(#items)*), quote!(let n: u32 = 3; #(#body)*)));
        files.into_iter().fold(Source::new(parse_quote!(#root)), |source, (path, file)| source.with_file(&path, file))
    })
}

/// `tokens` with `value` for each `VALUE`, and with the cursor in the place of `@`.
fn filled(tokens: TokenStream, value: Value) -> TokenStream {
    let (mut result, mut is_marked) = (TokenStream::new(), false);
    for tree in tokens {
        let part = match tree {
            TokenTree::Punct(it) if it.as_char() == '@' => {
                is_marked = true;
                continue;
            }
            TokenTree::Ident(it) if it == "VALUE" && is_marked => value(),
            TokenTree::Ident(it) if it == "VALUE" => operand(value()),
            TokenTree::Group(it) => {
                TokenTree::from(Group::new(it.delimiter(), filled(it.stream(), value))).into()
            }
            other => other.into(),
        };
        result.extend(if std::mem::take(&mut is_marked) { cursor(part) } else { part });
    }
    result
}
