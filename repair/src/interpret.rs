//! Traces each expected value to where it is written: through `let`, `const`, a helper's argument, a
//! table's row, a macro's argument, conversions and constructors.
//!
//! ```text
//! for (input, sum) in [("1 2", 3)] { check(input, sum) }    ->  `sum` is the literal 3; "1 2" is protected
//! ```
//!
//! It walks a test's syntax and lets the recording decide each branch and loop. A value that
//! reaches code that it does not understand is protected from repair, since it may be an input of
//! the code under test, unless that code only prepares an expected value. So is a value that a
//! condition depends on, so that the repaired test takes the same path.

mod assertions;
mod calls;
mod control;
mod macros;
mod methods;
mod names;
mod operators;
mod patterns;
mod protected;
mod time;
mod unknown_calls;

use std::{collections::HashMap, rc::Rc};

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Block, Expr, Item, Member, Stmt, ext::IdentExt, spanned::Spanned};

use crate::{
    api::Api,
    assertion::{Predicate, panicking},
    event_log::{Event, Operand},
    frame::Frame,
    instrument::Sites,
    number::IntegerType,
    source::{Place, Sources},
    term::{Compound, Node, Term},
    test_code::{Function, TestCode, last_name},
    tokens::identifiers,
    value::{Shape, Value},
};
pub(crate) use macros::segments;
pub(crate) use protected::ProtectedPlaces;
use unknown_calls::Callee;

/// How many expressions are evaluated for one test at most.
const MAX_STEPS: usize = 2_000_000;
const MAX_CALL_DEPTH: usize = 64;

/// One execution of an assertion.
pub(crate) struct Observation<'a> {
    pub(crate) event: &'a Event,
    /// Each predicate with the terms of its operands, and for `matches!` then that of its pattern.
    pub(crate) predicates: Vec<(Predicate, Vec<Term>)>,
    /// From the outermost.
    pub(crate) frames: Vec<Frame>,
    /// If it failed, the literals that the variables in scope held.
    pub(crate) variables: Vec<Value>,
    /// Whether a test that sees other values might not get here.
    pub(crate) is_conditional: bool,
}

pub(crate) struct Trace<'a> {
    /// One for each execution of an assertion.
    pub(crate) observations: Vec<Observation<'a>>,
    /// The frames in which the test was last seen.
    pub(crate) last_frames: Vec<Frame>,
}

/// What all tests are interpreted against.
#[derive(Clone, Copy)]
pub(crate) struct Program<'a> {
    pub(crate) sources: &'a Sources,
    pub(crate) api: &'a Api,
    pub(crate) sites: &'a Sites,
    pub(crate) code: &'a TestCode,
    /// The statements that were replaced while the tests were recorded.
    pub(crate) skipped: &'a [Place],
}

/// How control leaves an expression other than with its value.
enum EarlyExit {
    Return(Term),
    Break(Option<syn::Lifetime>, Term),
    Continue(Option<syn::Lifetime>),
    GiveUp,
}

type Evaluation = Result<Term, EarlyExit>;

/// The items that a block declares.
#[derive(Default)]
struct Locals {
    helpers: Vec<(String, Rc<Function>)>,
    constants: Vec<(String, Rc<Expr>)>,
    macros: Vec<(String, Rc<TokenStream>)>,
}

pub(crate) struct Interpreter<'a, 'f> {
    sources: &'a Sources,
    api: &'a Api,
    sites: &'a Sites,
    code: &'a TestCode,
    skipped: &'a [Place],
    protected: &'f mut ProtectedPlaces,
    /// The events that have not been matched to the syntax yet.
    events: &'a [Event],
    observations: Vec<Observation<'a>>,
    module: Rc<str>,
    variables: Vec<(String, Term)>,
    locals: Locals,
    /// The constants evaluated so far, by the address of their expressions.
    constants: HashMap<*const Expr, (Rc<Expr>, Term)>,
    frames: Vec<Frame>,
    /// Those in which the latest event came.
    last_frames: Vec<Frame>,
    /// Whether the path so far depended on a value that is not the test's own.
    has_branched: bool,
    steps: usize,
    depth: usize,
}

impl<'a, 'f> Interpreter<'a, 'f> {
    /// Follows the test `name` through its `events`.
    pub(crate) fn run(
        Program { sources, api, sites, code, skipped }: Program<'a>,
        name: &str,
        events: &'a [Event],
        protected: &'f mut ProtectedPlaces,
    ) -> Trace<'a> {
        let mut interpreter = Interpreter {
            sources,
            api,
            sites,
            code,
            skipped,
            protected,
            events,
            observations: Vec::new(),
            module: name.into(),
            variables: Vec::new(),
            locals: Locals::default(),
            constants: HashMap::new(),
            frames: Vec::new(),
            last_frames: Vec::new(),
            has_branched: false,
            steps: 0,
            depth: 0,
        };
        if let Some((test, row)) = code.test(name) {
            interpreter.call_test(test, row);
        }
        interpreter.pass_over(interpreter.events.len());
        Trace { observations: interpreter.observations, last_frames: interpreter.last_frames }
    }

    fn block(&mut self, block: &Block) -> Evaluation {
        let Locals { helpers, constants, macros } = &self.locals;
        let marks = [self.variables.len(), helpers.len(), constants.len(), macros.len()];
        let value = self.statements(&block.stmts);
        self.variables.truncate(marks[0]);
        self.locals.helpers.truncate(marks[1]);
        self.locals.constants.truncate(marks[2]);
        self.locals.macros.truncate(marks[3]);
        value
    }

    fn statements(&mut self, statements: &[Stmt]) -> Evaluation {
        for statement in statements {
            match statement {
                Stmt::Item(Item::Const(it)) => {
                    self.locals.constants.push((it.ident.to_string(), Rc::new((*it.expr).clone())))
                }
                Stmt::Item(Item::Static(it)) => {
                    self.locals.constants.push((it.ident.to_string(), Rc::new((*it.expr).clone())))
                }
                Stmt::Item(Item::Macro(it)) => self.locals.macros.extend(
                    it.ident.iter().map(|name| (name.to_string(), Rc::new(it.mac.tokens.clone()))),
                ),
                Stmt::Item(Item::Fn(it)) => {
                    let function = Function::new(&self.module, &it.sig, &it.block);
                    self.locals.helpers.push((it.sig.ident.unraw().to_string(), Rc::new(function)));
                }
                _ => {}
            }
        }
        statements.iter().try_fold(Term::unknown(), |_, statement| match statement {
            _ if self
                .skipped
                .iter()
                .any(|it| self.sources.place_of(statement).is_some_and(|own| it.holds(own))) =>
            {
                Ok(Term::unknown())
            }
            Stmt::Local(local) => self.local(local).map(|()| Term::unknown()),
            Stmt::Expr(call, _) if let Some(done) = self.foreign_call(call) => done,
            Stmt::Expr(expression @ Expr::MethodCall(call), Some(_)) => {
                self.evaluate(expression).inspect(|result| self.note_mutation(call, result))
            }
            Stmt::Expr(expression, _) => self.evaluate(expression),
            Stmt::Macro(call) => self.call_macro(&call.mac),
            Stmt::Item(_) => Ok(Term::unknown()),
        })
    }

    fn local(&mut self, local: &syn::Local) -> Result<(), EarlyExit> {
        let mut value =
            local.init.as_ref().map_or(Ok(Term::unknown()), |init| self.evaluate(&init.expr))?;
        if let Some(check) = panicking::of_let_else(local) {
            self.destructuring(&check, &value);
        }
        let pattern = if let syn::Pat::Type(typed) = &local.pat { &typed.pat } else { &local.pat };
        if let syn::Pat::Ident(binding) = pattern
            && let Some(recorded) =
                self.take_next(binding.ident.span()).and_then(|it| it.operand(0))
        {
            value = self.reconcile(value, recorded);
        }
        self.bind(pattern, &value);
        Ok(())
    }

    /// `term`, unless it is a scalar that does not come out as what was `recorded`.
    fn reconcile(&mut self, term: Term, recorded: &Operand) -> Term {
        let ty = IntegerType::named(&recorded.type_name);
        term.learn_type(ty);
        let Some(recorded) = &recorded.value else { return term };
        match (term.node(), recorded) {
            (Node::Compound(_) | Node::Constructed(..), _) => term,
            (Node::Literal(..), Value::Compound(..) | Value::Other(_)) => term,
            _ if term.value().is_some_and(|it| it.is_close_to(recorded)) => term,
            (node, _) => {
                let recorded = match node {
                    Node::Unknown | Node::Recorded(_) => term.recorded_as(recorded.clone()),
                    // Something that was not seen has changed it.
                    _ => {
                        self.protected.add(&term);
                        Node::Recorded(recorded.clone()).into()
                    }
                };
                recorded.learn_type(ty);
                recorded
            }
        }
    }

    fn evaluate(&mut self, expression: &Expr) -> Evaluation {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return Err(EarlyExit::GiveUp);
        }
        let unnamed = |it| (String::new(), it);
        Ok(match expression {
            Expr::Lit(it) => self.literal(&it.lit, it.lit.span(), false),
            Expr::Paren(syn::ExprParen { expr, .. }) | Expr::Group(syn::ExprGroup { expr, .. }) => {
                self.evaluate(expr)?
            }
            Expr::Reference(it) if it.mutability.is_some() => {
                let lent = self.evaluate(&it.expr)?;
                self.protected.add(&lent);
                let changed =
                    self.derive(Callee::Method, "&mut", it.span(), vec![lent, Term::unknown()]);
                self.assign(&it.expr, changed.clone());
                changed
            }
            Expr::Reference(it) => self.evaluate(&it.expr)?,
            Expr::Unary(it) => self.unary(it)?,
            Expr::Binary(it) => self.binary(it)?,
            Expr::Assign(it) => {
                let value = self.evaluate(&it.right)?;
                self.assign(&it.left, value);
                Term::unknown()
            }
            Expr::Cast(it) => self.cast(it)?,
            Expr::Path(it) => self.path(&it.path),
            Expr::Array(it) => self.compound(
                Shape::List,
                it.elems.iter().map(unnamed),
                self.sources.place(it.bracket_token.span.join()),
            )?,
            Expr::Tuple(it) => self.compound(Shape::Tuple, it.elems.iter().map(unnamed), None)?,
            Expr::Range(syn::ExprRange { start: Some(start), end: Some(end), limits, .. }) => {
                let operator =
                    if matches!(limits, syn::RangeLimits::Closed(_)) { "..=" } else { ".." };
                self.compound(
                    Shape::Range(operator),
                    [&**start, &**end].into_iter().map(unnamed),
                    None,
                )?
            }
            Expr::Struct(it) => {
                let fields =
                    it.fields.iter().map(|field| (member_name(&field.member), &field.expr));
                self.compound(Shape::Named(last_name(&it.path)), fields, self.sources.place_of(it))?
            }
            Expr::Field(it) => {
                let base = self.evaluate(&it.base)?;
                let position = if let Member::Unnamed(index) = &it.member {
                    index.index as usize
                } else {
                    usize::MAX
                };
                patterns::part(&base, position, &member_name(&it.member)).unwrap_or_else(|| {
                    self.derive(
                        Callee::Method,
                        &it.member.to_token_stream().to_string(),
                        it.member.span(),
                        vec![base],
                    )
                })
            }
            Expr::Index(it) => self.index(it)?,
            Expr::Try(it) => {
                let value = self.evaluate(&it.expr)?;
                patterns::part(&value, 0, "").unwrap_or_else(|| {
                    self.derive(Callee::Method, "?", it.question_token.span, vec![value])
                })
            }
            Expr::Await(it) => self.evaluate(&it.base)?,
            Expr::Closure(it) => Node::Closure(Rc::new(it.clone()), self.variables.clone()).into(),
            Expr::Call(it) => self.call(it)?,
            Expr::MethodCall(it) => self.call_method(it)?,
            Expr::Macro(it) => self.call_macro(&it.mac)?,
            _ => return self.control(expression),
        })
    }

    fn compound<'e>(
        &mut self,
        shape: Shape,
        parts: impl Iterator<Item = (String, &'e Expr)>,
        place: Option<Place>,
    ) -> Evaluation {
        let parts =
            parts.map(|(name, it)| Ok((name, self.evaluate(it)?))).collect::<Result<_, _>>()?;
        Ok(Node::Compound(Compound { shape, parts, place, is_reversed: false }).into())
    }

    /// Protects `terms`, which go to code that is not understood, and gives its unknown result.
    fn opaque(&mut self, terms: impl IntoIterator<Item = Term>) -> Term {
        for term in terms {
            self.protected.add(&term);
            self.follow_closure(&term);
        }
        Term::unknown()
    }

    /// Protects every variable and constant that `tokens` mention.
    fn forget(&mut self, tokens: TokenStream) -> Term {
        for name in identifiers(tokens) {
            let value = self.path(&syn::Ident::new(&name, proc_macro2::Span::call_site()).into());
            self.protected.add(&value);
        }
        Term::unknown()
    }
}

fn member_name(member: &Member) -> String {
    if let Member::Named(name) = member { name.unraw().to_string() } else { String::new() }
}
