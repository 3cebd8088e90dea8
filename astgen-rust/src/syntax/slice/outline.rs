//! A program's items and members as a flat list, each with the words that it mentions.

use std::ops::Range;

use astgen_core::Program;
use itertools::Itertools;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Block, ImplItem, Item, Signature, TraitItem, UseTree, spanned::Spanned};

use crate::syntax::{self, DECLARERS, flatten, parse, words};

pub(super) struct Node {
    pub(super) kind: Kind,
    pub(super) file: String,
    pub(super) range: Range<usize>,
    pub(super) parent: Option<usize>,
    pub(super) name: Option<String>,
    /// Less those of its body and its children.
    pub(super) words: Vec<String>,
    /// A body that another can replace, and its words.
    pub(super) body: Option<(Range<usize>, Vec<String>)>,
    /// Whether it is in a build script or a crate of proc macros.
    pub(super) runs_in_build: bool,
    /// For the leaf of an import, an import of that leaf alone.
    pub(super) text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Needed wherever its name is.
    Item,
    Module,
    /// Of an inherent impl.
    Member,
    /// Stays as long as what is around it does.
    Fixture,
    Impl,
    /// One leaf of a `use`.
    Import,
}

impl Node {
    pub(super) fn is_at(&self, other: &Node) -> bool {
        self.file == other.file && self.range == other.range
    }
}

pub(super) fn nodes(program: &Program) -> Vec<Node> {
    let mut nodes = Vec::new();
    for (path, file) in parse(program).into_iter().flatten() {
        let runs_in_build = path.ends_with("build.rs")
            || program.file(path).is_some_and(|it| it.contains("proc_macro"));
        let mut outline = Outline { path, runs_in_build, nodes: &mut nodes };
        file.items.iter().for_each(|item| outline.item(item, None));
    }
    nodes
}

struct Outline<'a> {
    path: &'a str,
    runs_in_build: bool,
    nodes: &'a mut Vec<Node>,
}

impl Outline<'_> {
    fn item(&mut self, item: &Item, parent: Option<usize>) {
        match item {
            Item::Fn(it) => self.function(Kind::Item, item, &it.sig, &it.block, parent),
            Item::Mod(it) => {
                let at = self.add(Kind::Module, item, it.ident.to_token_stream(), parent);
                it.content
                    .iter()
                    .flat_map(|(_, items)| items)
                    .for_each(|item| self.item(item, Some(at)));
            }
            Item::Impl(it) => {
                let header = syn::ItemImpl { items: Vec::new(), ..it.clone() };
                let at = Some(self.add(Kind::Impl, item, header.into_token_stream(), parent));
                let kind = if it.trait_.is_some() { Kind::Fixture } else { Kind::Member };
                for member in &it.items {
                    match member {
                        ImplItem::Fn(it) => self.function(kind, member, &it.sig, &it.block, at),
                        _ => drop(self.add(kind, member, member.to_token_stream(), at)),
                    }
                }
            }
            Item::Trait(it) => {
                let header = syn::ItemTrait { items: Vec::new(), ..it.clone() };
                let at = Some(self.add(Kind::Item, item, header.into_token_stream(), parent));
                for member in &it.items {
                    // A call needs the trait, and the trait's impls need every member.
                    match member {
                        TraitItem::Fn(syn::TraitItemFn { sig, default: Some(block), .. }) => {
                            self.function(Kind::Fixture, member, sig, block, at);
                        }
                        _ => drop(self.add(Kind::Fixture, member, member.to_token_stream(), at)),
                    }
                }
            }
            Item::Use(it) => {
                let (attributes, visibility, colons) = (&it.attrs, &it.vis, &it.leading_colon);
                for (path, name) in leaves(&it.tree) {
                    let text = quote!(#(#attributes)* #visibility use #colons #path;).to_string();
                    let at = self.add(Kind::Import, item, path, parent);
                    (self.nodes[at].name, self.nodes[at].text) =
                        (name, text.replace(" :: ", "::").replace(" ;", ";"));
                }
            }
            _ => {
                let is_named = declared_name(item.to_token_stream()).is_some();
                self.add(
                    if is_named { Kind::Item } else { Kind::Fixture },
                    item,
                    item.to_token_stream(),
                    parent,
                );
            }
        }
    }

    fn function(
        &mut self,
        kind: Kind,
        whole: &impl ToTokens,
        signature: &Signature,
        body: &Block,
        parent: Option<usize>,
    ) {
        // The body decides an opaque type, and a constant's value.
        let is_hollowable = signature.constness.is_none()
            && !mentions(signature.output.to_token_stream()).contains(&"impl".to_owned());
        let own = if is_hollowable { signature.to_token_stream() } else { whole.to_token_stream() };
        let at = self.add(kind, whole, own, parent);
        self.nodes[at].body =
            is_hollowable.then(|| (body.span().byte_range(), mentions(body.to_token_stream())));
    }

    fn add(
        &mut self,
        kind: Kind,
        whole: &impl ToTokens,
        own: TokenStream,
        parent: Option<usize>,
    ) -> usize {
        self.nodes.push(Node {
            kind,
            file: self.path.to_owned(),
            range: whole.span().byte_range(),
            parent,
            name: declared_name(whole.to_token_stream()),
            words: mentions(own),
            body: None,
            runs_in_build: self.runs_in_build,
            text: String::new(),
        });
        self.nodes.len() - 1
    }
}

/// The identifiers, and the names that format strings may capture.
fn mentions(tokens: TokenStream) -> Vec<String> {
    let named = |token: syntax::Token| match token.kind {
        syntax::Kind::Word => vec![syntax::unraw(&token.text).to_owned()],
        syntax::Kind::Literal => token
            .text
            .split('{')
            .skip(1)
            .filter_map(|it| Some(words(it).next()?.to_owned()))
            .collect(),
        _ => Vec::new(),
    };
    flatten(tokens).into_iter().flat_map(named).unique().collect()
}

/// Each leaf as a tree of its own, with the name that it binds.
fn leaves(tree: &UseTree) -> Vec<(TokenStream, Option<String>)> {
    match tree {
        UseTree::Path(it) => {
            let (first, within) = (&it.ident, leaves(&it.tree).into_iter());
            let prefixed = |(rest, name): (TokenStream, Option<String>)| match name.as_deref() {
                Some("self") => (quote!(#first), Some(first.to_string())),
                _ => (quote!(#first::#rest), name),
            };
            within.map(prefixed).collect()
        }
        UseTree::Group(it) => it.items.iter().flat_map(leaves).collect(),
        UseTree::Name(it) => vec![(tree.to_token_stream(), Some(it.ident.to_string()))],
        UseTree::Rename(it) => {
            vec![(tree.to_token_stream(), Some(it.rename.to_string()).filter(|it| it != "_"))]
        }
        _ => vec![(tree.to_token_stream(), None)],
    }
}

/// The name after `fn`, `struct` and the like.
fn declared_name(tokens: proc_macro2::TokenStream) -> Option<String> {
    // A `let` with a pattern in brackets has no one name.
    let words = tokens
        .into_iter()
        .take_while(
            |tree| !matches!(tree, proc_macro2::TokenTree::Punct(it) if it.as_char() == '='),
        )
        .filter(|tree| matches!(tree, proc_macro2::TokenTree::Ident(_)))
        .map(|word| word.to_string());
    let mut words =
        words.skip_while(|word| ["pub", "async", "unsafe"].contains(&word.as_str())).peekable();
    words.next_if(|word| word == "let" || DECLARERS.contains(&word.as_str()))?;
    words.find(|word| !["fn", "mut", "ref"].contains(&word.as_str())).filter(|name| name != "_")
}
