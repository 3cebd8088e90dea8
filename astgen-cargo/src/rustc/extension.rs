//! An inherent impl that few programs have, as an extension trait. Its type can then be shared without it.
//!
//! ```text
//! impl S { fn f(&self) { .. } }    ->    trait T { fn f(&self); } impl T for S { fn f(&self) { .. } }
//! ```
//!
//! The trait is private to the program, so no other sees the methods. A call finds them at the same step
//! of its search as before, and is an error if another trait's method fits there too. So a program
//! that builds this way behaves as it did. Its errors may differ, and are never used.

use std::ops::Range;

use itertools::Itertools;
use quote::ToTokens;
use syn::{FnArg, ImplItem, ItemImpl, Visibility};

/// What it takes to turn one impl into an extension trait.
pub(super) struct Extension {
    pub(super) methods: Vec<String>,
    /// The items of the trait, on one line.
    declarations: String,
    /// Where the word `impl` stands.
    keyword: Range<usize>,
    /// Where each `pub` stands, which the methods of a trait may not have.
    visibilities: Vec<Range<usize>>,
}

impl Extension {
    /// `None` unless `item` is an inherent impl of plain methods.
    pub(super) fn of(item: &ItemImpl) -> Option<Extension> {
        if item.trait_.is_some() || !item.attrs.is_empty() || item.generics != Default::default() {
            return None;
        }
        let mut extension = Extension {
            methods: Vec::new(),
            declarations: String::new(),
            keyword: item.impl_token.span.byte_range(),
            visibilities: Vec::new(),
        };
        for member in &item.items {
            let ImplItem::Fn(method) = member else { return None };
            let name = method.sig.ident.to_string();
            if !method.attrs.is_empty() || name.contains('#') {
                return None;
            }
            match &method.vis {
                Visibility::Inherited => {}
                Visibility::Public(it) => extension.visibilities.push(it.span.byte_range()),
                Visibility::Restricted(_) => return None,
            }
            extension.declarations += &declaration(&method.sig)?;
            extension.methods.push(name);
        }
        Some(extension)
    }

    /// The parts of the program's file to replace, each with its new text. Lines keep their numbers.
    pub(super) fn edits(&self) -> impl Iterator<Item = (Range<usize>, String)> {
        let name = format!("__case_extension{}", self.keyword.start);
        let header = format!("trait {name} {{ {} }} impl {name} for", self.declarations);
        let visibilities = self.visibilities.iter().map(|it| (it.clone(), String::new()));
        visibilities.chain([(self.keyword.clone(), header)])
    }
}

/// `signature` as an item of a trait, if it means the same there.
fn declaration(signature: &syn::Signature) -> Option<String> {
    let parameter = |input: &FnArg| match input {
        FnArg::Typed(it) => Some(format!("_: {}", it.ty.to_token_stream())),
        FnArg::Receiver(it) => {
            let text = it.to_token_stream().to_string();
            ["self", "& self", "& mut self"].contains(&text.as_str()).then_some(text)
        }
    };
    let parameters: Vec<_> = signature.inputs.iter().map(parameter).collect::<Option<_>>()?;
    let (name, result) = (&signature.ident, signature.output.to_token_stream());
    let text = format!("fn {name}({}) {result};", parameters.iter().format(", "));
    // A trait has no `const fn`, and other qualifiers are rare enough to leave.
    let is_plain = signature.to_token_stream().to_string().starts_with("fn ")
        && signature.generics == Default::default();
    (is_plain && !text.contains('\n')).then_some(text)
}
