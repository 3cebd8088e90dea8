//! The sites of assertions. They are found by tokens, so that those in the bodies and the arguments
//! of macros are found too.

use itertools::Itertools;
use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Expr, Stmt};

use super::{Assertion, SiteFinder};
use crate::{
    assertion::{
        AssertMacro, Form, Predicate, PredicateKind, SLOTS, foreign,
        panicking::{self, Destructuring},
    },
    edit::Edit,
    source::{Place, Sources},
    tokens::prefix,
};

impl SiteFinder<'_> {
    pub(super) fn assertions(&mut self, tokens: TokenStream) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for (at, tree) in tokens.iter().enumerate() {
            match (tree, tokens.get(at + 1), tokens.get(at + 2)) {
                (TokenTree::Group(group), ..) => self.assertions(group.stream()),
                (TokenTree::Ident(word), ..)
                    if ["match", "if", "let"].iter().any(|it| word == it) =>
                {
                    self.branch(&tokens[at..]);
                }
                (
                    TokenTree::Ident(name),
                    Some(TokenTree::Punct(bang)),
                    Some(TokenTree::Group(arguments)),
                ) if bang.as_char() == '!' => {
                    // The path in `std::assert_eq!` belongs to the name.
                    let mut first = at;
                    while first >= 3
                        && tokens[first - 2..first].iter().all(|it| it.to_string() == ":")
                        && matches!(tokens[first - 3], TokenTree::Ident(_))
                    {
                        first -= 3;
                    }
                    let is_chained = tokens.get(at + 3).is_some_and(|it| it.to_string() == ".");
                    if !is_chained {
                        self.macro_call(&tokens[first], name, arguments);
                    }
                }
                _ => {}
            }
        }
    }

    fn macro_call(
        &mut self,
        first: &TokenTree,
        name: &syn::Ident,
        arguments: &Group,
    ) -> Option<()> {
        let sources = self.sources;
        let (key, open) = (sources.place(name.span())?, sources.place(arguments.span_open())?);
        let start = sources.place(first.span())?.start;
        let before = &sources.files[key.file].text[..start];
        let start = before.strip_suffix("::").or(before.strip_suffix('$')).map_or(start, str::len);
        let whole = Place { start, end: sources.place(arguments.span_close())?.end, ..key };
        let Some(assertion) = AssertMacro::named(&name.to_string()) else {
            return self.foreign(name, whole, foreign::of_macro(name, arguments.stream())?);
        };
        let predicates = assertion.predicates(arguments.stream());
        let call = |name: &str, more: String| {
            vec![Edit::new(Place { start, ..key }, name), Edit::new(open.at(open.end), more)]
        };
        self.assertion(name.span(), whole, Form::Standard(assertion), predicates.clone(), |site| {
            let compare = |relation: &str| {
                ["full", "plain"]
                    .map(|depth| call("__astgen_compare", format!("{depth} {site} {relation} ")))
                    .into()
            };
            match assertion {
                AssertMacro::Equal => compare("=="),
                AssertMacro::Unequal => compare("!="),
                AssertMacro::Holds => {
                    let plain = call("__astgen_assert", format!("{site} "));
                    vec![[plain.clone(), operands(sources, site, &predicates)].concat(), plain]
                }
            }
        })
    }

    /// A statement that calls a function or a method of another crate.
    pub(super) fn foreign_call(&mut self, call: &Expr) -> Option<()> {
        let (name, predicate) = foreign::of_call(call)?;
        self.foreign(&name, self.sources.place_of(call)?, predicate)
    }

    fn foreign(&mut self, name: &syn::Ident, whole: Place, predicate: Predicate) -> Option<()> {
        let (sources, operands) = (self.sources, predicate.operands.clone());
        if self.own.contains(&name.to_string()) {
            return None;
        }
        self.assertion(name.span(), whole, Form::Foreign, vec![predicate], |site| {
            let caught = Edit::around(whole, format!("__astgen_caught!({site} "), ")");
            let with = |is_moved: fn(&Expr) -> bool| {
                // A macro may need a literal as it stands.
                let wanted =
                    operands.iter().enumerate().filter(|(_, it)| !matches!(it, Expr::Lit(_)));
                let noted = wanted.flat_map(|(slot, it)| {
                    operand(
                        sources,
                        if is_moved(it) { "moved" } else { "borrowed" },
                        site,
                        slot,
                        it,
                    )
                });
                caught.clone().into_iter().chain(noted).collect()
            };
            vec![with(|it| !is_place(it)), with(|_| true)]
        })
    }

    /// The `match`, `if` or `let` that `tokens` start with, if it may panic.
    fn branch(&mut self, tokens: &[TokenTree]) -> Option<()> {
        let statement = tokens.iter().take_while_inclusive(|it| it.to_string() != ";").cloned();
        let statement: TokenStream = statement.collect();
        if tokens[0].to_string() == "let" {
            let Stmt::Local(local) = prefix(statement)? else { return None };
            return self.destructuring(&local, &panicking::of_let_else(&local)?, Branching::Let);
        }
        if tokens[0].to_string() == "match" {
            let choice: syn::ExprMatch = prefix(statement)?;
            let open = self.sources.place(choice.brace_token.span.open())?;
            return self.destructuring(
                &choice,
                &panicking::of_match(&choice)?,
                Branching::Match(open),
            );
        }
        let branch: syn::ExprIf = prefix(statement)?;
        if let Some(check) = panicking::of_if_let(&branch) {
            return self.destructuring(&branch, &check, Branching::IfLet);
        }
        let (sources, check) = (self.sources, panicking::condition(&branch)?);
        let (whole, condition) = (sources.place_of(&branch)?, sources.written(&branch.cond)?);
        self.assertion(check.key, whole, Form::Condition, check.predicates.clone(), |site| {
            let open = format!("__astgen_condition!({site} {} ", check.passes_when);
            let plain = Edit::around(condition, open, ")").to_vec();
            vec![[plain.clone(), operands(sources, site, &check.predicates)].concat(), plain]
        })
    }

    fn destructuring(
        &mut self,
        whole: &impl ToTokens,
        check: &Destructuring<'_>,
        branching: Branching,
    ) -> Option<()> {
        let (sources, scrutinee) = (self.sources, check.scrutinee);
        let failures: Vec<_> =
            check.failures.iter().map(|it| sources.written(it)).collect::<Option<_>>()?;
        let whole = sources.place_of(whole)?;
        self.assertion(check.key, whole, Form::Destructuring, vec![check.predicate()], |site| {
            let ends = failures.iter().flat_map(|&it| match branching {
                Branching::Let => Edit::around(it, format!("{{ __astgen_stopping!({site} "), ") }"),
                _ => Edit::around(it, format!("{{ __astgen_panicking!({site} "), ") }"),
            });
            let noted = |manner| operand(sources, manner, site, 0, scrutinee);
            let ways = match branching {
                // An arm that is never taken sees the value without moving it.
                Branching::Match(open) => {
                    let note = format!("let _ = &__astgen_operand!(borrowed {site} 0 *__seen)");
                    let arm = format!("ref __seen if {{ {note}; false }} => loop {{}},");
                    vec![vec![Edit::new(open.at(open.end), arm)]]
                }
                _ if is_place(scrutinee) => vec![noted("borrowed"), noted("moved")],
                _ => vec![noted("moved")],
            };
            let ends = ends.collect_vec();
            ways.into_iter().map(|it| [it, ends.clone()].concat()).collect()
        })
    }

    /// The result that a row of a parameterised test expects. Another crate compares it, so it
    /// cannot report, and its event is made from the failure's message.
    pub(super) fn expected_result(&mut self, result: &Expr) {
        let operands = vec![syn::parse_quote!(result_of_the_test), result.clone()];
        let predicates = vec![Predicate::new(PredicateKind::Equal, operands)];
        let place = self.sources.place_of(result);
        if let Some(site) = self.add(place, |_| Some(vec![Vec::new()])) {
            site.assertion = Some(Assertion { form: Form::Row, predicates });
        }
    }

    fn assertion(
        &mut self,
        key: Span,
        whole: Place,
        form: Form,
        predicates: Vec<Predicate>,
        instrumentations: impl FnOnce(usize) -> Vec<Vec<Edit>>,
    ) -> Option<()> {
        let site = self.add(self.sources.place(key), |site| Some(instrumentations(site)))?;
        (site.whole, site.assertion) = (whole, Some(Assertion { form, predicates }));
        Some(())
    }
}

/// The syntax of a destructuring.
#[derive(Clone, Copy)]
enum Branching {
    /// With its opening brace.
    Match(Place),
    IfLet,
    /// After its `else`, the test cannot go on.
    Let,
}

fn is_place(expression: &Expr) -> bool {
    matches!(expression, Expr::Path(_) | Expr::Field(_) | Expr::Index(_) | Expr::Unary(_))
}

fn operands(sources: &Sources, site: usize, predicates: &[Predicate]) -> Vec<Edit> {
    let noted = predicates.iter().enumerate().flat_map(|(number, predicate)| {
        predicate.operands.iter().enumerate().flat_map(move |(at, it)| {
            let manner = match predicate.kind {
                PredicateKind::SameItems => "items",
                PredicateKind::Contains(_) if at == 1 && !is_place(it) => "moved",
                PredicateKind::Matches(_) if !is_place(it) => "moved",
                _ => "borrowed",
            };
            operand(sources, manner, site, number * SLOTS + at, it)
        })
    });
    noted.collect()
}

fn operand(sources: &Sources, manner: &str, site: usize, slot: usize, operand: &Expr) -> Vec<Edit> {
    let open = format!("__astgen_operand!({manner} {site} {slot} ");
    sources.written(operand).map_or(Vec::new(), |it| Edit::around(it, open, ")").into())
}
