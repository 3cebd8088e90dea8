//! Finds the field that a request is about.

use ra_ap_hir::Field;
use ra_ap_ide::FileRange;
use ra_ap_syntax::{AstNode, SyntaxNode, ast, match_ast};

use crate::workspace::Sema;

/// The field that is declared or mentioned at the start of `target`.
pub(crate) fn field_at(sema: &Sema<'_>, target: FileRange) -> Option<Field> {
    let file = sema.parse_guess_edition(target.file_id);
    let tokens: Vec<_> = file.syntax().token_at_offset(target.range.start()).collect();
    let mut expanded = tokens.into_iter().rev().flat_map(|token| sema.descend_into_macros(token));
    expanded.find_map(|token| {
        let declared = |node: SyntaxNode| {
            match_ast! {
                match node {
                    ast::RecordField(field) => sema.to_def(&field),
                    ast::TupleField(field) => sema.to_def(&field),
                    _ => None,
                }
            }
        };
        mentioned(sema, &token.parent()?).or_else(|| token.parent_ancestors().find_map(declared))
    })
}

/// The field that the name `node` refers to, in an access, a literal, a pattern or `offset_of!`.
pub(crate) fn mentioned(sema: &Sema<'_>, node: &SyntaxNode) -> Option<Field> {
    if let Some(name) = ast::Name::cast(node.clone()) {
        return Some(
            sema.resolve_record_pat_field(&ast::RecordPatField::for_field_name(&name)?)?.0,
        );
    }
    let name = ast::NameRef::cast(node.clone())?;
    if let Some(field) = ast::RecordExprField::for_field_name(&name) {
        return Some(sema.resolve_record_field(&field)?.0);
    }
    match_ast! {
        match (node.parent()?) {
            ast::FieldExpr(access) => sema.resolve_field(&access)?.left(),
            ast::RecordPatField(field) => Some(sema.resolve_record_pat_field(&field)?.0),
            ast::OffsetOfExpr(_) => sema.resolve_offset_of_field(&name)?.0.right(),
            _ => None,
        }
    }
}
