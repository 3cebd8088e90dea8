//! Assertions, the macros of std that build values, and the test's own macros.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use syn::{Block, Expr, Lit, Macro, Token, parse::Parser, punctuated::Punctuated};

use super::{EarlyExit, Evaluation, Interpreter, MAX_CALL_DEPTH, Observation};
use crate::{
    assertion::{AssertMacro, Predicate, PredicateKind, SLOTS},
    event_log::Event,
    expand::expand,
    source::text_of,
    term::{Format, Literal, Node, Term},
    test_code::last_name,
    value::{Shape, Value},
};

/// What these are given reaches no code under test, unless an argument calls it.
const PRINTING: [&str; 6] = ["print", "println", "eprint", "eprintln", "panic", "unreachable"];

impl<'a> Interpreter<'a, '_> {
    pub(super) fn call_macro(&mut self, call: &Macro) -> Evaluation {
        let (name, unnamed) = (last_name(&call.path), |it| (String::new(), it));
        if let Some((assertion, last)) = AssertMacro::named(&name).zip(call.path.segments.last()) {
            let site = self.site(last.ident.span());
            self.assertion(assertion, call.tokens.clone(), site)?;
            return Ok(Term::unknown());
        }
        let local = self.locals.macros.iter().rfind(|(it, _)| *it == name).map(|(_, it)| it);
        let rules = local
            .or(self.code.macros.named(&name, &self.module).first().copied())
            .filter(|_| self.depth < MAX_CALL_DEPTH);
        if let Some(Ok(statements)) =
            rules.and_then(|it| expand(it, &call.tokens)).map(|it| Block::parse_within.parse2(it))
        {
            self.depth += 1;
            let value = self.statements(&statements);
            self.depth -= 1;
            return value;
        }
        let Ok(arguments) = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)
        else {
            return Ok(self.forget(call.tokens.clone()));
        };
        match name.as_str() {
            "vec" => self.compound(
                Shape::List,
                arguments.iter().map(unnamed),
                self.sources.place(call.delimiter.span().join()),
            ),
            "concat" => Ok(Node::Concatenation(self.arguments(&arguments)?).into()),
            "format" => self.format(&arguments.iter().collect::<Vec<_>>()),
            _ if PRINTING.contains(&name.as_str()) => {
                self.arguments(&arguments).map(|_| Term::unknown())
            }
            _ => self.arguments(&arguments).map(|terms| self.opaque(terms)),
        }
    }

    fn assertion(
        &mut self,
        assertion: AssertMacro,
        arguments: TokenStream,
        site: Option<usize>,
    ) -> Result<(), EarlyExit> {
        let predicates = self.operands(assertion, arguments)?;
        if let Some(at) =
            self.events.iter().position(|it| Some(it.site) == site).filter(|_| site.is_some())
        {
            self.pass_over(at);
            let event = &self.events[0];
            self.events = &self.events[1..];
            self.observe(event, predicates);
        }
        Ok(())
    }

    fn operands(
        &mut self,
        assertion: AssertMacro,
        arguments: TokenStream,
    ) -> Result<Vec<(Predicate, Vec<Term>)>, EarlyExit> {
        let mut predicates = Vec::new();
        for predicate in assertion.predicates(arguments) {
            let mut terms = self.arguments(&predicate.operands)?;
            match (&predicate.kind, &predicate.condition) {
                (PredicateKind::Matches(pattern), _) => terms.push(self.expectation(pattern)),
                (PredicateKind::Near, _) => {
                    terms.iter().skip(2).for_each(|tolerance| self.protected.add(tolerance))
                }
                (PredicateKind::Other, Some(condition)) => drop(self.evaluate(condition)?),
                _ => {}
            }
            predicates.push((predicate, terms));
        }
        Ok(predicates)
    }

    fn observe(&mut self, event: &'a Event, mut predicates: Vec<(Predicate, Vec<Term>)>) {
        for (number, (predicate, terms)) in predicates.iter_mut().enumerate() {
            for (slot, term) in (number * SLOTS..).zip(&mut terms[..predicate.operands.len()]) {
                if let Some(recorded) = event.operand(slot) {
                    *term = self.reconcile(term.clone(), recorded);
                }
            }
        }
        self.observations.push(Observation { event, predicates });
    }

    /// Gives up on tracing the next `count` events. An assertion among them is read by itself, which
    /// is enough for a value that is written in it.
    pub(super) fn pass_over(&mut self, count: usize) {
        let (passed, rest) = self.events.split_at(count);
        let variables = std::mem::take(&mut self.variables);
        self.events = &[];
        for event in passed {
            if let Some((assertion, arguments)) =
                self.sites.all.get(event.site).and_then(|it| it.assertion.clone())
            {
                let steps = std::mem::take(&mut self.steps);
                let predicates = self.operands(assertion, arguments).unwrap_or_default();
                self.steps = steps;
                self.observe(event, predicates);
            }
        }
        (self.events, self.variables) = (rest, variables);
    }

    fn format(&mut self, arguments: &[&Expr]) -> Evaluation {
        let (mut positional, mut named) = (Vec::new(), HashMap::new());
        for argument in arguments.iter().skip(1) {
            match argument {
                Expr::Assign(it) if let Expr::Path(name) = &*it.left => {
                    drop(named.insert(last_name(&name.path), self.evaluate(&it.right)?))
                }
                _ => positional.push(self.evaluate(argument)?),
            }
        }
        let template = arguments
            .first()
            .map(|it| if let Expr::Group(inner) = it { &*inner.expr } else { *it });
        let (mut parts, mut next) = (Vec::new(), 0..);
        if let Some(Expr::Lit(syn::ExprLit { lit: Lit::Str(template), .. })) = template
            && let Some(place) = self.sources.place(template.span())
        {
            for (at, (text, hole)) in segments(&text_of(template)).into_iter().enumerate() {
                parts.push(
                    Node::Literal(Literal { place, segment: Some(at) }, Value::Text(text)).into(),
                );
                let Some((name, specification)) =
                    hole.as_deref().map(|it| it.split_once(':').unwrap_or((it, "")))
                else {
                    continue;
                };
                let position = if name.is_empty() { next.next() } else { name.parse().ok() };
                let argument = match position {
                    Some(at) => positional.get(at).cloned(),
                    None => named
                        .get(name)
                        .cloned()
                        .or_else(|| Some(self.path(&syn::parse_str(name).ok()?))),
                };
                let argument = argument.unwrap_or_else(Term::unknown);
                parts.push(match format(specification) {
                    Some(format) => Node::Formatted(argument, format).into(),
                    None => self.opaque([argument]),
                });
            }
        }
        let whole: Term = Node::Concatenation(parts).into();
        Ok(if whole.value().is_some() && !whole.parts().is_empty() {
            whole
        } else {
            self.opaque(positional.into_iter().chain(named.into_values()).chain([whole]))
        })
    }
}

/// `None` for a width, a sign or a radix.
fn format(specification: &str) -> Option<Format> {
    let (rest, is_debug) =
        specification.strip_suffix('?').map_or((specification, false), |rest| (rest, true));
    let precision =
        if rest.is_empty() { None } else { Some(rest.strip_prefix('.')?.parse().ok()?) };
    Some(Format { is_debug, precision })
}

/// The plain segments of a format string, each with the inside of the hole after it.
pub(crate) fn segments(template: &str) -> Vec<(String, Option<String>)> {
    let (mut all, mut text, mut rest) = (Vec::new(), String::new(), template.chars().peekable());
    while let Some(c) = rest.next() {
        let is_doubled = "{}".contains(c) && rest.next_if_eq(&c).is_some();
        if c == '{' && !is_doubled {
            all.push((
                std::mem::take(&mut text),
                Some(rest.by_ref().take_while(|&c| c != '}').collect()),
            ));
        } else {
            text.push(c);
        }
    }
    all.push((text, None));
    all
}
