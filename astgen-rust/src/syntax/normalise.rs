//! A form of a program that does not depend on how it is laid out.

use std::collections::{HashMap, HashSet};

use astgen_core::Program;
use quote::ToTokens;
use syn::{
    Arm, Expr, Macro, Pat, Stmt, Type,
    visit_mut::{self, VisitMut},
};

use super::{Kind, Token, edit_macro_arguments, flatten, is_word_char, parse, unraw};

/// The program's tokens without redundant brackets, trailing commas or `r#`, and with `a: a`
/// shortened to `a`. `None` if it does not parse.
pub fn normal_tokens(program: &Program) -> Option<Vec<String>> {
    let mut normal = Vec::new();
    for (_, mut file) in parse(program)? {
        // `syn` puts back the brackets that precedence needs when it prints.
        Unbracket.visit_file_mut(&mut file);
        let tokens = flatten(file.into_token_stream());
        let kept = (0..tokens.len()).filter(|&at| !is_redundant(&tokens, at));
        normal.extend(kept.map(|at| unraw(&tokens[at].text).to_owned()));
    }
    Some(normal)
}

/// Numbers the names that are not `known`, in the order in which they appear.
pub(super) fn with_canonical_names(tokens: Vec<String>, known: &HashSet<&str>) -> Vec<String> {
    let mut fresh = HashMap::new();
    let canonical = |token: String| {
        let is_name =
            || token.chars().all(is_word_char) && syn::parse_str::<syn::Ident>(&token).is_ok();
        if known.contains(token.as_str()) || !is_name() {
            return token;
        }
        let next = fresh.len() + 1;
        format!("fresh#{}", fresh.entry(token).or_insert(next))
    };
    tokens.into_iter().map(canonical).collect()
}

fn is_redundant(tokens: &[Token], at: usize) -> bool {
    let trailing_comma = tokens[at].text == ","
        && tokens.get(at + 1).is_some_and(|next| next.kind == Kind::Close || next.text == ">");
    trailing_comma || starts_longhand(tokens, at) || (at > 0 && starts_longhand(tokens, at - 1))
}

/// Whether `a: a` or `a: ref mut a` starts here, as a field of a literal or a pattern.
fn starts_longhand(tokens: &[Token], at: usize) -> bool {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text.as_str());
    if at == 0 || !matches!(text(at - 1), "{" | ",") || text(at + 1) != ":" {
        return false;
    }
    let modes = (at + 2..).take_while(|&mode| matches!(text(mode), "ref" | "mut")).count();
    unraw(text(at + 2 + modes)) == unraw(text(at)) && matches!(text(at + 3 + modes), "," | "}")
}

struct Unbracket;

impl VisitMut for Unbracket {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        visit_mut::visit_expr_mut(self, expression);
        match expression {
            Expr::Paren(outer) if outer.attrs.is_empty() => *expression = (*outer.expr).clone(),
            Expr::Block(outer) if outer.attrs.is_empty() && outer.label.is_none() => {
                if let [Stmt::Expr(inner, None)] = outer.block.stmts.as_slice() {
                    *expression = inner.clone();
                }
            }
            _ => {}
        }
    }

    fn visit_arm_mut(&mut self, arm: &mut Arm) {
        visit_mut::visit_arm_mut(self, arm);
        arm.comma = Some(Default::default());
    }

    fn visit_pat_mut(&mut self, pattern: &mut Pat) {
        visit_mut::visit_pat_mut(self, pattern);
        if let Pat::Paren(outer) = pattern
            && !matches!(*outer.pat, Pat::Or(_) | Pat::Range(_))
        {
            *pattern = (*outer.pat).clone();
        }
    }

    fn visit_type_mut(&mut self, ty: &mut Type) {
        visit_mut::visit_type_mut(self, ty);
        if let Type::Paren(outer) = ty {
            *ty = (*outer.elem).clone();
        }
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        edit_macro_arguments(call, &mut |argument| self.visit_expr_mut(argument));
    }
}
