//! Sweep: whatever the engine offers, at every position of the other refactorings' programs. Each
//! offer is judged under its own contract.

use std::ops::Range;

use astgen_core::{
    Case, Contract, Gen, Program, Promise, Refactoring, Request, Target, choices, literal,
};
use astgen_rust::{
    Source, cursor,
    syntax::{lex, parse},
};
use itertools::Itertools;
use quote::quote;
use syn::{
    parse_quote,
    spanned::Spanned,
    visit::{self, Visit},
};

use crate::Entry;

const NAME: &str = "sweep";

pub(crate) fn entry(others: &[Entry]) -> Entry {
    let families =
        others.iter().filter_map(|entry| Some((entry.name().to_owned(), entry.cases()?)));
    // With nothing to vary in the first row, each family's simplest program comes before any other.
    let empty = literal(()).map(|()| {
        let name = cursor(quote!(main));
        Source::new(parse_quote!(fn #name() {})).case(NAME)
    });
    let rows = [("nothing".to_owned(), empty.boxed())].into_iter().chain(families);
    let programs = choices("programs-of", rows).and_then(Clone::clone);
    let contract = Contract::same_behaviour()
        .promising(Promise::NeverCrashes, "it only lists, and each offer has its own contract");
    Entry::new(NAME, contract)
        .with_cases(
            programs.map(|case| Case::new(case.program, Request::new(NAME, case.request.target))),
        )
        .sweeping(targets)
}

/// A cursor at each token, and a selection of each item, statement, expression and type.
fn targets(program: &Program) -> Vec<Target> {
    let files = parse(program).into_iter().flatten().flat_map(|(path, file)| {
        let mut selections = Selections(Vec::new());
        selections.visit_file(&file);
        let cursors = program
            .file(path)
            .and_then(lex)
            .into_iter()
            .flatten()
            .map(|token| token.range().start..token.range().start);
        cursors.chain(selections.0).unique().map(|range| Target::new(path, range)).collect_vec()
    });
    files.collect()
}

struct Selections(Vec<Range<usize>>);

macro_rules! selecting {
    ($($visit:ident $node:ident),+) => {
        impl Visit<'_> for Selections {
            $(fn $visit(&mut self, node: &syn::$node) {
                self.0.push(node.span().byte_range());
                visit::$visit(self, node);
            })+
        }
    };
}

selecting!(visit_item Item, visit_stmt Stmt, visit_expr Expr, visit_type Type);
