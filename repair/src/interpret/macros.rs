//! The macros of std that build values, and the test's own macros.

use std::collections::HashMap;

use syn::{
    Block, Expr, Lit, Macro, Token, parse::Parser, punctuated::Punctuated, spanned::Spanned,
};

use super::{Callee, Evaluation, Interpreter, MAX_CALL_DEPTH};
use crate::{
    assertion::{AssertMacro, foreign},
    expand::expand,
    source::text_of,
    term::{Format, Literal, Node, Term},
    test_code::last_name,
    value::{Shape, Value},
};

/// What these are given reaches no code under test, unless an argument calls it.
#[rustfmt::skip]
const PRINTING: &[&str] = &[
    "print", "println", "eprint", "eprintln", "panic", "unreachable", "dbg", "log", "event", "trace",
    "debug", "info", "warn", "error",
];

impl Interpreter<'_, '_> {
    pub(super) fn call_macro(&mut self, call: &Macro) -> Evaluation {
        let (name, unnamed) = (last_name(&call.path), |it| (String::new(), it));
        if let Some(last) = call.path.segments.last().map(|it| &it.ident) {
            let site = self.site(last.span());
            let predicates = match AssertMacro::named(&name) {
                Some(assertion) => Some(assertion.predicates(call.tokens.clone())),
                None => {
                    site.and_then(|_| Some(vec![foreign::of_macro(last, call.tokens.clone())?]))
                }
            };
            if let Some(predicates) = predicates {
                return self.assertion(predicates, site).map(|()| Term::unknown());
            }
        }
        let local = self.locals.macros.iter().rfind(|(it, _)| *it == name).map(|(_, it)| it);
        let rules = local
            .or(self.code.macros.named(&name, &self.module).first().copied())
            .filter(|_| self.depth < MAX_CALL_DEPTH);
        if let Some(expansion) = rules.and_then(|it| expand(it, &call.tokens))
            && let Ok(statements) = Block::parse_within.parse2(expansion.tokens.clone())
        {
            self.depth += 1;
            let value =
                self.within(expansion.frame(self.sources, call), |it| it.statements(&statements));
            self.depth -= 1;
            return value;
        }
        let is_printing = PRINTING.contains(&name.as_str()) || name.ends_with("_span");
        let Ok(arguments) = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)
        else {
            let inputs = if is_printing { Vec::new() } else { self.mentioned(call.tokens.clone()) };
            return Ok(self.derive(Callee::Macro, &name, call.path.span(), inputs));
        };
        match name.as_str() {
            "vec" => self.compound(
                Shape::List,
                arguments.iter().map(unnamed),
                self.sources.place(call.delimiter.span().join()),
            ),
            "concat" => {
                let list = self.compound(
                    Shape::List,
                    arguments.iter().map(unnamed),
                    self.sources.place(call.delimiter.span().join()),
                )?;
                Ok(Term::from(Node::Concatenation(list.parts().into_iter().cloned().collect()))
                    .joined_from(&list))
            }
            "format" => self.format(call, &arguments.iter().collect::<Vec<_>>()),
            "dbg" if arguments.len() == 1 => self.evaluate(&arguments[0]),
            _ if is_printing => {
                // `info!(size = 1)` assigns nothing.
                let values = arguments
                    .iter()
                    .map(|it| if let Expr::Assign(it) = it { &it.right } else { it });
                self.arguments(values).map(|_| Term::unknown())
            }
            _ => {
                let inputs = self.arguments(&arguments)?;
                Ok(self.derive(Callee::Macro, &name, call.path.span(), inputs))
            }
        }
    }

    fn format(&mut self, call: &Macro, arguments: &[&Expr]) -> Evaluation {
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
                    None => self.derive(Callee::Macro, "format", call.path.span(), vec![argument]),
                });
            }
        }
        let whole: Term = Node::Concatenation(parts).into();
        Ok(if whole.value().is_some() && !whole.parts().is_empty() {
            whole
        } else {
            let inputs = [whole].into_iter().chain(positional).chain(named.into_values());
            self.derive(Callee::Macro, "format", call.path.span(), inputs.collect())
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
