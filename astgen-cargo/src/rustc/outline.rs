//! The items at the root of a program, as far as sharing them with other programs needs to know.

use std::{collections::HashSet, ops::Range};

use astgen_rust::syntax::unraw;
use itertools::Itertools;
use quote::ToTokens;
use syn::{
    Attribute, FnArg, Ident, Item, ItemFn, ItemImpl, ItemUse, TraitItem, Type, UseTree, Visibility,
    parse::{Parse, ParseStream},
};

use super::extension::Extension;

/// A file, with the offset at which each of its items starts.
pub(super) struct ParsedFile {
    pub(super) file: syn::File,
    starts: Vec<usize>,
}

impl Parse for ParsedFile {
    fn parse(input: ParseStream<'_>) -> syn::Result<ParsedFile> {
        let (mut file, mut starts) = (syn::parse2::<syn::File>(Default::default())?, Vec::new());
        file.attrs = input.call(Attribute::parse_inner)?;
        while !input.is_empty() {
            starts.push(input.span().byte_range().start);
            file.items.push(input.parse()?);
        }
        Ok(ParsedFile { file, starts })
    }
}

pub(super) struct TopItem<'p> {
    pub(super) range: Range<usize>,
    pub(super) text: &'p str,
    /// Every word of the text, and each method that it calls through a macro of std. Words in strings count,
    /// since a format string can name a constant.
    pub(super) words: HashSet<&'p str>,
    /// The names that it brings into scope: its own first, then a trait's methods.
    pub(super) names: Vec<String>,
    pub(super) is_public: bool,
    pub(super) kind: ItemKind,
}

pub(super) enum ItemKind {
    /// A function or a constant.
    Value(Option<PlainFunction>),
    /// A struct or an enum.
    Type,
    Impl(ImplHeader),
    /// It is never shared, so no other program can name it.
    Trait,
    /// An import from std. It may bring methods that nothing spells out, so a container repeats it.
    Import,
    /// Anything else that is never shared.
    Own,
}

/// The trait and the type of an impl. Each is `None` unless it is one name from outside the impl, and
/// both are if there may be another impl inside.
pub(super) struct ImplHeader {
    pub(super) implemented: Option<String>,
    pub(super) self_type: Option<String>,
    /// If the impl has the form for one.
    pub(super) extension: Option<Extension>,
}

impl TopItem<'_> {
    pub(super) fn is_main(&self) -> bool {
        self.names.first().is_some_and(|name| name == "main")
    }
}

/// A function that can be called through a function pointer with the same meaning.
pub(super) struct PlainFunction {
    pub(super) parameters: Vec<String>,
    /// With its arrow, or empty.
    pub(super) result: String,
    /// Where a visibility would go, if it has none.
    pub(super) private_at: Option<usize>,
}

/// The items of the root file `text`. There are none if it has a name or a method in scope that no
/// item spells out.
pub(super) fn parts<'p>(
    text: &'p str,
    ParsedFile { file, starts }: &ParsedFile,
) -> Vec<TopItem<'p>> {
    // Outside ASCII, two spellings can be one name. Comments do not count.
    let is_ascii = text.is_ascii() || file.to_token_stream().to_string().is_ascii();
    if !file.attrs.is_empty() || !is_ascii {
        return Vec::new();
    }
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    let part = |(item, (&start, end))| part(item, text[start..end].trim_end(), start);
    file.items
        .iter()
        .zip(starts.iter().zip(ends))
        .map(part)
        .collect::<Option<_>>()
        .unwrap_or_default()
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The method that std's macro `name` expands to, if the traits in scope decide which one that is.
fn method_of_macro(name: &str) -> Option<&str> {
    matches!(name, "write" | "writeln").then_some("write_fmt")
}

fn part<'p>(item: &Item, text: &'p str, start: usize) -> Option<TopItem<'p>> {
    let (names, header, kind): (Vec<&Ident>, _, _) = match item {
        Item::Fn(it) => {
            (vec![&it.sig.ident], Some((&it.attrs, &it.vis)), ItemKind::Value(plain(it)))
        }
        Item::Const(it) => (vec![&it.ident], Some((&it.attrs, &it.vis)), ItemKind::Value(None)),
        Item::Struct(it) => (vec![&it.ident], Some((&it.attrs, &it.vis)), ItemKind::Type),
        Item::Enum(it) => (vec![&it.ident], Some((&it.attrs, &it.vis)), ItemKind::Type),
        Item::Impl(it) => (
            vec![],
            Some((&it.attrs, &Visibility::Inherited)),
            ItemKind::Impl(impl_header(it, text)),
        ),
        Item::Trait(it) => {
            let members = it.items.iter().map(|member| match member {
                TraitItem::Const(it) => Some(&it.ident),
                TraitItem::Fn(it) => Some(&it.sig.ident),
                TraitItem::Type(it) => Some(&it.ident),
                _ => None,
            });
            (
                [Some(&it.ident)].into_iter().chain(members).collect::<Option<_>>()?,
                Some((&it.attrs, &it.vis)),
                ItemKind::Trait,
            )
        }
        Item::Macro(it) => (vec![it.ident.as_ref()?], None, ItemKind::Own),
        Item::Mod(it) if it.attrs.iter().all(is_inert) => (vec![&it.ident], None, ItemKind::Own),
        Item::Static(it) => (vec![&it.ident], None, ItemKind::Own),
        Item::Type(it) => (vec![&it.ident], None, ItemKind::Own),
        Item::Union(it) => (vec![&it.ident], None, ItemKind::Own),
        Item::Use(it) if is_from_std(it) => {
            (vec![], Some((&it.attrs, &Visibility::Inherited)), ItemKind::Import)
        }
        _ => return None,
    };
    let names: Vec<_> = names.iter().map(|name| name.to_string()).collect();
    // A constant with such a name could capture a variable inside one of std's macros, and the
    // program's own text would not show that.
    if matches!(item, Item::Const(_) | Item::Static(_) | Item::Struct(_))
        && names.iter().any(|name| name != "_" && !name.starts_with(char::is_uppercase))
    {
        return None;
    }
    // A path through `crate` or `super` depends on where the item stands.
    let has_path =
        text.split("pub(crate)").flat_map(words).any(|it| it == "crate" || it == "super");
    let can_move = header.is_some_and(|(attributes, visibility)| {
        attributes.iter().all(is_inert)
            && !matches!(visibility, Visibility::Restricted(it) if !it.path.is_ident("crate"))
    }) && !has_path
        && names.iter().all(|name| name != "_" && unraw(name) == name);
    Some(TopItem {
        range: start..start + text.len(),
        text,
        words: words(text).flat_map(|it| method_of_macro(it).into_iter().chain([it])).collect(),
        names: names.iter().map(|name| unraw(name).to_owned()).collect(),
        is_public: matches!(header, Some((_, Visibility::Public(_)))),
        kind: if can_move { kind } else { ItemKind::Own },
    })
}

fn impl_header(item: &ItemImpl, text: &str) -> ImplHeader {
    let is_single = words(text).filter(|word| *word == "impl").count() == 1;
    let name = |path: &syn::Path| {
        let name = path.segments.iter().exactly_one().ok()?.ident.to_string();
        let is_parameter =
            item.generics.type_params().any(|it| unraw(&it.ident.to_string()) == name);
        (is_single && path.leading_colon.is_none() && !is_parameter).then_some(name)
    };
    ImplHeader {
        implemented: item.trait_.as_ref().and_then(|(path, _)| name(path)),
        self_type: match &*item.self_ty {
            Type::Path(ty) if ty.qself.is_none() => name(&ty.path),
            _ => None,
        },
        extension: Extension::of(item),
    }
}

/// Whether it is `use std::a::b;`, with no list, glob or new name.
fn is_from_std(import: &ItemUse) -> bool {
    let mut tree = &import.tree;
    while let UseTree::Path(path) = tree {
        tree = &path.tree;
    }
    matches!((&import.tree, tree), (UseTree::Path(root), UseTree::Name(_)) if root.ident == "std")
        && import.attrs.is_empty()
        && import.vis == Visibility::Inherited
}

fn is_inert(attribute: &Attribute) -> bool {
    ["allow", "derive", "doc"].iter().any(|name| attribute.path().is_ident(name))
}

pub(super) fn plain(function: &ItemFn) -> Option<PlainFunction> {
    let signature = &function.sig;
    let parameters = signature.inputs.iter().map(|input| match input {
        FnArg::Typed(it) if it.attrs.is_empty() => Some(it.ty.to_token_stream().to_string()),
        _ => None,
    });
    let plain = PlainFunction {
        parameters: parameters.collect::<Option<_>>()?,
        result: signature.output.to_token_stream().to_string(),
        private_at: (function.vis == Visibility::Inherited)
            .then(|| signature.fn_token.span.byte_range().start),
    };
    let is_plain = function.attrs.iter().all(is_inert)
        && !matches!(function.vis, Visibility::Restricted(_))
        && signature.generics == syn::Generics::default()
        && signature.constness.is_none()
        && signature.asyncness.is_none()
        && signature.abi.is_none()
        && signature.variadic.is_none()
        && signature.safety == syn::Safety::Default
        && !plain.words().any(|word| word == "impl");
    is_plain.then_some(plain)
}

impl PlainFunction {
    /// The words of its signature.
    pub(super) fn words(&self) -> impl Iterator<Item = &str> {
        self.parameters.iter().chain([&self.result]).flat_map(|text| words(text))
    }
}
