//! Calls whose effect is not understood. Their results are unknown, but keep their origin, so that a
//! literal can still be found by its value.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Expr;

use super::Interpreter;
use crate::{
    term::{Node, Origin, Role, Term},
    tokens::identifiers,
};

/// A longer chain of calls is not followed, so that walking it stays within the stack.
const MAX_CHAIN: usize = 200;

/// Methods of std's texts and iterators. On the test's own data these are std's, even if the code
/// under test has methods of the same names.
#[rustfmt::skip]
const ON_DATA: &[&str] = &[
    "as_bytes", "bytes", "chars", "extend", "filter", "get", "insert", "join", "len", "lines", "map",
    "next", "push", "repeat", "replace", "sort", "split", "to_lowercase", "to_uppercase", "trim",
    "trim_end", "trim_start",
];
/// These hand on the value that they are given, in another type at most.
#[rustfmt::skip]
const HANDING_ON: &[&str] = &[
    "?", "as_ref", "as_slice", "as_str", "clone", "cloned", "collect", "expect", "into", "into_iter",
    "iter", "ok", "to_owned", "to_vec", "try_into", "unwrap", "vec",
];

fn is_std(name: &str) -> bool {
    ON_DATA.contains(&name) || HANDING_ON.contains(&name) || ["from", "to_string"].contains(&name)
}

/// Whether `name` is that of a function that makes a value from its written form.
fn builds(name: &str) -> bool {
    let first = name.split('_').next().unwrap_or_default();
    ["new", "from", "with", "of", "default", "parse"].contains(&first)
        || name.starts_with("try_from")
}

/// How something is called.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Callee {
    Function,
    /// A function of a type, such as `Version::parse`.
    Associated,
    /// A method, an operator or a field.
    Method,
    Macro,
}

impl Interpreter<'_, '_> {
    /// The result of giving `inputs` to the `callee` called `name` at `span`.
    pub(super) fn derive(
        &mut self,
        callee: Callee,
        name: &str,
        span: Span,
        inputs: Vec<Term>,
    ) -> Term {
        if inputs.iter().any(|it| it.depth() > MAX_CHAIN) {
            return self.opaque(inputs);
        }
        let place = self.sources.place(span);
        for input in &inputs {
            self.protected.add_use(input, place);
            self.follow_closure(input);
        }
        let role = self.role(callee, name, &inputs);
        Term::derived(Node::Unknown, Origin { name: name.to_owned(), place, role, inputs })
    }

    fn role(&self, callee: Callee, name: &str, inputs: &[Term]) -> Role {
        let is_product = |name: &str| self.api.has_callable(name);
        let of_input = |input: &Term| match input.node() {
            Node::Closure(closure, _) => {
                let names = identifiers(closure.body.to_token_stream());
                names.iter().map(|it| self.role_of_function(it)).max().unwrap_or(Role::Data)
            }
            _ => input.role(),
        };
        let given = inputs.iter().map(of_input).max().unwrap_or(Role::Data);
        match callee {
            _ if HANDING_ON.contains(&name) => given,
            Callee::Method if given == Role::Data && name == "parse" => Role::Built,
            Callee::Method if given == Role::Data && (is_std(name) || !is_product(name)) => given,
            Callee::Method => Role::Computed,
            Callee::Associated if builds(name) => given.max(Role::Built),
            Callee::Macro if self.api.has_macro(name) => given.max(Role::Built),
            Callee::Macro if name == "format" && given == Role::Built => Role::Computed,
            Callee::Macro => given,
            _ if is_product(name) || given > Role::Data => Role::Computed,
            _ => given,
        }
    }

    /// The role of what a function called `name` makes of the test's own data.
    pub(super) fn role_of_function(&self, name: &str) -> Role {
        match self.api.has_callable(name) && !is_std(name) {
            true if builds(name) => Role::Built,
            true => Role::Computed,
            false => Role::Data,
        }
    }

    /// The literals, variables and constants among `tokens`, which are no Rust expressions.
    pub(super) fn mentioned(&mut self, tokens: TokenStream) -> Vec<Term> {
        let mut terms = Vec::new();
        for tree in tokens {
            match tree {
                TokenTree::Group(group) => terms.extend(self.mentioned(group.stream())),
                TokenTree::Punct(_) => {}
                TokenTree::Ident(name) if self.api.has_callable(&name.to_string()) => {
                    terms.extend([self.path(&name.into()), Term::unknown()]);
                }
                leaf => match syn::parse2(leaf.into()) {
                    Ok(Expr::Lit(it)) => terms.push(self.literal(&it.lit, it.lit.span(), false)),
                    Ok(Expr::Path(it)) => terms.extend(self.definition(&it.path)),
                    _ => {}
                },
            }
        }
        terms
    }

    /// After a statement such as `map.insert(1, 2);`, the variable holds what the call was given.
    pub(super) fn note_mutation(&mut self, call: &syn::ExprMethodCall, result: &Term) {
        let mut receiver = &*call.receiver;
        while let Expr::MethodCall(inner) = receiver {
            receiver = &inner.receiver;
        }
        if let Expr::Path(path) = receiver
            && result.origin().is_some()
            && self.definition(&path.path).is_some_and(|it| it.value().is_none())
        {
            self.assign(receiver, result.clone());
        }
    }
}
