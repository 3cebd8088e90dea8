//! Inlines the accessors and restores the field's visibility. No engine is asked, since
//! rust-analyzer's inlining has bugs of its own.

use astgen_core::{Case, Inverse, Program};
use astgen_rust::syntax::{edit_macro_arguments, parse};
use itertools::Itertools;
use quote::ToTokens;
use syn::{
    Expr, FnArg, ImplItem, Item, Macro, Pat, Stmt, UnOp, Visibility, parse_quote,
    visit_mut::{self, VisitMut},
};

use super::accessors;
use crate::declarations::{Declarations, Method, inherent_owner};

pub(super) fn inline_accessors(case: &Case, after: &Program) -> Option<Inverse> {
    let files = parse(after)?;
    let (old, new) = (Declarations::of(&case.program)?, Declarations::in_files(&files));
    let accessors = accessors(&old, &new);
    // Without types, a call can be told from another only by its name.
    let was_called = |accessor: &&Method| {
        let call = format!(".{}(", accessor.syntax.sig.ident);
        case.program.files().any(|(_, text)| text.contains(&call))
    };
    if accessors.iter().any(was_called) {
        return None;
    }

    let made_private = |(old, new): (&syn::Field, &syn::Field)| {
        (new.vis == Visibility::Inherited).then(|| old.vis.clone())
    };
    let pairs = old.fields.iter().zip(&new.fields).map(|(old, new)| (&old.syntax, &new.syntax));
    let mut undo = Undo {
        accessors: &accessors,
        visibilities: pairs.map(made_private).collect_vec().into_iter(),
    };
    let mut restored = after.clone();
    for (path, mut file) in files {
        undo.visit_file_mut(&mut file);
        restored.set_file(path, file.into_token_stream().to_string());
    }
    Some(Inverse::Undone(restored))
}

struct Undo<'a> {
    accessors: &'a [&'a Method],
    /// For each field still to come, the visibility to give back.
    visibilities: std::vec::IntoIter<Option<Visibility>>,
}

impl Undo<'_> {
    /// The body of the accessor that `expression` calls, with the receiver and the argument put in.
    fn inlined(&mut self, expression: &Expr) -> Option<Expr> {
        let Expr::MethodCall(call) = expression else { return None };
        let accessor = &self.accessors.iter().find(|it| it.syntax.sig.ident == call.method)?.syntax;
        let [Stmt::Expr(body, _)] = accessor.block.stmts.as_slice() else { return None };
        let parameters = accessor.sig.inputs.iter().map(|parameter| match parameter {
            FnArg::Typed(typed) if matches!(*typed.pat, Pat::Ident(_)) => {
                typed.pat.to_token_stream().to_string()
            }
            _ => "self".to_owned(),
        });
        let mut arguments = [&*call.receiver].into_iter().chain(&call.args).cloned().collect_vec();
        arguments.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
        let mut body = body.clone();
        Substitute(parameters.zip(arguments).collect()).visit_expr_mut(&mut body);
        Some(body)
    }

    /// Removes the accessors from `item`, and says whether anything is left of it.
    fn keeps(&self, item: &mut Item) -> bool {
        let Item::Impl(block) = item else { return true };
        let (owner, before) = (inherent_owner(block), block.items.len());
        block.items.retain(|item| {
            let ImplItem::Fn(function) = item else { return true };
            !self.accessors.iter().any(|it| {
                Some(&it.owner) == owner.as_ref() && it.syntax.sig.ident == function.sig.ident
            })
        });
        before == 0 || !block.items.is_empty()
    }
}

impl VisitMut for Undo<'_> {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        if let Expr::Unary(outer) = expression
            && matches!(outer.op, UnOp::Deref(_))
            && let Some(Expr::Reference(borrow)) = self.inlined(&outer.expr)
        {
            *expression = *borrow.expr;
        } else if let Some(body) = self.inlined(expression) {
            *expression = body;
        } else {
            visit_mut::visit_expr_mut(self, expression);
        }
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        edit_macro_arguments(call, &mut |argument| self.visit_expr_mut(argument));
    }

    fn visit_field_mut(&mut self, field: &mut syn::Field) {
        if let Some(visibility) = self.visibilities.next().flatten() {
            field.vis = visibility;
        }
    }

    fn visit_file_mut(&mut self, file: &mut syn::File) {
        file.items.retain_mut(|item| self.keeps(item));
        visit_mut::visit_file_mut(self, file);
    }

    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        if let Some((_, items)) = &mut module.content {
            items.retain_mut(|item| self.keeps(item));
        }
        visit_mut::visit_item_mod_mut(self, module);
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        block.stmts.retain_mut(|statement| match statement {
            Stmt::Item(item) => self.keeps(item),
            _ => true,
        });
        visit_mut::visit_block_mut(self, block);
    }
}

/// Replaces parameters by their arguments.
struct Substitute(Vec<(String, Expr)>);

impl VisitMut for Substitute {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        let is_named =
            |name: &String| matches!(&*expression, Expr::Path(path) if path.path.is_ident(name));
        match self.0.iter().find(|(name, _)| is_named(name)) {
            Some((_, argument)) => *expression = parse_quote!((#argument)),
            None => visit_mut::visit_expr_mut(self, expression),
        }
    }
}
