//! The structs, fields and inherent methods that a program declares.

use std::ops::Range;

use astgen_core::{Program, Target};
use astgen_rust::syntax::{parse, unraw};
use syn::{
    ImplItem, ImplItemFn, ItemImpl, ItemStruct, Type,
    spanned::Spanned,
    visit::{self, Visit},
};

/// Declarations in the order of the text. Those inside macros are not seen.
#[derive(Default)]
pub(crate) struct Declarations {
    pub(crate) structs: Vec<ItemStruct>,
    pub(crate) fields: Vec<DeclaredField>,
    pub(crate) methods: Vec<Method>,
    file: String,
}

pub(crate) struct DeclaredField {
    /// The position of its struct in `structs`. `None` in a variant or a union.
    pub(crate) owner: Option<usize>,
    /// Its name without `r#`, or its position.
    pub(crate) member: String,
    pub(crate) file: String,
    pub(crate) syntax: syn::Field,
}

/// A function of an inherent impl.
pub(crate) struct Method {
    /// The last name in the path of its type.
    pub(crate) owner: String,
    pub(crate) file: String,
    pub(crate) syntax: ImplItemFn,
}

impl Declarations {
    /// `None` if the program does not parse.
    pub(crate) fn of(program: &Program) -> Option<Declarations> {
        Some(Declarations::in_files(&parse(program)?))
    }

    pub(crate) fn in_files(files: &[(&str, syn::File)]) -> Declarations {
        let mut declarations = Declarations::default();
        for (path, file) in files {
            declarations.file = (*path).to_owned();
            declarations.visit_file(file);
        }
        declarations
    }

    /// The position in `fields` of the declaration that `target` starts in.
    pub(crate) fn field_at(&self, target: &Target) -> Option<usize> {
        self.fields.iter().position(|field| {
            let Range { start, end } = field.syntax.span().byte_range();
            field.file == target.file && (start..=end).contains(&target.range.start)
        })
    }

    fn add_fields<'f>(
        &mut self,
        owner: Option<usize>,
        fields: impl IntoIterator<Item = &'f syn::Field>,
    ) {
        for (position, field) in fields.into_iter().enumerate() {
            let member = field
                .ident
                .as_ref()
                .map_or(position.to_string(), |name| unraw(&name.to_string()).to_owned());
            self.fields.push(DeclaredField {
                owner,
                member,
                file: self.file.clone(),
                syntax: field.clone(),
            });
        }
    }
}

impl Method {
    pub(crate) fn is_same(&self, other: &Method) -> bool {
        self.owner == other.owner && self.syntax.sig.ident == other.syntax.sig.ident
    }
}

/// The last name in the path of the type that `block` gives inherent methods to.
pub(crate) fn inherent_owner(block: &ItemImpl) -> Option<String> {
    match &*block.self_ty {
        Type::Path(ty) if block.trait_.is_none() => {
            Some(ty.path.segments.last()?.ident.to_string())
        }
        _ => None,
    }
}

impl Visit<'_> for Declarations {
    fn visit_item_struct(&mut self, item: &ItemStruct) {
        self.add_fields(Some(self.structs.len()), &item.fields);
        self.structs.push(item.clone());
    }

    fn visit_variant(&mut self, variant: &syn::Variant) {
        self.add_fields(None, &variant.fields);
    }

    fn visit_item_union(&mut self, item: &syn::ItemUnion) {
        self.add_fields(None, &item.fields.named);
    }

    fn visit_item_impl(&mut self, block: &ItemImpl) {
        for item in &block.items {
            if let (Some(owner), ImplItem::Fn(function)) = (inherent_owner(block), item) {
                self.methods.push(Method {
                    owner,
                    file: self.file.clone(),
                    syntax: function.clone(),
                });
            }
        }
        visit::visit_item_impl(self, block);
    }
}
