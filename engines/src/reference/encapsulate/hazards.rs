//! Uses of a field that no accessor can take over.

use std::collections::HashSet;

use ra_ap_hir::{Adt, Field, Module, ModuleDef, PathResolution, Struct};
use ra_ap_syntax::{AstNode, SyntaxKind, SyntaxNode, ast, match_ast};

use super::{
    Refusal,
    place::{self, Mode, Use},
};
use crate::{
    reference::mention::{unraw, written_at},
    workspace::Sema,
};

/// Checks the literals and patterns of `owner`. They stay as they are, so they must still see the
/// field, and no pattern may give access to it that bypasses the accessors.
pub(super) fn check_construction(
    sema: &Sema<'_>,
    nodes: &[SyntaxNode],
    owner: Struct,
    field: Field,
) -> Result<(), Refusal> {
    let home = owner.module(sema.db).nearest_non_block_module(sema.db);
    let own = [owner.name(sema.db).as_str().to_owned(), "Self".to_owned()];
    let spellings: HashSet<_> = nodes.iter().filter_map(alias).chain(own).collect();
    // Resolving a path infers the whole function around it, so the text is looked at first.
    let may_name = |path: &ast::Path| {
        let last = path.segment().and_then(|it| it.name_ref());
        last.is_some_and(|it| spellings.contains(unraw(it.text())))
    };
    for node in nodes {
        let path = constructor_path(node).filter(may_name);
        let Some(path) = path.filter(|path| names(sema, path, owner)) else { continue };
        let entries = entries(sema, node, field);
        if entries.iter().any(|entry| {
            !matches!(entry.kind(), SyntaxKind::WILDCARD_PAT | SyntaxKind::UNDERSCORE_EXPR)
        }) {
            return Err(format!(
                "a pattern of `{path}` binds or tests the field, and cannot call an accessor"
            ));
        }
        let needs_field = node.kind() != SyntaxKind::RECORD_PAT || !entries.is_empty();
        if needs_field && !is_inside(sema, node, home) {
            return Err(format!(
                "`{path}` is built or taken apart outside its module, which a private field forbids"
            ));
        }
    }
    Ok(())
}

/// The further name that `node` gives to a type or an import.
fn alias(node: &SyntaxNode) -> Option<String> {
    let is_alias = matches!(node.kind(), SyntaxKind::RENAME | SyntaxKind::TYPE_ALIAS);
    let name = node.children().filter(|_| is_alias).find_map(ast::Name::cast)?;
    Some(unraw(name.text()).to_owned())
}

fn constructor_path(node: &SyntaxNode) -> Option<ast::Path> {
    match_ast! {
        match node {
            ast::RecordExpr(it) => it.path(),
            ast::RecordPat(it) => it.path(),
            ast::TupleStructPat(it) => it.path(),
            ast::PathExpr(it) => it.path(),
            _ => None,
        }
    }
}

fn names(sema: &Sema<'_>, path: &ast::Path, owner: Struct) -> bool {
    let adt = match sema.resolve_path(path) {
        Some(PathResolution::Def(ModuleDef::Adt(adt))) => Some(adt),
        Some(PathResolution::Def(ModuleDef::TypeAlias(alias))) => alias.ty(sema.db).as_adt(),
        Some(PathResolution::SelfType(block)) => block.self_ty(sema.db).as_adt(),
        _ => None,
    };
    adt == Some(Adt::Struct(owner))
}

/// What a pattern, or the left side of an assignment, puts in the field's position.
fn entries(sema: &Sema<'_>, node: &SyntaxNode, field: Field) -> Vec<SyntaxNode> {
    let is_field = |name: String| unraw(&name) == field.name(sema.db).as_str();
    let positional = |entries: Vec<SyntaxNode>| {
        let rest = entries.iter().position(|it| it.text() == "..");
        let from_end = field.parent_def(sema.db).fields(sema.db).len() - field.index();
        let at = match rest {
            Some(rest) if field.index() >= rest => {
                entries.len().checked_sub(from_end).filter(|&at| at > rest)
            }
            _ => Some(field.index()),
        };
        at.and_then(|at| entries.get(at).cloned()).into_iter().collect()
    };
    match_ast! {
        match node {
            ast::RecordPat(it) => {
                let fields = it.record_pat_field_list().into_iter().flat_map(|list| list.fields());
                let named = fields.filter(|it| it.field_name().is_some_and(|name| is_field(name.to_string())));
                named.filter_map(|it| Some(it.pat()?.syntax().clone())).collect()
            },
            ast::TupleStructPat(it) => positional(it.fields().map(|it| it.syntax().clone()).collect()),
            ast::RecordExpr(it) => {
                let fields = it.record_expr_field_list().into_iter().flat_map(|list| list.fields());
                let named = fields.filter(|it| it.field_name().is_some_and(|name| is_field(name.to_string())));
                named.filter_map(|it| Some(it.expr()?.syntax().clone())).filter(place::is_assignee).collect()
            },
            _ => {
                let arguments = node.next_sibling().filter(|it| it.kind() == SyntaxKind::ARG_LIST && place::is_assignee(it));
                arguments.map_or_else(Vec::new, |list| positional(list.children().collect()))
            },
        }
    }
}

fn is_inside(sema: &Sema<'_>, node: &SyntaxNode, home: Module) -> bool {
    sema.scope(node).is_some_and(|scope| {
        std::iter::successors(Some(scope.module()), |module| module.parent(sema.db))
            .any(|module| module == home)
    })
}

/// Checks one access by itself.
pub(super) fn check_access(sema: &Sema<'_>, access: &ast::FieldExpr) -> Result<(), Refusal> {
    let whole = ast::Expr::from(access.clone());
    let used = Use::of(sema, whole.clone());
    let ancestors = || sema.ancestors_with_macros(access.syntax().clone());
    let mut receivers = place::bases(&whole).skip(1).filter_map(|base| place::type_of(sema, &base));
    let raw = used
        .place
        .syntax()
        .parent()
        .and_then(ast::RefExpr::cast)
        .is_some_and(|it| it.raw_token().is_some());

    let problem = if !is_typed_whole(sema, access) {
        "is put together by a macro"
    } else if ancestors().filter_map(ast::MacroCall::cast).any(|call| quotes_its_input(sema, &call))
    {
        "is turned into text by a macro"
    } else if used.mode == Mode::Move {
        "moves the value out, and an accessor only lends it"
    } else if ancestors().find_map(constness) == Some(true) {
        "is evaluated at compile time, where an accessor cannot be called"
    } else if raw
        || is_mutable_static(sema, &whole)
        || receivers.any(|ty| ty.is_raw_ptr() || ty.strip_references().is_packed(sema.db))
    {
        "makes no reference now, and one might be invalid"
    } else if used.reborrows
        && used.mode != Mode::Read
        && !is_behind_reference(sema, &whole, used.mode)
    {
        "reborrows through the field, which an accessor would tie to the struct"
    } else {
        return Ok(());
    };
    Err(format!("`{access}` {problem}"))
}

/// Whether the receiver, the dot and the name were typed together, outside any macro's definition.
fn is_typed_whole(sema: &Sema<'_>, access: &ast::FieldExpr) -> bool {
    let Some(place) = written_at(sema, access.syntax()) else { return false };
    let typed = sema.parse_guess_edition(place.file_id).syntax().covering_element(place.range);
    let in_definition = typed.ancestors().any(|it| ast::Macro::can_cast(it.kind()));
    !in_definition && sema.original_range_opt(access.syntax()).is_some()
}

fn quotes_its_input(sema: &Sema<'_>, call: &ast::MacroCall) -> bool {
    let own = sema
        .resolve_macro_call(call)
        .filter(|it| it.module(sema.db).krate(sema.db).origin(sema.db).is_local());
    let definition = own.and_then(|it| sema.source(it)?.value.left());
    definition.is_some_and(|it| it.syntax().to_string().contains("stringify"))
}

/// Whether the code directly inside `node` runs at compile time, if `node` decides that.
fn constness(node: SyntaxNode) -> Option<bool> {
    match_ast! {
        match node {
            ast::Fn(function) => Some(function.const_token().is_some()),
            ast::ClosureExpr(_) => Some(false),
            ast::BlockExpr(block) => block.const_token().map(|_| true),
            _ => {
                let in_repeat_count = node.prev_sibling().is_some()
                    && node.parent().and_then(ast::ArrayExpr::cast).is_some_and(|it| it.semicolon_token().is_some());
                let is_constant = matches!(node.kind(), SyntaxKind::CONST | SyntaxKind::STATIC | SyntaxKind::CONST_ARG);
                (in_repeat_count || is_constant).then_some(true)
            },
        }
    }
}

fn is_mutable_static(sema: &Sema<'_>, access: &ast::Expr) -> bool {
    let Some(ast::Expr::PathExpr(root)) = place::bases(access).last() else { return false };
    let resolved = root.path().and_then(|path| sema.resolve_path(&path));
    matches!(resolved, Some(PathResolution::Def(ModuleDef::Static(it))) if it.is_mut(sema.db))
}

/// Whether the struct is reached through a reference, or may at least be borrowed as `mode` needs.
fn is_behind_reference(sema: &Sema<'_>, access: &ast::Expr, mode: Mode) -> bool {
    let mut receivers = place::bases(access).skip(1).filter_map(|base| place::type_of(sema, &base));
    let root = place::bases(access).last().and_then(|root| place::local(sema, &root));
    receivers.any(|ty| ty.is_reference())
        || (mode == Mode::Write && root.is_some_and(|root| root.is_mut(sema.db)))
}
