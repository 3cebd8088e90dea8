//! Calls of helpers, closures and constructors.

use std::rc::Rc;

use syn::{Expr, FnArg, spanned::Spanned};

use super::{Callee, EarlyExit, Evaluation, Interpreter, MAX_CALL_DEPTH, time};
use crate::{
    frame::{Frame, FrameKind},
    term::{Compound, Node, Term},
    test_code::{Function, Row, last_name},
    value::Shape,
};

/// Types of std whose constructors only wrap or convert, and that print as what they hold.
const TRANSPARENT: [&str; 11] = [
    "Arc", "Box", "Cow", "OsStr", "OsString", "Path", "PathBuf", "Rc", "String", "Vec", "VecDeque",
];

/// Whether `name` is spelt like a struct or a variant, and not like a constant or a function.
pub(super) fn is_variant(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && (name.len() == 1 || name.contains(char::is_lowercase))
}

fn is_constructor(name: &str) -> bool {
    let first = name.split('_').next().unwrap_or_default();
    // These read a text, which is how the code under test is usually called.
    ["new", "from", "with", "of", "default"].contains(&first)
        && !["from_str", "from_utf8", "from_bytes", "from_slice"]
            .iter()
            .any(|it| name.starts_with(it))
}

impl Interpreter<'_, '_> {
    pub(super) fn arguments<'e>(
        &mut self,
        arguments: impl IntoIterator<Item = &'e Expr>,
    ) -> Result<Vec<Term>, EarlyExit> {
        arguments.into_iter().map(|it| self.evaluate(it)).collect()
    }

    pub(super) fn call(&mut self, call: &syn::ExprCall) -> Evaluation {
        let (callee, mut arguments) = (self.evaluate(&call.func)?, self.arguments(&call.args)?);
        if let Some(value) = self.call_closure(&callee, &arguments) {
            return Ok(value);
        }
        let mut function = &*call.func;
        while let Expr::Group(inner) = function {
            function = &inner.expr;
        }
        let Expr::Path(syn::ExprPath { path, .. }) = function else {
            return Ok(self.opaque(arguments));
        };
        let (name, owner) = (
            last_name(path),
            path.segments.iter().nth_back(1).map(|it| it.ident.to_string()).unwrap_or_default(),
        );
        if let Some(helper) = self.helper(&name, arguments.len()) {
            return Ok(self.call_helper(&helper, call.paren_token, arguments));
        }
        Ok(match arguments.len() {
            1 if TRANSPARENT.contains(&owner.as_str())
                && ["new", "from", "Borrowed", "Owned"].contains(&name.as_str()) =>
            {
                arguments.remove(0)
            }
            _ if owner == "Duration"
                && let Some(duration) = time::duration(&name, &arguments) =>
            {
                duration
            }
            0 if owner == "String" => Node::Concatenation(Vec::new()).into(),
            0 if owner == "Vec" => Term::compound(Shape::List, []),
            _ if name.starts_with(char::is_uppercase) => {
                let parts = arguments.into_iter().map(|it| (String::new(), it)).collect();
                Node::Compound(Compound {
                    shape: Shape::Named(name),
                    parts,
                    place: self.sources.place_of(call),
                    is_reversed: false,
                })
                .into()
            }
            _ if owner.starts_with(char::is_uppercase) && is_constructor(&name) => {
                Node::Constructed(name, arguments).into()
            }
            _ if owner.starts_with(char::is_uppercase)
                && !TRANSPARENT.contains(&owner.as_str()) =>
            {
                self.derive(Callee::Associated, &name, path.span(), arguments)
            }
            // A variable that holds a function, as a helper's parameter may.
            _ if self.definition(path).is_some() => self.derive(
                Callee::Function,
                &name,
                path.span(),
                [vec![callee, Term::unknown()], arguments].concat(),
            ),
            _ => self.derive(Callee::Function, &name, path.span(), arguments),
        })
    }

    /// The test's own function of this name, unless the recording shows that another was called.
    pub(super) fn helper(&self, name: &str, arguments: usize) -> Option<Rc<Function>> {
        let locals =
            self.locals.helpers.iter().rev().filter(|(it, _)| it == name).map(|(_, it)| it);
        let is_entered = |it: &&Rc<Function>| {
            let site = self.site(it.body.brace_token.span.open());
            it.signature.inputs.len() == arguments
                && site.is_none_or(|site| self.events.first().is_some_and(|next| next.site == site))
        };
        locals.chain(self.code.helpers.named(name, &self.module)).find(is_entered).cloned()
    }

    pub(super) fn call_test(&mut self, test: &Function, row: Option<&Row>) {
        let values = self.arguments(row.iter().flat_map(|it| &it.arguments));
        let mut values = values.unwrap_or_default().into_iter();
        // Where some parameters are marked `#[case]`, the others are fixtures.
        let is_case = |it: &FnArg| matches!(it, FnArg::Typed(it) if it.attrs.iter().any(|it| it.path().is_ident("case")));
        let parameters = &test.signature.inputs;
        let arguments = parameters.iter().map(|it| {
            let is_given = is_case(it) || !parameters.iter().any(is_case);
            is_given.then(|| values.next()).flatten().unwrap_or_else(Term::unknown)
        });
        self.frames = test.frames.clone();
        self.call_function(test, arguments.collect());
        self.frames.clear();
    }

    pub(super) fn call_helper(
        &mut self,
        helper: &Function,
        brackets: syn::token::Paren,
        arguments: Vec<Term>,
    ) -> Term {
        let frame = || {
            Some(Frame {
                kind: FrameKind::Function,
                body: self.sources.place(helper.body.brace_token.span.join())?,
                parameters: self.sources.place(helper.signature.paren_token.span.join())?,
                arguments: self.sources.place(brackets.span.join())?,
            })
        };
        self.within(frame(), |this| this.call_function(helper, arguments))
    }

    pub(super) fn within<T>(
        &mut self,
        frame: Option<Frame>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mark = self.frames.len();
        self.frames.extend(frame);
        let result = work(self);
        self.frames.truncate(mark);
        result
    }

    fn call_function(&mut self, function: &Function, arguments: Vec<Term>) -> Term {
        let module = std::mem::replace(&mut self.module, Rc::clone(&function.module));
        let value = self.in_function(Vec::new(), |this| {
            for (parameter, argument) in function.signature.inputs.iter().zip(arguments) {
                match parameter {
                    FnArg::Typed(it) => this.bind(&it.pat, &argument),
                    FnArg::Receiver(_) => this.variables.push(("self".to_owned(), argument)),
                }
            }
            this.enter(&function.body)
        });
        self.module = module;
        value
    }

    pub(super) fn call_closure(&mut self, callee: &Term, arguments: &[Term]) -> Option<Term> {
        let Node::Closure(closure, seen) = callee.node() else { return None };
        Some(self.in_function(seen.clone(), |this| {
            for (at, parameter) in closure.inputs.iter().enumerate() {
                this.bind(parameter, arguments.get(at).unwrap_or(&Term::unknown()));
            }
            this.evaluate(&closure.body)
        }))
    }

    /// If `term` is a closure that other code now calls, goes through it as often as it reports.
    pub(super) fn follow_closure(&mut self, term: &Term) {
        let Node::Closure(closure, _) = term.node() else { return };
        let mut before = usize::MAX;
        while self.is_next_within(closure.span())
            && self.events.len() < std::mem::replace(&mut before, self.events.len())
        {
            self.has_branched = true;
            self.call_closure(term, &[]);
        }
    }

    fn in_function(
        &mut self,
        variables: Vec<(String, Term)>,
        body: impl FnOnce(&mut Self) -> Evaluation,
    ) -> Term {
        let outer = std::mem::replace(&mut self.variables, variables);
        self.depth += 1;
        let value = if self.depth < MAX_CALL_DEPTH { body(self) } else { Err(EarlyExit::GiveUp) };
        self.depth -= 1;
        self.variables = outer;
        match value {
            Ok(value) | Err(EarlyExit::Return(value)) => value,
            Err(_) => Term::unknown(),
        }
    }
}
