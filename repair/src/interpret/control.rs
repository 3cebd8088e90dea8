//! Branches and loops, which go as the recording says. A macro's body reports only its assertions,
//! so there a block counts as entered if the next event lies within it.

use proc_macro2::Span;
use quote::ToTokens;
use syn::{Block, Expr, spanned::Spanned};

use super::{EarlyExit, Evaluation, Interpreter};
use crate::{
    assertion::panicking,
    event_log::Event,
    frame::{Frame, FrameKind},
    source::Place,
    term::{Node, Term},
    value::{Shape, Value},
};

const MAX_RANGE_LENGTH: i128 = 50_000;

impl<'a> Interpreter<'a, '_> {
    pub(super) fn control(&mut self, expression: &Expr) -> Evaluation {
        let mut value = |it: &Option<Box<Expr>>| {
            it.as_ref().map_or(Ok(Term::unknown()), |it| self.evaluate(it))
        };
        match expression {
            Expr::Return(it) => Err(EarlyExit::Return(value(&it.expr)?)),
            Expr::Break(it) => Err(EarlyExit::Break(it.label.clone(), value(&it.expr)?)),
            Expr::Continue(it) => Err(EarlyExit::Continue(it.label.clone())),
            Expr::Block(it) => match self.block(&it.block) {
                Err(EarlyExit::Break(Some(label), value))
                    if it.label.as_ref().is_some_and(|it| it.name == label) =>
                {
                    Ok(value)
                }
                other => other,
            },
            Expr::Unsafe(syn::ExprUnsafe { block, .. })
            | Expr::Async(syn::ExprAsync { block, .. })
            | Expr::Const(syn::ExprConst { block, .. }) => self.block(block),
            Expr::Let(it) => {
                let value = self.evaluate(&it.expr)?;
                self.protected.add_shape(&value);
                self.bind(&it.pat, &value);
                Ok(Term::unknown())
            }
            Expr::If(it) => self.scoped(|this| this.branch(it)),
            Expr::Match(it) => self.scoped(|this| this.arms(it)),
            Expr::ForLoop(it) => self.for_loop(it),
            Expr::While(it) => {
                self.repeat(&it.label, &it.body, |this| this.condition(&it.cond).map(|_| None))
            }
            Expr::Loop(it) => self.repeat(&it.label, &it.body, |_| Ok(None)),
            _ => Ok(self.forget(expression.to_token_stream())),
        }
    }

    fn for_loop(&mut self, over: &syn::ExprForLoop) -> Evaluation {
        let iterated = self.evaluate(&over.expr)?;
        let items = self.items(&iterated);
        let table = self.table(over, &iterated);
        let (mut rest, mark) = (items.iter().flatten().enumerate(), self.frames.len());
        let value = self.repeat(&over.label, &over.body, |this| {
            let row = rest.next();
            this.frames.truncate(mark);
            this.frames.extend(row.and_then(|(position, _)| table(position)));
            this.bind(&over.pat, row.map_or(&Term::unknown(), |(_, it)| it));
            Ok(items.as_ref().map(|_| row.is_some()))
        });
        self.frames.truncate(mark);
        value
    }

    /// The frame of each row, if the loop goes `over` a list that is written in one piece.
    fn table(
        &self,
        over: &syn::ExprForLoop,
        list: &Term,
    ) -> impl Fn(usize) -> Option<Frame> + use<> {
        let is_in_order = matches!(list.node(), Node::Compound(it) if !it.is_reversed);
        let (arguments, body) =
            (list.place().filter(|_| is_in_order), self.sources.place_of(&over.body));
        let parameters = self.sources.place_of(&over.pat);
        let is_slice = |list: Place| {
            self.sources.files[list.file].text[..list.start].trim_end().ends_with('&')
        };
        let is_borrowed = !matches!(*over.pat, syn::Pat::Reference(_))
            && match &*over.expr {
                Expr::MethodCall(it) => it.method == "iter",
                Expr::Reference(_) => true,
                _ => arguments.is_some_and(is_slice),
            };
        move |position| {
            let kind = FrameKind::Row { position, is_borrowed };
            Some(Frame { kind, body: body?, parameters: parameters?, arguments: arguments? })
        }
    }

    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.variables.len();
        let result = work(self);
        self.variables.truncate(mark);
        result
    }

    fn condition(&mut self, condition: &Expr) -> Result<Option<Value>, EarlyExit> {
        let term = self.evaluate(condition)?;
        self.protected.add(&term);
        Ok(term.value())
    }

    fn branch(&mut self, branch: &syn::ExprIf) -> Evaluation {
        let known = match (&*branch.cond, panicking::condition(branch)) {
            (_, Some(check)) if let Some(site) = self.site(check.key) => {
                self.assertion(check.predicates, Some(site))?;
                Some(Value::Bool(check.passes_when))
            }
            (Expr::Let(test), _) if let Some(check) = panicking::of_if_let(branch) => {
                let value = self.evaluate(&test.expr)?;
                if self.destructuring(&check, &value) {
                    return Ok(Term::unknown());
                }
                self.protected.add_shape(&value);
                self.bind(&test.pat, &value);
                Some(Value::Bool(true))
            }
            _ => {
                self.has_branched = true;
                self.condition(&branch.cond)?
            }
        };
        let otherwise = branch.else_branch.as_ref().map(|(_, it)| &**it);
        let is_taken = match self.take_first(&exits(branch)) {
            Some(0) => true,
            Some(_) => false,
            None => known.map_or_else(
                || self.is_next_within(branch.then_branch.span()),
                |it| it == Value::Bool(true),
            ),
        };
        match otherwise {
            _ if is_taken => self.enter(&branch.then_branch),
            Some(Expr::Block(it)) => self.enter(&it.block),
            Some(chained) => self.evaluate(chained),
            None => {
                self.take_next(branch.if_token.span);
                Ok(Term::unknown())
            }
        }
    }

    fn arms(&mut self, expression: &syn::ExprMatch) -> Evaluation {
        let scrutinee = self.evaluate(&expression.expr)?;
        let check = panicking::of_match(expression);
        if check.as_ref().is_some_and(|it| self.destructuring(it, &scrutinee)) {
            return Ok(Term::unknown());
        }
        let passing = expression.arms.len() - check.map_or(0, |it| it.failures.len());
        self.has_branched |= passing > 1;
        let keys: Vec<_> = expression.arms.iter().map(|arm| arm.fat_arrow_token.span()).collect();
        let taken = self.take_first(&keys).or_else(|| {
            expression
                .arms
                .iter()
                .position(|arm| keys.len() == 1 || self.is_next_within(arm.span()))
        });
        let Some(arm) = taken.map(|it| &expression.arms[it]) else {
            return Ok(if passing == 1 {
                Term::unknown()
            } else {
                self.forget(expression.to_token_stream())
            });
        };
        self.take_next(arm.fat_arrow_token.span());
        match scrutinee.node() {
            _ if keys.len() == 1 => {}
            Node::Compound(_) => self.protected.add_shape(&scrutinee),
            _ => self.protected.add(&scrutinee),
        }
        self.bind(&arm.pat, &scrutinee);
        self.evaluate(&arm.body)
    }

    /// `begin` prepares a round, and says whether there is one if it knows.
    fn repeat(
        &mut self,
        label: &Option<syn::Label>,
        body: &Block,
        mut begin: impl FnMut(&mut Self) -> Result<Option<bool>, EarlyExit>,
    ) -> Evaluation {
        let is_ours = |named: &Option<syn::Lifetime>| {
            named.is_none() || named.as_ref() == label.as_ref().map(|it| &it.name)
        };
        let brace = body.brace_token.span;
        loop {
            let round = self.scoped(|this| {
                let (known, before) = (begin(this)?, this.events.len());
                this.has_branched |= known.is_none();
                let goes_on = match this.site(brace.open()) {
                    Some(site) => this.events.first().is_some_and(|it| it.site == site),
                    None => known.unwrap_or_else(|| this.is_next_within(brace.join())),
                };
                if goes_on {
                    this.enter(body)?;
                }
                Ok(goes_on && (known.is_some() || this.events.len() < before))
            });
            match round {
                Ok(true) => {}
                Ok(false) => return Ok(Term::unknown()),
                Err(EarlyExit::Continue(named)) if is_ours(&named) => {}
                Err(EarlyExit::Break(named, value)) if is_ours(&named) => return Ok(value),
                Err(other) => return Err(other),
            }
        }
    }

    /// What iterating over `term` gives. If that is not known, `term` is protected.
    pub(super) fn items(&mut self, term: &Term) -> Option<Vec<Term>> {
        if let Node::Compound(compound) = term.node()
            && compound.shape == Shape::List
        {
            return Some(term.parts().into_iter().cloned().collect());
        }
        self.opaque([term.clone()]);
        match term.value()? {
            Value::Compound(Shape::Range(operator), ends) => match ends[..] {
                [(_, Value::Int(start)), (_, Value::Int(end))]
                    if end.checked_sub(start)? < MAX_RANGE_LENGTH =>
                {
                    Some(
                        (start..end + i128::from(operator == "..="))
                            .map(|it| Node::Constant(Value::Int(it)).into())
                            .collect(),
                    )
                }
                _ => None,
            },
            _ => None,
        }
    }

    pub(super) fn enter(&mut self, block: &Block) -> Evaluation {
        self.take_next(block.brace_token.span.open());
        self.block(block)
    }

    pub(super) fn site(&self, key: Span) -> Option<usize> {
        self.sites.at(self.sources.place(key)?)
    }

    /// Takes the next event if it is that of the site at `key`.
    pub(super) fn take_next(&mut self, key: Span) -> Option<&'a Event> {
        let (event, rest) =
            self.events.split_first().filter(|(it, _)| Some(it.site) == self.site(key))?;
        self.events = rest;
        if rest.is_empty() {
            self.last_frames = self.frames.clone();
        }
        Some(event)
    }

    /// Moves up to the first event of any of the sites at `keys`, and says which that is.
    fn take_first(&mut self, keys: &[Span]) -> Option<usize> {
        let sites: Vec<_> = keys.iter().map(|key| self.site(*key)).collect();
        let which = |event: &Event| sites.iter().position(|it| *it == Some(event.site));
        let (at, which) = sites.iter().any(Option::is_some).then(|| {
            self.events.iter().enumerate().find_map(|(at, it)| Some((at, which(it)?)))
        })??;
        // In a chain, the later conditions have yet to run.
        if which == 0 || at == 0 {
            self.pass_over(at);
        }
        Some(which)
    }

    pub(super) fn is_next_within(&self, span: Span) -> bool {
        let next = self.events.first().and_then(|event| self.sites.all.get(event.site));
        next.zip(self.sources.place(span)).is_some_and(|(site, place)| place.holds(site.key))
    }
}

/// The keys of the sites of which one reports when `branch` runs: its own block's first.
fn exits(branch: &syn::ExprIf) -> Vec<Span> {
    let others = match branch.else_branch.as_ref().map(|(_, it)| &**it) {
        Some(Expr::If(chained)) => exits(chained),
        Some(Expr::Block(it)) => vec![it.block.brace_token.span.open()],
        _ => vec![branch.if_token.span],
    };
    [branch.then_branch.brace_token.span.open()].into_iter().chain(others).collect()
}
