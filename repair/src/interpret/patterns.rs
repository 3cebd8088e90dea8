//! Patterns: those that take a value apart, and the one of `matches!`, which is an expected value.

use syn::{Pat, ext::IdentExt, spanned::Spanned, visit::Visit};

use super::{Callee, Interpreter, calls::is_variant, member_name};
use crate::{
    term::{Compound, Node, Term},
    test_code::last_name,
    value::Shape,
};

/// The field called `name`, or else the part at `position`.
pub(super) fn part(term: &Term, position: usize, name: &str) -> Option<Term> {
    let Node::Compound(Compound { parts, .. }) = term.node() else { return None };
    let found =
        if name.is_empty() { parts.get(position) } else { parts.iter().find(|(it, _)| it == name) };
    found.map(|(_, it)| it.clone())
}

pub(super) fn with_field(term: &Term, name: &str, value: &Term) -> Option<Term> {
    let Node::Compound(compound) = term.node() else { return None };
    let mut changed = Compound { place: None, ..compound.clone() };
    changed.parts.iter_mut().find(|(it, _)| it == name && !name.is_empty())?.1 = value.clone();
    Some(Node::Compound(changed).into())
}

impl Interpreter<'_, '_> {
    pub(super) fn bind(&mut self, pattern: &Pat, value: &Term) {
        let is_group = matches!(value.node(), Node::Compound(_));
        match pattern {
            Pat::Ident(it) => self.variables.push((it.ident.unraw().to_string(), value.clone())),
            Pat::Type(syn::PatType { pat, .. })
            | Pat::Reference(syn::PatReference { pat, .. })
            | Pat::Paren(syn::PatParen { pat, .. }) => self.bind(pat, value),
            Pat::Wild(_) | Pat::Rest(_) => {}
            Pat::Tuple(syn::PatTuple { elems, .. })
            | Pat::TupleStruct(syn::PatTupleStruct { elems, .. })
            | Pat::Slice(syn::PatSlice { elems, .. })
                if is_group =>
            {
                let rest =
                    elems.iter().position(|it| matches!(it, Pat::Rest(_))).unwrap_or(usize::MAX);
                for (at, element) in elems.iter().enumerate() {
                    let position = if at > rest {
                        (at + value.parts().len()).wrapping_sub(elems.len())
                    } else {
                        at
                    };
                    self.bind(element, &part(value, position, "").unwrap_or_else(Term::unknown));
                }
            }
            Pat::Struct(it) if is_group => {
                it.fields.iter().for_each(|field| {
                    self.bind(
                        &field.pat,
                        &part(value, usize::MAX, &member_name(&field.member))
                            .unwrap_or_else(Term::unknown),
                    )
                });
            }
            _ => {
                let part =
                    self.derive(Callee::Method, "pattern", pattern.span(), vec![value.clone()]);
                Bindings(&mut self.variables, part).visit_pat(pattern);
            }
        }
    }

    /// What `pattern` asks for. A part that it leaves open is unknown.
    pub(super) fn expectation(&mut self, pattern: &Pat) -> Term {
        let place = self.sources.place_of(pattern);
        let mut compound = |shape: Shape, parts: Vec<(String, &Pat)>| {
            let closed = parts.into_iter().take_while(|(_, it)| !matches!(it, Pat::Rest(_)));
            let parts = closed.map(|(name, it)| (name, self.expectation(it))).collect();
            Node::Compound(Compound {
                place: place.filter(|_| matches!(shape, Shape::Named(_))),
                shape,
                parts,
                is_reversed: false,
            })
            .into()
        };
        let unnamed = |it| (String::new(), it);
        match pattern {
            Pat::Tuple(it) => compound(Shape::Tuple, it.elems.iter().map(unnamed).collect()),
            Pat::Slice(it) => compound(Shape::List, it.elems.iter().map(unnamed).collect()),
            Pat::TupleStruct(it) => {
                compound(Shape::Named(last_name(&it.path)), it.elems.iter().map(unnamed).collect())
            }
            Pat::Struct(it) => compound(
                Shape::Named(last_name(&it.path)),
                it.fields.iter().map(|it| (member_name(&it.member), &*it.pat)).collect(),
            ),
            Pat::Ident(it) if is_variant(&it.ident.to_string()) => {
                compound(Shape::Named(it.ident.to_string()), Vec::new())
            }
            Pat::Path(it) => self.path(&it.path),
            Pat::Lit(it) => self.literal(&it.lit, pattern.span(), false),
            Pat::Reference(syn::PatReference { pat, .. })
            | Pat::Guard(syn::PatGuard { pat, .. })
            | Pat::Paren(syn::PatParen { pat, .. }) => self.expectation(pat),
            _ => Term::unknown(),
        }
    }
}

/// Gives each variable of a pattern one value.
struct Bindings<'v>(&'v mut Vec<(String, Term)>, Term);

impl Visit<'_> for Bindings<'_> {
    fn visit_pat_ident(&mut self, binding: &syn::PatIdent) {
        self.0.push((binding.ident.unraw().to_string(), self.1.clone()));
        syn::visit::visit_pat_ident(self, binding);
    }
}
