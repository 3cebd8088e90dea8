//! Encapsulate Field.
//!
//! ```text
//! struct S { pub $0f: u8 }    ->  struct S { f: u8 }  impl S { pub fn f, f_mut, set_f }
//! s.f = 1;  s.f += s.f;       ->  s.set_f(1);  *s.f_mut() += *s.f();
//! ```
//!
//! A dereferenced accessor is the same place as the field, so types, coercions and the order of
//! evaluation stay as they are. What changes is that the whole struct is borrowed.

mod accessors;
mod borrows;
mod hazards;
mod place;

use std::collections::HashMap;

use itertools::Itertools;
use ra_ap_hir::{Field, Variant};
use ra_ap_ide::{FileRange, TextRange};
use ra_ap_syntax::{
    AstNode, SyntaxKind, SyntaxNode,
    ast::{self, BinaryOp},
};

use super::{
    Refusal, Replacement,
    mention::{mentions, written_at},
};
use crate::workspace::{Sema, Workspace};
use accessors::Accessors;
use place::{Mode, Use};

/// `None` if the field is not a struct's.
pub(super) fn edits(
    sema: &Sema<'_>,
    workspace: &Workspace,
    field: Field,
) -> Option<Result<Vec<Replacement>, Refusal>> {
    let Variant::Struct(owner) = field.parent_def(sema.db) else { return None };
    let plan = || {
        let nodes = workspace.nodes(sema);
        hazards::check_construction(sema, &nodes, owner, field)?;
        let accesses: Vec<_> =
            mentions(sema, &nodes, field)?.iter().filter_map(access).try_collect()?;
        for access in &accesses {
            hazards::check_access(sema, access)?;
        }
        borrows::check(sema, &nodes, &accesses)?;

        let accessors =
            Accessors::plan(sema, workspace.edition(), &nodes, &accesses, owner, field)?;
        let mut edits = rewrite(sema, &accesses, &accessors)?;
        edits.extend(accessors.declare());
        Ok(edits)
    };
    Some(plan())
}

/// The access that the mention `name` belongs to. Literals and patterns are checked elsewhere.
fn access(name: &SyntaxNode) -> Option<Result<ast::FieldExpr, Refusal>> {
    let parent = name.parent()?;
    if parent.kind() == SyntaxKind::OFFSET_OF_EXPR {
        return Some(Err("`offset_of!` names the field, and no accessor can stand in".to_owned()));
    }
    ast::FieldExpr::cast(parent).map(Ok)
}

fn rewrite(
    sema: &Sema<'_>,
    accesses: &[ast::FieldExpr],
    accessors: &Accessors,
) -> Result<Vec<Replacement>, Refusal> {
    let place = |node: &SyntaxNode| written_at(sema, node).ok_or("a macro puts an access together");
    // A macro may use one argument several times, and then the strongest use decides.
    let mut uses = HashMap::<FileRange, Vec<&ast::FieldExpr>>::new();
    for access in accesses {
        uses.entry(place(access.syntax())?).or_default().push(access);
    }

    let mut edits = Vec::new();
    // Outer accesses first, so that their prefixes come before those of accesses within them.
    for (whole, copies) in
        uses.into_iter().sorted_by_key(|(whole, _)| std::cmp::Reverse(whole.range.len()))
    {
        let access = copies[0];
        let name = name_place(sema, access).ok_or("a macro puts an access together")?;
        let mutates = copies.iter().any(|it| {
            matches!(Use::of(sema, (*it).clone().into()).mode, Mode::Write | Mode::Mutate)
        });
        let getter = if mutates { &accessors.mutable } else { &accessors.getter };
        let parent = access.syntax().parent().and_then(ast::Expr::cast);
        let in_macro = sema.hir_file_for(access.syntax()).is_macro();

        if let Some(setter) = accessors.setter.as_ref().filter(|_| !in_macro)
            && let Some(value) = plainly_assigned(sema, access)
        {
            let value = place(value.syntax())?;
            let between = TextRange::new(name.range.start(), value.range.start());
            edits.push(Replacement::replace(
                FileRange { range: between, ..name },
                format!("{setter}("),
            ));
            edits.push(Replacement::after(value, ")"));
        } else if let Some(ast::Expr::RefExpr(borrow)) = parent.clone().filter(|_| !in_macro) {
            let sigil = TextRange::new(borrow.syntax().text_range().start(), whole.range.start());
            edits.push(Replacement::replace(FileRange { range: sigil, ..name }, ""));
            edits.push(Replacement::replace(name, format!("{getter}()")));
        } else {
            let (open, close) =
                if copies.iter().any(|it| is_postfix_base(it)) { ("(*", ")") } else { ("*", "") };
            edits.push(Replacement::before(whole, open));
            edits.push(Replacement::replace(name, format!("{getter}(){close}")));
        }
    }
    Ok(edits)
}

/// Where the field's name or number was typed.
fn name_place(sema: &Sema<'_>, access: &ast::FieldExpr) -> Option<FileRange> {
    let typed = |access: &ast::FieldExpr| written_at(sema, access.name_ref()?.syntax());
    let (place, length) = (typed(access)?, access.name_ref()?.syntax().text_range().len());
    // In a macro's arguments, the `0.1` of `a.0.1` is one token for two accesses.
    let is_second =
        matches!(access.expr(), Some(ast::Expr::FieldExpr(first)) if typed(&first) == Some(place));
    let start =
        if is_second { place.range.end().checked_sub(length)? } else { place.range.start() };
    Some(FileRange { range: TextRange::at(start, length), ..place })
}

/// Whether a postfix operator follows, which binds tighter than the `*` that goes before.
fn is_postfix_base(access: &ast::FieldExpr) -> bool {
    use SyntaxKind::{AWAIT_EXPR, CALL_EXPR, FIELD_EXPR, INDEX_EXPR, METHOD_CALL_EXPR, TRY_EXPR};
    access.syntax().parent().is_some_and(|parent| {
        matches!(
            parent.kind(),
            AWAIT_EXPR | CALL_EXPR | FIELD_EXPR | INDEX_EXPR | METHOD_CALL_EXPR | TRY_EXPR
        ) && parent
            .children()
            .find_map(ast::Expr::cast)
            .is_some_and(|base| base.syntax() == access.syntax())
    })
}

/// The value of `access = value`, where a setter can take its place.
///
/// An assignment evaluates the value first, and a call its receiver. So the receiver must have no
/// effect, and the value must have no way to touch it.
fn plainly_assigned(sema: &Sema<'_>, access: &ast::FieldExpr) -> Option<ast::Expr> {
    let assignment = ast::BinExpr::cast(access.syntax().parent()?)?;
    let (target, value) = (assignment.lhs()?, assignment.rhs()?);
    let root = place::plain_root(sema, &access.expr()?)?;
    let is_harmless = |node: SyntaxNode| match ast::Expr::cast(node) {
        Some(ast::Expr::MacroExpr(_)) => false,
        Some(expression) => place::local(sema, &expression)
            .is_none_or(|local| local != root && !borrows::may_borrow(sema, &local.ty(sema.db))),
        None => true,
    };
    let is_plain = assignment.op_kind()? == BinaryOp::Assignment { op: None }
        && target.syntax() == access.syntax()
        && !assignment.syntax().children_with_tokens().any(|it| it.kind() == SyntaxKind::COMMENT)
        && value.syntax().descendants().all(is_harmless);
    is_plain.then_some(value)
}
