//! Gives each local variable a name of its own. A correct refactoring is not affected by that. So
//! if the result then behaves differently, the engine had made a name refer to the wrong variable.
//!
//! ```text
//! let n = 1; let v = f(n); let n = 2;    ->  let n_0 = 1; let v_1 = f(n_0); let n_2 = 2;
//! ```

use std::ops::Range;

use astgen_core::Case;
use astgen_rust::syntax::{Kind, Token, edit_macro_arguments, is_word_char, lex};
use syn::{
    Arm, BinOp, Block, Expr, FieldPat, FieldValue, FnArg, Macro, Pat, PatIdent, Stmt,
    visit::{self, Visit},
    visit_mut::{self, VisitMut},
};

use super::edit::{Replacement, edited, insert, source};
use crate::syntax_index::{SyntaxIndex, holds, range};

struct Binding {
    name: String,
    declared: Range<usize>,
    scope: Range<usize>,
}

#[derive(Default)]
struct Bindings {
    all: Vec<Binding>,
    /// Each field that is written without its name, as in `S { a }`: where it starts, and the name.
    shorthands: Vec<(usize, String)>,
}

/// `case` with a unique name for each variable of the target's file, or `None` if it has none.
pub(crate) fn renamed_apart(case: &Case) -> Option<Case> {
    let text = source(case);
    let mut bindings = Bindings::default();
    for function in SyntaxIndex::of_file(text).functions {
        let Some(body) = &function.body else { continue };
        for parameter in &function.signature.inputs {
            if let FnArg::Typed(parameter) = parameter {
                bindings.bind(&parameter.pat, range(body));
            }
        }
    }
    bindings.visit_file_mut(&mut syn::parse_file(text).ok()?);

    let tokens = lex(text)?;
    let named = bindings.shorthands.iter().map(|(at, name)| insert(*at, format!("{name}: ")));
    let renamed = (0..tokens.len()).flat_map(|at| bindings.renames(&tokens, at));
    edited(case, named.chain(renamed).collect())
}

/// Whether a variable that `pattern` binds is mentioned in `scope`.
pub(crate) fn is_mentioned(pattern: &Pat, scope: &str) -> bool {
    let mut bindings = Bindings::default();
    bindings.bind(pattern, 0..0);
    astgen_rust::syntax::words(scope)
        .any(|word| bindings.all.iter().any(|it| astgen_rust::syntax::unraw(&it.name) == word))
}

impl Bindings {
    fn bind(&mut self, pattern: &Pat, scope: Range<usize>) {
        struct Names<'b>(&'b mut Vec<Binding>, Range<usize>);
        impl Visit<'_> for Names<'_> {
            fn visit_pat_ident(&mut self, pattern: &PatIdent) {
                let (name, declared) = (pattern.ident.to_string(), range(&pattern.ident));
                if !name.starts_with(char::is_uppercase) {
                    self.0.push(Binding { name, declared, scope: self.1.clone() });
                }
                visit::visit_pat_ident(self, pattern);
            }

            fn visit_expr(&mut self, _: &Expr) {}
        }
        Names(&mut self.all, scope).visit_pat(pattern);
    }

    /// Binds the patterns of a condition, which may be a chain of `let`s, up to `end`.
    fn bind_condition(&mut self, condition: &Expr, end: usize) {
        match condition {
            Expr::Let(it) => self.bind(&it.pat, range(it).end..end),
            Expr::Binary(it) if matches!(it.op, BinOp::And(_)) => {
                self.bind_condition(&it.left, end);
                self.bind_condition(&it.right, end);
            }
            _ => {}
        }
    }

    /// The edit that makes `name` at `place` unique, by appending the offset at which its scope
    /// starts. The alternatives of a pattern share a scope, so they get the same name, as they
    /// must.
    fn suffix(&self, name: &str, place: &Range<usize>, may_be_use: bool) -> Option<Replacement> {
        let named = || self.all.iter().filter(|it| it.name == name);
        let innermost = || {
            let visible = named().filter(|it| may_be_use && holds(&it.scope, place));
            visible.max_by_key(|it| it.scope.start)
        };
        let binding = named().find(|it| it.declared == *place).or_else(innermost)?;
        Some(insert(place.end, format!("_{}", binding.scope.start)))
    }

    fn renames(&self, tokens: &[Token], at: usize) -> Vec<Replacement> {
        let (token, start) = (&tokens[at], tokens[at].range().start);
        if token.kind == Kind::Literal {
            let captures = token.text.match_indices('{').filter_map(|(brace, _)| {
                let rest = &token.text[brace + 1..];
                let name = &rest[..rest.find(|c| !is_word_char(c))?];
                let place = start + brace + 1..start + brace + 1 + name.len();
                self.suffix(name, &place, rest[name.len()..].starts_with(['}', ':']))
            });
            return captures.collect();
        }
        let near = |offset| {
            at.checked_add_signed(offset).and_then(|at| tokens.get(at)).map_or("", |it| &it.text)
        };
        let is_other_name = matches!((near(-2), near(-1)), (_, "'" | "$" | "fn") | (":", ":"))
            || near(-1) == "." && near(-2) != "."
            || near(1) == ":"
            || near(1) == "!" && near(2) != "=";
        self.suffix(&token.text, &token.range(), !is_other_name).into_iter().collect()
    }
}

impl VisitMut for Bindings {
    fn visit_block_mut(&mut self, block: &mut Block) {
        let end = block.brace_token.span.join().byte_range().end;
        for statement in &block.stmts {
            if let Stmt::Local(local) = statement {
                self.bind(&local.pat, range(&local.semi_token).end..end);
            }
        }
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        match &*expression {
            Expr::Closure(it) => {
                it.inputs.iter().for_each(|input| self.bind(input, range(&it.body)))
            }
            Expr::ForLoop(it) => self.bind(&it.pat, range(&it.body)),
            Expr::If(it) => self.bind_condition(&it.cond, range(&it.then_branch).end),
            Expr::While(it) => self.bind_condition(&it.cond, range(&it.body).end),
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expression);
    }

    fn visit_arm_mut(&mut self, arm: &mut Arm) {
        let pattern = if let Pat::Guard(guarded) = &arm.pat { &guarded.pat } else { &arm.pat };
        self.bind(pattern, range(pattern).end..range(&arm.body).end);
        visit_mut::visit_arm_mut(self, arm);
    }

    fn visit_field_value_mut(&mut self, field: &mut FieldValue) {
        if let (None, syn::Member::Named(name)) = (field.colon_token, &field.member) {
            self.shorthands.push((range(name).start, name.to_string()));
        }
        visit_mut::visit_field_value_mut(self, field);
    }

    fn visit_field_pat_mut(&mut self, field: &mut FieldPat) {
        if let (None, syn::Member::Named(name)) = (field.colon_token, &field.member) {
            self.shorthands.push((range(&field.pat).start, name.to_string()));
        }
        visit_mut::visit_field_pat_mut(self, field);
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        edit_macro_arguments(call, &mut |argument| self.visit_expr_mut(argument));
    }
}

#[cfg(test)]
mod tests {
    use astgen_core::{Program, Request, Target};
    use itertools::Itertools;

    use super::*;

    #[test]
    fn each_use_follows_its_own_binding() {
        let text = "fn f(n: u8) { let n = n.n; let S { ref n } = S { n }; \
                    match n { A(n) | B(n) if n > 0 => print!(\"{n:?}\"), _ => n!(|n| n, n) } }";
        let case =
            Case::new(Program::new("a", text, ""), Request::new("r", Target::cursor("a", 0)));
        let renamed = renamed_apart(&case).unwrap();
        let mut text = source(&renamed).to_owned();
        let names = astgen_rust::syntax::words(source(&renamed)).filter(|it| it.starts_with("n_"));
        for (name, letter) in names.unique().zip(["a", "b", "c", "d", "e"]) {
            text = text.replace(name, letter);
        }
        let expected = "fn f(a: u8) { let b = a.n; let S { n: ref c } = S { n: b }; \
                        match c { A(d) | B(d) if d > 0 => print!(\"{d:?}\"), _ => n!(|e| e, c) } }";
        assert_eq!(text, expected);
    }
}
