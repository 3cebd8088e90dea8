//! What a name stands for, and assignments to it.

use std::rc::Rc;

use quote::ToTokens;
use syn::Expr;

use super::{Interpreter, calls, member_name, patterns};
use crate::{
    api::Kind,
    number::IntegerType,
    term::{Compound, Node, Origin, Role, Term},
    test_code::last_name,
    value::Shape,
};

impl Interpreter<'_, '_> {
    pub(super) fn path(&mut self, path: &syn::Path) -> Term {
        let name = last_name(path);
        match self.definition(path) {
            Some(value) => value,
            None if self.api.named(&name).any(|it| it.kind == Kind::Constant)
                && !self.api.named(&name).any(|it| it.kind == Kind::Variant) =>
            {
                Term::unknown()
            }
            None if calls::is_variant(&name) => Node::Compound(Compound {
                shape: Shape::Named(name),
                parts: Vec::new(),
                place: self.sources.place_of(path),
                is_reversed: false,
            })
            .into(),
            // A constant such as `u8::MAX`.
            None if path.segments.first().is_some_and(|it| is_of_std(&it.ident.to_string()))
                && path.segments.len() > 1 =>
            {
                Term::derived(
                    Node::Unknown,
                    Origin { name, place: None, role: Role::Data, inputs: Vec::new() },
                )
            }
            // A function such as `String::from`, given to `map`.
            None if path.segments.len() > 1 && name.starts_with(char::is_lowercase) => {
                let role = self.role_of_function(&name);
                Term::derived(Node::Unknown, Origin { name, place: None, role, inputs: Vec::new() })
            }
            None => Term::unknown(),
        }
    }

    /// The value of the test's own variable or constant at `path`.
    pub(super) fn definition(&mut self, path: &syn::Path) -> Option<Term> {
        let name = last_name(path);
        if let Some(value) = self.variable(&name).filter(|_| path.segments.len() == 1) {
            return Some(value.clone());
        }
        let local = self.locals.constants.iter().rfind(|(it, _)| *it == name).map(|(_, it)| it);
        let constant = local.or(self.code.constants.named(&name, &self.module).first().copied());
        constant.cloned().map(|it| self.constant(it))
    }

    fn constant(&mut self, expression: Rc<Expr>) -> Term {
        let key = Rc::as_ptr(&expression);
        if !self.constants.contains_key(&key) {
            // A placeholder ends the recursion if the constant refers to another of the same name.
            self.constants.insert(key, (Rc::clone(&expression), Term::unknown()));
            let value = self.evaluate(&expression).unwrap_or_else(|_| Term::unknown());
            self.constants.insert(key, (expression, value));
        }
        self.constants[&key].1.clone()
    }

    fn variable(&mut self, name: &str) -> Option<&mut Term> {
        self.variables.iter_mut().rfind(|(it, _)| it == name).map(|(_, value)| value)
    }

    pub(super) fn assign(&mut self, target: &Expr, value: Term) {
        match target {
            Expr::Path(it) => {
                self.variable(&last_name(&it.path)).into_iter().for_each(|it| *it = value.clone())
            }
            Expr::Field(it) => {
                let Ok(base) = self.evaluate(&it.base) else { return };
                let changed = patterns::with_field(&base, &member_name(&it.member), &value)
                    .unwrap_or_else(|| self.opaque([base, value]));
                self.assign(&it.base, changed);
            }
            Expr::Index(syn::ExprIndex { expr, .. })
            | Expr::Unary(syn::ExprUnary { expr, .. })
            | Expr::Paren(syn::ExprParen { expr, .. }) => {
                self.forget(expr.to_token_stream());
                let unknown = self.opaque([value]);
                self.assign(expr, unknown);
            }
            _ => drop(self.opaque([value])),
        }
    }
}

fn is_of_std(name: &str) -> bool {
    IntegerType::named(name).is_some()
        || ["std", "core", "f32", "f64", "str", "char"].contains(&name)
}
