//! An error of the compiler, with the test code around it.

use astgen_cargo::diagnostic::{Diagnostic, DiagnosticSpan};
use itertools::Itertools;
use quote::ToTokens;
use syn::{Expr, Item, Stmt, Token, punctuated::Punctuated};

use super::changes::Changes;
use crate::{
    enclosing::Enclosing,
    expansion::with_macro_calls,
    likeness::pieces,
    source::{Place, Sources},
    test_code::{TestCode, last_name},
    tokens::{leaves, without_dollars},
};

pub(super) struct CompileError<'a> {
    pub(super) sources: &'a Sources,
    pub(super) changes: &'a Changes,
    /// That of the program in which it came.
    pub(super) test_code: &'a TestCode,
    /// How the program names the crate that a file belongs to.
    pub(super) crate_of: &'a dyn Fn(&str) -> String,
    pub(super) diagnostic: &'a Diagnostic,
    pub(super) code: &'a str,
    pub(super) label: &'a str,
    pub(super) place: Place,
    pub(super) around: Enclosing,
}

/// A statement, or an item that has none, known in a way that edits do not change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Anchor {
    pub(super) path: String,
    pub(super) item: String,
    /// The position of the statement in each block on the way to it.
    statements: Vec<usize>,
}

/// Where `span` is in `code`, or else where the macro was called that led there.
pub(super) fn place_in(sources: &Sources, code: &TestCode, span: &DiagnosticSpan) -> Option<Place> {
    with_macro_calls(span).find_map(|it| place_of(sources, it).filter(|it| code.holds(*it)))
}

pub(super) fn place_of(sources: &Sources, span: &DiagnosticSpan) -> Option<Place> {
    let file = sources.named(&span.file_name).or_else(|| {
        // As in `tests/../common.rs`.
        let mut parts = Vec::new();
        span.file_name.split('/').for_each(|it| {
            if it == ".." {
                parts.pop();
            } else if it != "." {
                parts.push(it)
            }
        });
        sources.named(&parts.join("/"))
    })?;
    let place = Place { file, start: span.byte_start as usize, end: span.byte_end as usize };
    sources.files[file].text.get(place.range()).map(|_| place)
}

pub(super) fn anchor(sources: &Sources, place: Place, around: &Enclosing) -> Anchor {
    let name = |item: &Item| match item {
        Item::Fn(it) => it.sig.ident.to_string(),
        Item::Const(it) => it.ident.to_string(),
        Item::Static(it) => it.ident.to_string(),
        Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => name.to_string(),
        Item::Use(_) => "use".to_owned(),
        other => leaves(other.to_token_stream()).iter().take(3).join(" "),
    };
    let position = |block: &syn::Block| {
        let mut statements = block.stmts.iter().filter(|it| !matches!(it, Stmt::Item(_)));
        statements.position(|it| sources.written(it).is_some_and(|it| it.holds(place)))
    };
    let item =
        around.items.iter().find(|it| !matches!(it, Item::Mod(_))).map(name).unwrap_or_default();
    Anchor {
        path: sources.files[place.file].path.clone(),
        item,
        statements: around.blocks.iter().filter_map(position).collect(),
    }
}

/// The texts that `message` has between backticks.
pub(super) fn quoted(message: &str) -> Vec<&str> {
    message.split('`').skip(1).step_by(2).collect()
}

impl<'a> CompileError<'a> {
    pub(super) fn message(&self) -> &'a str {
        &self.diagnostic.message
    }

    pub(super) fn is(&self, codes: &[&str]) -> bool {
        codes.contains(&self.code)
    }

    pub(super) fn text(&self, node: &impl syn::spanned::Spanned) -> Option<&'a str> {
        Some(self.sources.text(self.sources.written(node)?))
    }

    /// The name that it is about, and where that stands within `place`.
    pub(super) fn name_at(&self, place: Place, label: &str) -> Option<(&'a str, Place)> {
        let text = self.sources.text(place);
        let is_part = |c: char| c.is_alphanumeric() || c == '_';
        let names = text.split(|c| !is_part(c)).filter(|it| !it.is_empty()).collect_vec();
        let said = quoted(label)
            .into_iter()
            .chain(quoted(self.message()))
            .filter(|it| pieces(it).iter().all(|it| it.chars().all(is_part)));
        let name =
            said.filter_map(|it| names.iter().rfind(|name| **name == it)).next().or(names.last())?;
        let start = place.start + name.as_ptr().addr() - text.as_ptr().addr();
        Some((name, Place { start, end: start + name.len(), ..place }))
    }

    /// The smallest expression that holds it.
    pub(super) fn expression(&self) -> Option<&Expr> {
        self.around.expressions.last()
    }

    /// The two operands of the comparison that it is in, and where all of an `assert_eq!` stands.
    pub(super) fn comparison(&self) -> Option<([Expr; 2], Option<Place>)> {
        let binary = self.around.expressions.iter().rev().find_map(|it| match it {
            Expr::Binary(it) if matches!(it.op, syn::BinOp::Eq(_) | syn::BinOp::Ne(_)) => {
                Some([(*it.left).clone(), (*it.right).clone()])
            }
            _ => None,
        });
        let in_expression = self
            .around
            .expressions
            .iter()
            .rev()
            .filter_map(|it| if let Expr::Macro(it) = it { Some(&it.mac) } else { None });
        let in_statement = self
            .around
            .statements
            .iter()
            .rev()
            .filter_map(|it| if let Stmt::Macro(it) = it { Some(&it.mac) } else { None });
        binary.map(|it| (it, None)).or_else(|| {
            let call = in_expression.chain(in_statement).find(|it| {
                ["assert_eq", "assert_ne"].iter().any(|name| last_name(&it.path).ends_with(name))
            })?;
            let parser = Punctuated::<Expr, Token![,]>::parse_terminated;
            let operands = syn::parse::Parser::parse2(parser, without_dollars(call.tokens.clone()))
                .ok()?
                .into_iter()
                .next_array()?;
            Some((
                operands,
                self.sources.place_of(call).filter(|_| last_name(&call.path).ends_with("eq")),
            ))
        })
    }
}
