//! What the code around a place expression does with it.

use ra_ap_hir::{Adjust, AutoBorrow, BindingMode, Local, Mutability, PathResolution, Type};
use ra_ap_syntax::{
    AstNode, SyntaxKind, SyntaxNode,
    ast::{self, BinaryOp, UnaryOp},
    match_ast,
};

use crate::workspace::Sema;

/// From the weakest use to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mode {
    /// Copied or looked at, and no borrow remains.
    Read,
    Borrow,
    /// Assigned, and no borrow remains.
    Write,
    /// Borrowed mutably.
    Mutate,
    Move,
}

/// A use of a place, through all the fields, indices and dereferences that follow it.
pub(super) struct Use {
    pub(super) mode: Mode,
    /// The longest place that starts with the given one.
    pub(super) place: ast::Expr,
    /// The field accesses on the way there.
    pub(super) fields: Vec<ast::FieldExpr>,
    /// Whether a pattern or a struct update takes only parts of it.
    pub(super) partial: bool,
    /// Whether the way leads through a `&mut`.
    pub(super) reborrows: bool,
}

impl Use {
    pub(super) fn of(sema: &Sema<'_>, start: ast::Expr) -> Use {
        let (mut place, mut fields) = (start, Vec::new());
        let (mut behind_pointer, mut reborrows) = (false, false);
        loop {
            let outer = projection(sema, &place);
            let dereferenced = match &outer {
                Some(ast::Expr::ParenExpr(_) | ast::Expr::MacroExpr(_)) => false,
                Some(_) => true,
                None if is_assignee(place.syntax()) => false,
                None => adjustments(sema, &place).iter().any(|it| matches!(it, Adjust::Deref(_))),
            };
            if let Some(ty) = type_of(sema, &place).filter(|_| dereferenced) {
                reborrows |= ty.is_mutable_reference();
                behind_pointer |=
                    ty.is_raw_ptr() || (ty.is_reference() && !ty.is_mutable_reference());
            }
            let Some(outer) = outer else { break };
            fields.extend(ast::FieldExpr::cast(outer.syntax().clone()));
            place = outer;
        }
        // Whatever happens behind a shared reference or a raw pointer only copies the pointer.
        let mode = if behind_pointer { Mode::Read } else { mode(sema, &place) };
        let in_update = place
            .syntax()
            .parent()
            .is_some_and(|it| it.kind() == SyntaxKind::RECORD_EXPR_FIELD_LIST);
        let partial = in_update
            || patterns(sema, &place).iter().any(|it| !matches!(it, ast::Pat::IdentPat(_)));
        Use { mode, place, fields, partial, reborrows }
    }
}

/// The parent of `node`, looking out of a macro's expansion.
pub(super) fn parent(sema: &Sema<'_>, node: &SyntaxNode) -> Option<SyntaxNode> {
    sema.ancestors_with_macros(node.clone()).skip(1).find(|it| it.kind() != SyntaxKind::MACRO_CALL)
}

pub(super) fn type_of<'db>(sema: &Sema<'db>, expression: &ast::Expr) -> Option<Type<'db>> {
    Some(sema.type_of_expr(expression)?.original)
}

/// The variable that `expression` names.
pub(super) fn local<'db>(sema: &Sema<'db>, expression: &ast::Expr) -> Option<Local<'db>> {
    let ast::Expr::PathExpr(path) = expression else { return None };
    match sema.resolve_path(&path.path()?)? {
        PathResolution::Local(local) => Some(local),
        _ => None,
    }
}

/// `place`, then the place that it is a part of, and so on down to a variable or a value.
pub(super) fn bases(place: &ast::Expr) -> impl Iterator<Item = ast::Expr> + use<> {
    std::iter::successors(Some(place.clone()), base)
}

/// The variable that `place` is a part of, if getting there runs none of the program's code.
pub(super) fn plain_root<'db>(sema: &Sema<'db>, place: &ast::Expr) -> Option<Local<'db>> {
    let runs_code = |part: &ast::Expr| match part {
        ast::Expr::IndexExpr(_) => true,
        ast::Expr::PrefixExpr(_)
            if base(part).and_then(|it| type_of(sema, &it)).is_none_or(|it| !it.is_reference()) =>
        {
            true
        }
        _ => adjustments(sema, part).iter().any(|it| matches!(it, Adjust::Deref(Some(_)))),
    };
    if bases(place).any(|part| runs_code(&part)) {
        None
    } else {
        local(sema, &bases(place).last()?)
    }
}

/// The patterns that `scrutinee` is matched against.
pub(super) fn patterns(sema: &Sema<'_>, scrutinee: &ast::Expr) -> Vec<ast::Pat> {
    let Some(parent) = parent(sema, scrutinee.syntax()) else { return Vec::new() };
    match_ast! {
        match parent {
            ast::LetStmt(binding) => binding.pat().into_iter().collect(),
            ast::LetExpr(binding) => binding.pat().into_iter().collect(),
            ast::MatchExpr(matching) => {
                matching.match_arm_list().into_iter().flat_map(|it| it.arms()).filter_map(|arm| arm.pat()).collect()
            },
            _ => Vec::new(),
        }
    }
}

/// Whether `expression` is assigned to, by itself or as part of a destructuring assignment.
pub(super) fn is_assignee(expression: &SyntaxNode) -> bool {
    use SyntaxKind::{
        ARG_LIST, ARRAY_EXPR, CALL_EXPR, PAREN_EXPR, RECORD_EXPR, RECORD_EXPR_FIELD,
        RECORD_EXPR_FIELD_LIST, TUPLE_EXPR,
    };
    let Some(parent) = expression.parent() else { return false };
    match ast::BinExpr::cast(parent.clone()) {
        Some(binary) => {
            binary.op_kind() == Some(BinaryOp::Assignment { op: None })
                && binary.lhs().is_some_and(|it| it.syntax() == expression)
        }
        None => {
            let destructures = matches!(
                parent.kind(),
                ARG_LIST
                    | ARRAY_EXPR
                    | CALL_EXPR
                    | PAREN_EXPR
                    | RECORD_EXPR
                    | RECORD_EXPR_FIELD
                    | RECORD_EXPR_FIELD_LIST
                    | TUPLE_EXPR
            );
            destructures && is_assignee(&parent)
        }
    }
}

fn base(place: &ast::Expr) -> Option<ast::Expr> {
    match place {
        ast::Expr::FieldExpr(it) => it.expr(),
        ast::Expr::IndexExpr(it) => it.base(),
        ast::Expr::ParenExpr(it) => it.expr(),
        ast::Expr::PrefixExpr(it) if it.op_kind() == Some(UnaryOp::Deref) => it.expr(),
        _ => None,
    }
}

/// The place that `place` is the base of.
fn projection(sema: &Sema<'_>, place: &ast::Expr) -> Option<ast::Expr> {
    let outer = ast::Expr::cast(parent(sema, place.syntax())?)?;
    (matches!(outer, ast::Expr::MacroExpr(_)) || base(&outer).as_ref() == Some(place))
        .then_some(outer)
}

fn adjustments(sema: &Sema<'_>, expression: &ast::Expr) -> Vec<Adjust> {
    sema.expr_adjustments(expression).into_iter().flatten().map(|it| it.kind).collect()
}

fn mode(sema: &Sema<'_>, place: &ast::Expr) -> Mode {
    let borrow = |mutable: bool| if mutable { Mode::Mutate } else { Mode::Borrow };
    let by_value = |ty: Option<Type<'_>>| {
        if ty.is_some_and(|ty| ty.is_copy(sema.db)) { Mode::Read } else { Mode::Move }
    };
    let is_scalar = || type_of(sema, place).is_some_and(|ty| ty.is_scalar());

    if is_assignee(place.syntax()) {
        return Mode::Write;
    }
    let parent = parent(sema, place.syntax());
    if let Some(binary) = parent.clone().and_then(ast::BinExpr::cast) {
        match binary.op_kind() {
            // On numbers, the right side is evaluated first and nothing is borrowed.
            Some(BinaryOp::Assignment { .. }) if binary.lhs().as_ref() == Some(place) => {
                return if is_scalar() { Mode::Write } else { Mode::Mutate };
            }
            Some(BinaryOp::CmpOp(_)) => return if is_scalar() { Mode::Read } else { Mode::Borrow },
            _ => {}
        }
    }
    if let Some(reference) = parent.clone().and_then(ast::RefExpr::cast) {
        return borrow(reference.mut_token().is_some());
    }
    if parent.is_some_and(|it| it.kind() == SyntaxKind::FORMAT_ARGS_ARG) {
        return Mode::Borrow;
    }
    let adjusted = adjustments(sema, place).into_iter().find_map(|it| match it {
        Adjust::Borrow(AutoBorrow::Ref(mutability) | AutoBorrow::RawPtr(mutability)) => {
            Some(mutability)
        }
        _ => None,
    });
    if let Some(mutability) = adjusted {
        return borrow(mutability == Mutability::Mut);
    }
    let patterns = patterns(sema, place);
    if patterns.is_empty() {
        return by_value(sema.type_of_expr(place).map(|ty| ty.adjusted()));
    }
    let bindings =
        patterns.iter().flat_map(|it| it.syntax().descendants()).filter_map(ast::IdentPat::cast);
    let modes =
        bindings.filter(|it| sema.resolve_bind_pat_to_const(it).is_none()).map(
            |binding| match sema.binding_mode_of_pat(&binding) {
                Some(BindingMode::Ref(mutability)) => borrow(mutability == Mutability::Mut),
                _ => by_value(sema.type_of_binding_in_pat(&binding)),
            },
        );
    modes.max().unwrap_or(Mode::Read)
}
