//! Ways to make a program smaller. They are edits of its text, so comments and marks stay put.

use std::{collections::HashMap, ops::Range};

use astgen_core::{Program, Reduction, Target};
use itertools::Itertools;
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{
    Attribute, Block, Expr, ImplItem, Item, Stmt, TraitItem,
    spanned::Spanned,
    visit::{self, Visit},
};

use super::{Kind, Token, flatten, lex, parse, words};

const WIDTH: usize = 100;

pub(super) fn reductions(program: &Program) -> Vec<Reduction> {
    let mentions = program.files().flat_map(|(_, text)| words(text)).counts();
    let mut found = Vec::new();
    for (path, file) in parse(program).into_iter().flatten() {
        let mut cuts = Cuts {
            text: program.file(path).unwrap_or_default(),
            mentions: &mentions,
            open_loops: 0,
            found: Vec::new(),
        };
        cuts.visit_file(&file);
        found.extend(cuts.found.into_iter().map(|ranges| {
            ranges.into_iter().map(|it| (Target::new(path, it), String::new())).collect_vec()
        }));
    }
    found.sort_by_key(|cut| {
        std::cmp::Reverse(cut.iter().map(|(place, _)| place.range.len()).sum::<usize>())
    });
    found
}

struct Cuts<'a> {
    text: &'a str,
    mentions: &'a HashMap<&'a str, usize>,
    /// How many `loop`s and `while`s are around.
    open_loops: usize,
    found: Vec<Vec<Range<usize>>>,
}

impl Cuts<'_> {
    /// Proposes to remove `node`, unless the rest of the program mentions the `name` it declares.
    fn remove(&mut self, node: &impl Spanned, name: Option<String>) {
        let range = node.span().byte_range();
        let own = |name: &str| {
            words(self.text.get(range.clone()).unwrap_or_default())
                .filter(|word| *word == name)
                .count()
        };
        if name.is_none_or(|name| {
            name != "main" && self.mentions.get(name.as_str()).is_none_or(|&all| all == own(&name))
        }) {
            self.found.push(vec![range]);
        }
    }

    /// Proposes to put what is inside `block` in place of `outer`.
    fn unwrap(&mut self, outer: &impl Spanned, block: &Block) {
        let (outer, inner) = (outer.span().byte_range(), block.span().byte_range());
        self.found.push(vec![outer.start..inner.start + 1, inner.end - 1..outer.end]);
    }
}

/// The words that come before the name of an item.
pub(crate) const DECLARERS: [&str; 10] =
    ["const", "enum", "fn", "macro_rules", "mod", "static", "struct", "trait", "type", "union"];

/// The name after `fn`, `struct` and the like.
pub(super) fn declared_name(tokens: TokenStream) -> Option<String> {
    // A `let` with a pattern in brackets has no one name.
    let words = tokens
        .into_iter()
        .take_while(
            |tree| !matches!(tree, proc_macro2::TokenTree::Punct(it) if it.as_char() == '='),
        )
        .filter(|tree| matches!(tree, proc_macro2::TokenTree::Ident(_)))
        .map(|word| word.to_string());
    let mut words =
        words.skip_while(|word| ["pub", "async", "unsafe"].contains(&word.as_str())).peekable();
    words.next_if(|word| word == "let" || DECLARERS.contains(&word.as_str()))?;
    words.find(|word| !["fn", "mut", "ref"].contains(&word.as_str())).filter(|name| name != "_")
}

impl Visit<'_> for Cuts<'_> {
    fn visit_item(&mut self, item: &Item) {
        self.remove(item, declared_name(item.to_token_stream()));
        visit::visit_item(self, item);
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        self.remove(item, declared_name(item.to_token_stream()));
        visit::visit_impl_item(self, item);
    }

    fn visit_trait_item(&mut self, item: &TraitItem) {
        self.remove(item, declared_name(item.to_token_stream()));
        visit::visit_trait_item(self, item);
    }

    fn visit_attribute(&mut self, attribute: &Attribute) {
        self.remove(attribute, None);
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        // Without its way out, a loop would cost its whole time limit.
        let ends_loop = || {
            flatten(statement.to_token_stream())
                .iter()
                .any(|token| ["break", "+"].contains(&token.text.as_str()))
        };
        if !matches!(statement, Stmt::Item(_)) && (self.open_loops == 0 || !ends_loop()) {
            self.remove(statement, declared_name(statement.to_token_stream()));
        }
        match statement {
            Stmt::Expr(Expr::ForLoop(it), _) => self.unwrap(statement, &it.body),
            Stmt::Expr(Expr::If(it), _) => self.unwrap(statement, &it.then_branch),
            Stmt::Expr(Expr::Block(it), _) => self.unwrap(statement, &it.block),
            Stmt::Expr(Expr::Unsafe(it), _) => self.unwrap(statement, &it.block),
            _ => {}
        }
        visit::visit_stmt(self, statement);
    }

    fn visit_expr(&mut self, expression: &Expr) {
        let is_open = usize::from(matches!(expression, Expr::Loop(_) | Expr::While(_)));
        self.open_loops += is_open;
        visit::visit_expr(self, expression);
        self.open_loops -= is_open;
    }
}

/// Indents anew, drops blank lines, and puts a short block of one statement on one line.
pub(super) fn layout(program: &Program) -> Reduction {
    let files = program.files().flat_map(|(path, text)| {
        let tokens = lex(text).unwrap_or_default();
        gaps(text, &tokens).into_iter().map(move |(range, space)| (Target::new(path, range), space))
    });
    files.collect()
}

fn gaps(text: &str, tokens: &[Token]) -> Vec<(Range<usize>, String)> {
    let (mut edits, mut depth, mut joined_until, mut done) = (Vec::new(), 0, 0, 0);
    for (at, token) in tokens.iter().enumerate() {
        depth -= usize::from(token.kind == Kind::Close);
        let gap = done..token.range().start;
        if text
            .get(gap.clone())
            .is_some_and(|space| space.trim().is_empty() && (space.contains('\n') || at == 0))
        {
            let hugs = at == 0
                || token.text == "."
                || matches!(token.text.as_str(), ")" | "]")
                || matches!(tokens[at - 1].text.as_str(), "(" | "[");
            let is_empty_block =
                at > 0 && tokens[at - 1].kind == Kind::Open && token.kind == Kind::Close;
            edits.push((
                gap.clone(),
                match gap.start < joined_until || at == 0 {
                    true if hugs || is_empty_block => String::new(),
                    true => " ".to_owned(),
                    false => {
                        let continues = token.text == "." || tokens[at - 1].text == "where";
                        format!("\n{}", "    ".repeat(depth + usize::from(continues)))
                    }
                },
            ));
        }
        if token.kind == Kind::Open {
            depth += 1;
            let group = token.span.byte_range();
            if group.start >= joined_until && fits_one_line(text, &group) {
                joined_until = group.end;
            }
        }
        done = done.max(token.range().end);
    }
    if text[done..].trim().is_empty() {
        edits.push((done..text.len(), if tokens.is_empty() { "" } else { "\n" }.to_owned()));
    }
    edits
}

fn fits_one_line(text: &str, group: &Range<usize>) -> bool {
    let inside = &text[group.clone()];
    let before = text[..group.start].rsplit('\n').next().unwrap_or_default();
    let joined = inside.split_whitespace().join(" ");
    let statements = joined.trim_end_matches(['}', ';', ' ']).matches(';').count();
    statements == 0 && !inside.contains("//") && before.len() + joined.len() <= WIDTH
}
