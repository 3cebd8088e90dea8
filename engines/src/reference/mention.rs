//! The places that name a field, inside macros too.

use ra_ap_hir::{Field, InFile};
use ra_ap_ide::FileRange;
use ra_ap_syntax::{AstNode, SyntaxKind, SyntaxNode, ast};

use super::Refusal;
use crate::{field::mentioned, workspace::Sema};

/// The name nodes among `nodes` that refer to `field`. Refuses if there may be more.
pub(super) fn mentions(
    sema: &Sema<'_>,
    nodes: &[SyntaxNode],
    field: Field,
) -> Result<Vec<SyntaxNode>, Refusal> {
    let name = field.name(sema.db);
    let mut mentions = Vec::new();
    for node in nodes {
        if is_name(node, name.as_str()) {
            match mentioned(sema, node) {
                Some(found) if found == field => mentions.push(node.clone()),
                None if may_be_field(sema, node) => {
                    let access = node.parent().unwrap_or_else(|| node.clone());
                    return Err(format!("it is not clear which field `{access}` means"));
                }
                _ => {}
            }
        } else if let Some(call) = ast::MacroCall::cast(node.clone())
            && node
                .descendants_with_tokens()
                .any(|it| it.as_token().is_some_and(|it| unraw(it.text()) == name.as_str()))
            && sema.expand_macro_call(&call).is_none()
        {
            return Err(format!(
                "the macro call `{call}` may use the field, and cannot be expanded"
            ));
        }
    }
    Ok(mentions)
}

pub(super) fn is_name(node: &SyntaxNode, name: &str) -> bool {
    matches!(node.kind(), SyntaxKind::NAME | SyntaxKind::NAME_REF)
        && node.first_token().is_some_and(|token| unraw(token.text()) == name)
}

pub(super) fn unraw(name: &str) -> &str {
    name.strip_prefix("r#").unwrap_or(name)
}

/// Where `node` was typed, whether in a macro's arguments or in its definition. `None` if its
/// tokens come from different places.
pub(super) fn written_at(sema: &Sema<'_>, node: &SyntaxNode) -> Option<FileRange> {
    let (place, _) = InFile::new(sema.hir_file_for(node), node).original_file_range_opt(sema.db)?;
    Some(place.into_file_id(sema.db))
}

/// Whether an unresolved name stands where a field would, as it does in code that `cfg` leaves out.
fn may_be_field(sema: &Sema<'_>, node: &SyntaxNode) -> bool {
    if let Some(access) = node.parent().and_then(ast::FieldExpr::cast) {
        return sema.resolve_field(&access).is_none();
    }
    match ast::NameLike::cast(node.clone()) {
        Some(ast::NameLike::Name(name)) => ast::RecordPatField::for_field_name(&name).is_some(),
        Some(ast::NameLike::NameRef(name)) => {
            ast::RecordExprField::for_field_name(&name).is_some()
                || ast::RecordPatField::for_field_name_ref(&name).is_some()
        }
        _ => false,
    }
}
