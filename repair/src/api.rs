//! The items of the code under test, by their names alone.

use std::collections::HashMap;

use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{
    Attribute, Fields, FnArg, ImplItem, Item, Signature, TraitItem, Type, UseTree, ext::IdentExt,
    spanned::Spanned,
};

use crate::{
    test_code::{attributes, is_test, is_test_only, last_name},
    tokens::{leaves, prefix, without_dollars},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    /// A method too.
    #[default]
    Function,
    /// A trait too.
    Type,
    Variant,
    Field,
    Constant,
    Module,
    Macro,
    /// A name that `use` brings in.
    Import,
}

#[derive(Clone, Default)]
pub(crate) struct ApiItem {
    pub(crate) kind: Kind,
    pub(crate) name: String,
    /// From the workspace's root.
    pub(crate) file: String,
    /// From the crate's root.
    pub(crate) module: Vec<String>,
    /// The type, the trait or the variant that it belongs to.
    pub(crate) owner: Option<String>,
    pub(crate) has_receiver: bool,
    pub(crate) is_async: bool,
    /// The name and the type of each, less the receiver. For a struct or a variant, its fields.
    pub(crate) parameters: Vec<(String, String)>,
    /// Of its result or its value, without spaces. For an import, its path.
    pub(crate) ty: String,
    /// The names and the literals of its definition.
    pub(crate) body: Vec<String>,
    /// The text of its documentation and of its other attributes.
    pub(crate) notes: String,
    /// All of it as it is written, for a constant.
    pub(crate) source: Option<String>,
}

#[derive(Default)]
pub(crate) struct Api {
    pub(crate) items: Vec<ApiItem>,
    /// Those of the items of each name.
    positions: HashMap<String, Vec<usize>>,
}

impl Api {
    /// Each of `files` comes with its path.
    pub(crate) fn of<'f>(files: impl IntoIterator<Item = (&'f str, &'f syn::File)>) -> Api {
        let mut api = Api::default();
        for (path, syntax) in files {
            let within =
                ApiItem { file: path.to_owned(), module: module_of(path), ..ApiItem::default() };
            api.add_items(&syntax.items, &within);
        }
        api.with([])
    }

    pub(crate) fn with(mut self, more: impl IntoIterator<Item = ApiItem>) -> Api {
        self.items.extend(more);
        self.positions =
            self.items.iter().enumerate().map(|(at, it)| (it.name.clone(), at)).into_group_map();
        self
    }

    pub(crate) fn has_callable(&self, name: &str) -> bool {
        self.named(name).any(|it| it.kind == Kind::Function)
    }

    pub(crate) fn has_macro(&self, name: &str) -> bool {
        self.named(name).any(|it| it.kind == Kind::Macro)
    }

    pub(crate) fn named<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a ApiItem> + use<'a> {
        self.positions.get(name).into_iter().flatten().map(|&at| &self.items[at])
    }

    pub(crate) fn members<'a, 'n>(
        &'a self,
        owner: &'n str,
    ) -> impl Iterator<Item = &'a ApiItem> + use<'a, 'n> {
        self.items.iter().filter(move |it| it.owner.as_deref() == Some(owner))
    }

    fn add(
        &mut self,
        within: &ApiItem,
        kind: Kind,
        name: &syn::Ident,
        notes: &[Attribute],
        body: &dyn ToTokens,
    ) -> &mut ApiItem {
        let notes =
            notes.iter().flat_map(|it| leaves(it.to_token_stream())).collect::<Vec<_>>().join(" ");
        let (name, body) = (name.unraw().to_string(), leaves(body.to_token_stream()));
        self.items.push_mut(ApiItem { kind, name, notes, body, ..within.clone() })
    }

    fn add_items(&mut self, items: &[Item], within: &ApiItem) {
        let is_product =
            |it: &&Item| !attributes(it).iter().any(|it| is_test(it) || is_test_only(it));
        for item in items.iter().filter(is_product) {
            let notes = attributes(item);
            match item {
                Item::Fn(it) => self.add_function(within, &it.sig, notes, &it.block),
                Item::Const(syn::ItemConst { ident, ty, expr, .. })
                | Item::Static(syn::ItemStatic { ident, ty, expr, .. }) => {
                    let constant = self.add(within, Kind::Constant, ident, notes, expr);
                    constant.ty = text(ty);
                    constant.source = ty
                        .span()
                        .source_text()
                        .zip(expr.span().source_text())
                        .map(|(ty, value)| format!("const {ident}: {ty} = {value};"));
                }
                Item::Type(it) => {
                    self.add(within, Kind::Type, &it.ident, notes, &it.ty).ty = text(&it.ty)
                }
                Item::Struct(it) => {
                    self.add_fields(within, Kind::Type, &it.ident, notes, &it.fields)
                }
                Item::Enum(it) => {
                    self.add(within, Kind::Type, &it.ident, notes, &it.variants);
                    let within = within.owned_by(it.ident.to_string());
                    it.variants.iter().for_each(|it| {
                        self.add_fields(&within, Kind::Variant, &it.ident, &it.attrs, &it.fields)
                    });
                }
                Item::Trait(it) => self.add_trait(within, it),
                Item::Impl(it) => self.add_impl(within, it),
                Item::Mod(it) => {
                    self.add(within, Kind::Module, &it.ident, notes, &TokenStream::new());
                    let module = [within.module.clone(), vec![it.ident.to_string()]].concat();
                    let items = it.content.as_ref().map_or(&[][..], |(_, items)| items);
                    self.add_items(items, &ApiItem { module, ..within.clone() });
                }
                Item::Use(it) => self.add_imports(within, "", &it.tree),
                Item::Macro(it) => {
                    if let Some(name) = &it.ident {
                        self.add(within, Kind::Macro, name, notes, &it.mac.tokens);
                    }
                    self.add_generated(within, without_dollars(it.mac.tokens.clone()));
                }
                _ => {}
            }
        }
    }

    fn add_function(
        &mut self,
        within: &ApiItem,
        signature: &Signature,
        notes: &[Attribute],
        body: &dyn ToTokens,
    ) {
        let item = self.add(within, Kind::Function, &signature.ident, notes, body);
        (item.has_receiver, item.is_async) =
            (signature.receiver().is_some(), signature.asyncness.is_some());
        let parameters = signature.inputs.iter().filter_map(|it| match it {
            FnArg::Typed(it) => Some((leaves(it.pat.to_token_stream()).pop()?, text(&it.ty))),
            FnArg::Receiver(_) => None,
        });
        item.parameters = parameters.collect();
        if let syn::ReturnType::Type(_, ty) = &signature.output {
            item.ty = text(ty);
        }
    }

    fn add_fields(
        &mut self,
        within: &ApiItem,
        kind: Kind,
        name: &syn::Ident,
        notes: &[Attribute],
        fields: &Fields,
    ) {
        let named = |it: &syn::Field| {
            (it.ident.as_ref().map(ToString::to_string).unwrap_or_default(), text(&it.ty))
        };
        self.add(within, kind, name, notes, fields).parameters = fields.iter().map(named).collect();
        let within = within.owned_by(name.to_string());
        for (field, name) in fields.iter().filter_map(|it| Some((it, it.ident.as_ref()?))) {
            self.add(&within, Kind::Field, name, &field.attrs, &field.ty).ty = text(&field.ty);
        }
    }

    fn add_trait(&mut self, within: &ApiItem, definition: &syn::ItemTrait) {
        let members = &definition.items;
        self.add(
            within,
            Kind::Type,
            &definition.ident,
            &definition.attrs,
            &quote::quote!(#(#members)*),
        );
        let within = within.owned_by(definition.ident.to_string());
        for member in members {
            match member {
                TraitItem::Fn(it) => self.add_function(&within, &it.sig, &it.attrs, &it.default),
                TraitItem::Const(it) => {
                    self.add(&within, Kind::Constant, &it.ident, &it.attrs, &it.ty).ty =
                        text(&it.ty)
                }
                TraitItem::Type(it) => {
                    _ = self.add(&within, Kind::Type, &it.ident, &it.attrs, &it.bounds)
                }
                _ => {}
            }
        }
    }

    fn add_impl(&mut self, within: &ApiItem, block: &syn::ItemImpl) {
        let owner = if let Type::Path(it) = &*block.self_ty {
            last_name(&it.path)
        } else {
            text(&block.self_ty)
        };
        let within = within.owned_by(owner);
        for member in &block.items {
            match member {
                ImplItem::Fn(it) => self.add_function(&within, &it.sig, &it.attrs, &it.block),
                ImplItem::Const(it) => {
                    self.add(&within, Kind::Constant, &it.ident, &it.attrs, &it.expr).ty =
                        text(&it.ty)
                }
                _ => {}
            }
        }
    }

    fn add_imports(&mut self, within: &ApiItem, path: &str, tree: &UseTree) {
        let mut add =
            |name, full| self.add(within, Kind::Import, name, &[], &TokenStream::new()).ty = full;
        match tree {
            UseTree::Path(it) => {
                self.add_imports(within, &format!("{path}{}::", it.ident), &it.tree)
            }
            UseTree::Group(it) => it.items.iter().for_each(|it| self.add_imports(within, path, it)),
            UseTree::Name(it) if it.ident == "self" => {
                let path = path.trim_end_matches(':');
                if let Some(Ok(name)) = path.rsplit(':').next().map(syn::parse_str) {
                    add(&name, path.to_owned());
                }
            }
            UseTree::Name(it) => add(&it.ident, format!("{path}{}", it.ident)),
            UseTree::Rename(it) => add(&it.rename, format!("{path}{} as {}", it.ident, it.rename)),
            UseTree::Glob(_) => {}
        }
    }

    /// The items that stand whole among a macro's `tokens`.
    fn add_generated(&mut self, within: &ApiItem, tokens: TokenStream) {
        if let Ok(file) = syn::parse2::<syn::File>(tokens.clone()) {
            return self.add_items(&file.items, within);
        }
        let tokens = Vec::from_iter(tokens);
        for (at, tree) in tokens.iter().enumerate() {
            match tree {
                TokenTree::Group(group) => self.add_generated(within, group.stream()),
                TokenTree::Ident(word) if word == "fn" => {
                    let function =
                        prefix::<syn::ImplItemFn>(tokens[at..].iter().cloned().collect());
                    function
                        .iter()
                        .for_each(|it| self.add_function(within, &it.sig, &[], &it.block));
                }
                _ => {}
            }
        }
    }
}

impl ApiItem {
    fn owned_by(&self, owner: String) -> ApiItem {
        ApiItem { owner: Some(owner), ..self.clone() }
    }
}

/// A type without its lifetimes, and without spaces but after `mut`, `dyn` and `impl`.
fn text(ty: &Type) -> String {
    let spaced = ty.to_token_stream().to_string();
    let words = spaced.split(' ').filter(|it| !it.starts_with('\''));
    words
        .map(
            |it| {
                if ["mut", "dyn", "impl"].contains(&it) { format!("{it} ") } else { it.to_owned() }
            },
        )
        .collect()
}

/// The module of the file at `path`, if the crate is laid out as usual.
fn module_of(path: &str) -> Vec<String> {
    let within = path.rsplit_once("src/").map_or(path, |(_, it)| it).trim_end_matches(".rs");
    within.split('/').filter(|it| !["lib", "main", "mod"].contains(it)).map(str::to_owned).collect()
}

/// Whether the file at `path` is among those of the code under test, going by its name.
pub(crate) fn is_product_file(path: &str) -> bool {
    let is_apart = |part: &str| ["tests", "test", "benches", "examples", "build"].contains(&part);
    // A package may itself lie in a folder of such a name.
    let own = path.rsplit_once("src/").map_or(path, |(_, it)| it);
    own.strip_suffix(".rs").is_some_and(|it| !it.split('/').any(is_apart))
}

/// The name of a type, without its path and its arguments.
pub(crate) fn head(ty: &str) -> &str {
    let path = ty.split('<').next().unwrap_or(ty);
    path.rsplit("::").next().unwrap_or(path)
}
