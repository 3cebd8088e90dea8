//! Trait impls hold for the whole crate. One of a foreign trait for a foreign type changes type
//! inference in programs that never name it, and can make them fail or pass.

use std::collections::HashSet;

use syn::{
    Ident, Item, ItemImpl, Path, Type, TypeParam, UseTree,
    visit::{self, Visit},
};

const PRELUDE: &[&str] = &[
    "AsMut",
    "AsRef",
    "AsyncFn",
    "AsyncFnMut",
    "AsyncFnOnce",
    "Box",
    "Clone",
    "Copy",
    "Default",
    "DoubleEndedIterator",
    "Drop",
    "Eq",
    "ExactSizeIterator",
    "Extend",
    "Fn",
    "FnMut",
    "FnOnce",
    "From",
    "FromIterator",
    "Future",
    "Into",
    "IntoFuture",
    "IntoIterator",
    "Iterator",
    "Option",
    "Ord",
    "PartialEq",
    "PartialOrd",
    "Result",
    "Send",
    "Sized",
    "String",
    "Sync",
    "ToOwned",
    "ToString",
    "TryFrom",
    "TryInto",
    "Unpin",
    "Vec",
];

/// Whether every trait impl is of a trait, or for a type, that is plainly the program's own.
pub(super) fn stay_inside(files: &[syn::File]) -> bool {
    let mut names = DeclaredNames::default();
    files.iter().for_each(|file| names.visit_file(file));
    names.impls.iter().all(|item| {
        item.trait_.as_ref().is_none_or(|(implemented, _)| {
            names.is_local(implemented) || matches!(&*item.self_ty, Type::Path(ty) if ty.qself.is_none() && names.is_local(&ty.path))
        })
    })
}

#[derive(Default)]
struct DeclaredNames<'a> {
    impls: Vec<&'a ItemImpl>,
    /// Types, traits and modules that the program declares.
    declared: HashSet<&'a Ident>,
    /// Names that may stand for something foreign, in some scope.
    doubtful: HashSet<&'a Ident>,
    has_foreign_glob: bool,
}

impl DeclaredNames<'_> {
    fn is_local(&self, path: &Path) -> bool {
        let is_local = |name: &Ident| {
            let text = name.to_string();
            // Primitive types are in lower case, and so are the modules of std.
            let may_be_foreign =
                PRELUDE.contains(&text.as_str()) || !text.starts_with(char::is_uppercase);
            self.declared.contains(name) && !self.doubtful.contains(name) && !may_be_foreign
        };
        let mut names = path.segments.iter().map(|segment| &segment.ident).rev();
        !self.has_foreign_glob
            && names.next().is_some_and(is_local)
            && names.all(|name| self.is_own_module(name))
    }

    fn is_own_module(&self, name: &Ident) -> bool {
        let is_keyword = ["crate", "self", "super"].iter().any(|keyword| name == keyword);
        is_keyword
            || (self.declared.contains(name) && !self.doubtful.contains(name) && !is_std(name))
    }
}

fn is_std(name: &Ident) -> bool {
    ["std", "core", "alloc"].iter().any(|krate| name == krate)
}

impl<'a> DeclaredNames<'a> {
    fn import(&mut self, tree: &'a UseTree, foreign: bool) {
        match tree {
            UseTree::Path(path) => {
                let foreign = foreign || is_std(&path.ident) || self.doubtful.contains(&path.ident);
                if foreign {
                    self.doubtful.insert(&path.ident);
                }
                self.import(&path.tree, foreign);
            }
            UseTree::Group(group) => group.items.iter().for_each(|tree| self.import(tree, foreign)),
            UseTree::Name(name) if foreign => self.doubtful.extend([&name.ident]),
            UseTree::Rename(rename) => self.doubtful.extend([&rename.rename]),
            UseTree::Glob(_) => self.has_foreign_glob |= foreign,
            UseTree::Name(_) => {}
        }
    }
}

impl<'a> Visit<'a> for DeclaredNames<'a> {
    fn visit_item(&mut self, item: &'a Item) {
        match item {
            Item::Struct(item) => self.declared.extend([&item.ident]),
            Item::Enum(item) => self.declared.extend([&item.ident]),
            Item::Union(item) => self.declared.extend([&item.ident]),
            Item::Trait(item) => self.declared.extend([&item.ident]),
            Item::Mod(item) => self.declared.extend([&item.ident]),
            Item::Type(item) => self.doubtful.extend([&item.ident]),
            Item::Use(item) => self.import(&item.tree, false),
            Item::Impl(item) => self.impls.push(item),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_type_param(&mut self, parameter: &'a TypeParam) {
        self.doubtful.insert(&parameter.ident);
        visit::visit_type_param(self, parameter);
    }
}
