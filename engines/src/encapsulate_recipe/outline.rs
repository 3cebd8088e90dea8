//! What the recipe needs to know of a file, which it reads without the engine.

use std::ops::Range;

use astgen_core::{Program, Target};
use itertools::Itertools;
use syn::{
    ImplItem,
    spanned::Spanned,
    visit::{self, Visit},
};

/// The named fields and the inherent methods of a file. There are none if it does not parse.
#[derive(Default)]
pub(super) struct Outline {
    pub(super) fields: Vec<Field>,
    /// The type, the name and the place.
    pub(super) methods: Vec<(String, String, Range<usize>)>,
    /// What lies between the braces of each function, unless it may bear on an item outside.
    pub(super) bodies: Vec<Range<usize>>,
    /// How many items have been met.
    items: usize,
    structs: usize,
    owner: String,
}

pub(super) struct Field {
    pub(super) owner: String,
    pub(super) name: String,
    pub(super) name_start: usize,
    range: Range<usize>,
}

impl Outline {
    pub(super) fn of(program: &Program, path: &str) -> Outline {
        let mut outline = Outline::default();
        let file = program.file(path).and_then(|text| syn::parse_file(text).ok());
        file.iter().for_each(|file| outline.visit_file(file));
        outline
    }

    /// Whether each `.name` in `program`, of which this is the outline, can only be the field at `position`.
    pub(super) fn has_unique_name(&self, position: usize, program: &Program) -> bool {
        /// Public fields of std, outside the modules in `DOUBTFUL`.
        const OF_STD: [&str; 3] = ["start", "end", "last"];
        /// Words with which a field may be declared, spelt or left out in a way that an outline misses.
        const DOUBTFUL: [&str; 7] =
            ["macro_rules", "include", "r#", "cfg", "arch", "os", "process"];
        let name = &self.fields[position].name;
        let Ok((_, text)) = program.files().exactly_one() else { return false };
        let mut words = text.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_');
        let is_doubtful = |word: &str| DOUBTFUL.iter().any(|it| word.starts_with(it));
        // One in the arguments of a macro is not in the outline.
        let structs = text.matches("struct").count() + text.matches("union").count();
        self.fields.iter().filter(|it| it.name == *name).count() == 1
            && structs == self.structs
            && name.is_ascii()
            && !OF_STD.contains(&name.as_str())
            && !words.any(is_doubtful)
    }

    fn visit_function(&mut self, signature: &syn::Signature, body: &syn::Block) {
        let items = self.items;
        self.visit_block(body);
        // The value of a `const fn` can be part of a type.
        if self.items == items && signature.constness.is_none() {
            let braces = body.brace_token.span;
            self.bodies.push(braces.open().byte_range().end..braces.close().byte_range().start);
        }
    }

    pub(super) fn field_at(&self, place: &Target) -> Option<usize> {
        self.fields
            .iter()
            .position(|it| (it.range.start..=it.range.end).contains(&place.range.start))
    }
}

impl Visit<'_> for Outline {
    fn visit_item(&mut self, item: &syn::Item) {
        self.items += 1;
        visit::visit_item(self, item);
    }

    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.visit_function(&function.sig, &function.block);
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        self.visit_function(&method.sig, &method.block);
    }

    fn visit_item_struct(&mut self, item: &syn::ItemStruct) {
        self.owner = item.ident.to_string();
        self.structs += 1;
        visit::visit_item_struct(self, item);
    }

    fn visit_field(&mut self, field: &syn::Field) {
        self.fields.extend(field.ident.as_ref().map(|name| Field {
            owner: self.owner.clone(),
            name: name.to_string(),
            name_start: name.span().byte_range().start,
            range: field.span().byte_range(),
        }));
    }

    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        if let (None, syn::Type::Path(ty)) = (&block.trait_, &*block.self_ty)
            && let Some(owner) = ty.path.segments.last()
        {
            self.methods.extend(block.items.iter().filter_map(|item| {
                let ImplItem::Fn(method) = item else { return None };
                Some((
                    owner.ident.to_string(),
                    method.sig.ident.to_string(),
                    method.span().byte_range(),
                ))
            }));
        }
        visit::visit_item_impl(self, block);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_keeps_its_name_only_if_no_other_can_have_it() {
        let is_unique = |text: &str| {
            let program = Program::new("main.rs", text, "2021");
            Outline::of(&program, "main.rs").has_unique_name(0, &program)
        };
        assert!(is_unique("struct S { f: u8 } mod m { struct T { g: u8 } fn f() {} }"));
        for text in [
            "struct S { f: u8 } fn g() { struct T { f: u8 } }",
            "struct S { f: u8 } struct T { r#f: u8 }",
            "struct S { f: u8 } fn g() { dbg!({ struct T { f: u8 } }); }",
            "struct S { f: u8 } macro_rules! m { ($s:expr) => { $s.f } }",
            "struct S { f: u8 } #[cfg(windows)] fn g(s: S) { s.f; }",
            "struct S { end: u8 } fn g() { (0..1).end; }",
        ] {
            assert!(!is_unique(text), "{text}");
        }
    }
}
