//! The syntax around a place, in the arguments and the bodies of macros too.

use proc_macro2::{TokenStream, TokenTree};
use syn::{
    Block, Expr, Item, Pat, Stmt, Token,
    parse::Parser,
    punctuated::Punctuated,
    spanned::Spanned,
    visit::{self, Visit},
};

use crate::{
    assertion::scrutinee_and_pattern,
    source::{Place, Sources},
    test_code::last_name,
    tokens::without_dollars,
};

/// Each list starts with the outermost.
#[derive(Default)]
pub(crate) struct Enclosing {
    pub(crate) items: Vec<Item>,
    pub(crate) blocks: Vec<Block>,
    pub(crate) statements: Vec<Stmt>,
    pub(crate) expressions: Vec<Expr>,
    pub(crate) patterns: Vec<Pat>,
    pub(crate) paths: Vec<syn::Path>,
}

impl Enclosing {
    pub(crate) fn of(sources: &Sources, place: Place) -> Enclosing {
        let mut finder = Finder { sources, place, found: Enclosing::default() };
        finder.visit_file(&sources.files[place.file].syntax);
        finder.found
    }
}

struct Finder<'s> {
    sources: &'s Sources,
    place: Place,
    found: Enclosing,
}

impl Finder<'_> {
    fn is_around(&self, node: &impl Spanned) -> bool {
        self.sources.written(node).is_some_and(|it| it.holds(self.place))
    }
}

macro_rules! descend {
    ($($visit:ident $node:ty => $list:ident,)+) => {$(
        fn $visit(&mut self, node: &$node) {
            if self.is_around(node) {
                self.found.$list.push(node.clone());
                visit::$visit(self, node);
            }
        }
    )+};
}

impl Visit<'_> for Finder<'_> {
    descend! {
        visit_item Item => items,
        visit_block Block => blocks,
        visit_stmt Stmt => statements,
        visit_expr Expr => expressions,
        visit_pat Pat => patterns,
        visit_path syn::Path => paths,
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        let tokens = without_dollars(call.tokens.clone());
        match scrutinee_and_pattern.parse2(tokens.clone()) {
            Ok((scrutinee, pattern)) if last_name(&call.path).ends_with("matches") => {
                self.visit_expr(&scrutinee);
                self.visit_pat(&pattern);
            }
            _ => visit_tokens(self, tokens),
        }
    }
}

/// Visits what parses of a macro's `tokens`.
fn visit_tokens(visitor: &mut impl for<'a> Visit<'a>, tokens: TokenStream) {
    if let Ok(arguments) = Punctuated::<Expr, Token![,]>::parse_terminated.parse2(tokens.clone()) {
        return arguments.iter().for_each(|it| visitor.visit_expr(it));
    }
    if let Ok(statements) = Block::parse_within.parse2(tokens.clone()) {
        return statements.iter().for_each(|it| visitor.visit_stmt(it));
    }
    // A syntax of its own, such as `name: 1 => 2;`, has expressions between its signs.
    let parser = |input: syn::parse::ParseStream<'_>| {
        while !input.is_empty() {
            if input.fork().parse::<Expr>().is_ok() {
                visitor.visit_expr(&input.parse()?);
            } else if let TokenTree::Group(group) = input.parse()? {
                visit_tokens(visitor, group.stream());
            }
        }
        Ok(())
    };
    // It takes every token, so it cannot fail.
    let _ = parser.parse2(tokens);
}

/// Gives `each` every expression in `statements`, the outer before the inner.
pub(crate) fn for_each_expression(statements: &[Stmt], each: &mut dyn FnMut(&Expr)) {
    struct Walker<'f>(&'f mut dyn FnMut(&Expr));

    impl Visit<'_> for Walker<'_> {
        fn visit_expr(&mut self, expression: &Expr) {
            (self.0)(expression);
            visit::visit_expr(self, expression);
        }

        fn visit_macro(&mut self, call: &syn::Macro) {
            visit_tokens(self, without_dollars(call.tokens.clone()));
        }
    }

    let mut walker = Walker(each);
    statements.iter().for_each(|it| walker.visit_stmt(it));
}

/// The text of `expression`, in brackets if a method could not be called on it otherwise.
pub(crate) fn as_receiver(sources: &Sources, expression: &Expr) -> Option<String> {
    let text = sources.text(sources.written(expression)?);
    Some(match expression {
        Expr::Binary(_)
        | Expr::Cast(_)
        | Expr::Closure(_)
        | Expr::If(_)
        | Expr::Match(_)
        | Expr::Range(_)
        | Expr::Reference(_)
        | Expr::Unary(_) => format!("({text})"),
        _ => text.to_owned(),
    })
}
