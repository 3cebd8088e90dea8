//! The sites that show which way a test went, and what its variables held.

use syn::{
    Block, Expr,
    visit::{self, Visit},
};

use super::SiteFinder;
use crate::edit::Edit;

impl SiteFinder<'_> {
    fn block(&mut self, block: &Block) {
        let brace = self.sources.place(block.brace_token.span.open());
        self.add(brace, |site| {
            Some(vec![vec![Edit::new(brace?.at(brace?.end), format!("__astgen_at!({site});"))]])
        });
    }
}

impl Visit<'_> for SiteFinder<'_> {
    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Const(_) | syn::Item::Static(_) => {
                self.constant.extend(self.sources.place_of(item))
            }
            syn::Item::Fn(it) if it.sig.constness.is_some() => {
                self.constant.extend(self.sources.place_of(item))
            }
            syn::Item::Fn(it) => self.block(&it.block),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_impl_item(&mut self, member: &syn::ImplItem) {
        match member {
            syn::ImplItem::Fn(it) if it.sig.constness.is_none() => self.block(&it.block),
            _ => self.constant.extend(self.sources.place_of(member)),
        }
        visit::visit_impl_item(self, member);
    }

    fn visit_expr(&mut self, expression: &Expr) {
        let sources = self.sources;
        if let Expr::Const(_) = expression {
            self.constant.extend(sources.place_of(expression));
        }
        visit::visit_expr(self, expression);
        match expression {
            Expr::ForLoop(syn::ExprForLoop { body, .. })
            | Expr::While(syn::ExprWhile { body, .. })
            | Expr::Loop(syn::ExprLoop { body, .. }) => self.block(body),
            Expr::If(it) => {
                self.block(&it.then_branch);
                match it.else_branch.as_ref().map(|(_, branch)| &**branch) {
                    Some(Expr::Block(branch)) => self.block(&branch.block),
                    Some(_) => {}
                    None => drop(self.add(sources.place(it.if_token.span), |site| {
                        let close = sources.place(it.then_branch.brace_token.span.close())?;
                        Some(vec![vec![Edit::new(
                            close.at(close.end),
                            format!(" else {{ __astgen_at!({site}) }}"),
                        )]])
                    })),
                }
            }
            _ => {}
        }
    }

    fn visit_stmt(&mut self, statement: &syn::Stmt) {
        if let syn::Stmt::Expr(call, _) = statement {
            self.foreign_call(call);
        }
        visit::visit_stmt(self, statement);
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        visit::visit_arm(self, arm);
        let (key, body) =
            (self.sources.place_of(&arm.fat_arrow_token), self.sources.place_of(&arm.body));
        // Braces would end the arm's temporaries early in the newest edition, and a match does not.
        self.add(key, |site| {
            Some(vec![
                Edit::around(body?, format!("match __astgen_at!({site}) {{ () => "), " }").into(),
            ])
        });
    }

    fn visit_local(&mut self, local: &syn::Local) {
        visit::visit_local(self, local);
        let pattern = if let syn::Pat::Type(typed) = &local.pat { &typed.pat } else { &local.pat };
        if let (syn::Pat::Ident(binding), Some(_)) = (pattern, &local.init) {
            let (name, end) = (&binding.ident, self.sources.place(local.semi_token.span));
            self.add(self.sources.place(name.span()), |site| {
                Some(vec![vec![Edit::new(
                    end?.at(end?.end),
                    format!("__astgen_let!({site} {name});"),
                )]])
            });
        }
    }
}
