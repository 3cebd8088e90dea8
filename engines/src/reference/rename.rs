//! Rename Field.
//!
//! ```text
//! struct S { $0a: u8 }  S { a }.a    ->  struct S { b: u8 }  S { b: a }.b
//! ```

use itertools::Itertools;
use ra_ap_hir::{Field, FieldSource};
use ra_ap_ide::FileRange;
use ra_ap_ide_db::rename::IdentifierKind;
use ra_ap_syntax::{AstNode, SyntaxKind, SyntaxNode, ast, ast::HasName};

use super::{
    Refusal, Replacement,
    mention::{is_name, mentions, written_at},
};
use crate::workspace::{Sema, Workspace};

pub(super) fn edits(
    sema: &Sema<'_>,
    workspace: &Workspace,
    field: Field,
    new_name: &str,
) -> Result<Vec<Replacement>, Refusal> {
    let declared = match sema.source(field).map(|source| source.value) {
        Some(FieldSource::Named(declaration)) => declaration.name(),
        _ => None,
    };
    let declared = declared.ok_or("a positional field has no name")?;
    let name = match IdentifierKind::classify(workspace.edition(), new_name) {
        Ok((name, IdentifierKind::Ident))
            if !["Self", "crate", "super"].contains(&name.as_str()) =>
        {
            name
        }
        _ => return Err(format!("`{new_name}` cannot be the name of a field")),
    };
    if field
        .parent_def(sema.db)
        .fields(sema.db)
        .iter()
        .any(|it| *it != field && it.name(sema.db) == name)
    {
        return Err(format!("there is a field `{new_name}` already"));
    }

    let nodes = workspace.nodes(sema);
    let mut names = mentions(sema, &nodes, field)?;
    names.push(declared.syntax().clone());
    check_dereferences(sema, &nodes, &names, field, name.as_str())?;

    let new_name = name.display(sema.db, workspace.edition()).to_string();
    let edits: Vec<_> = names.iter().map(|node| edit(sema, node, &new_name)).try_collect()?;
    let edits = edits.into_iter().unique_by(|edit| (edit.place, edit.text.clone())).collect_vec();

    // A macro can use one token as this field and as something else.
    let old_name = field.name(sema.db);
    let others =
        nodes.iter().filter(|node| is_name(node, old_name.as_str()) && !names.contains(node));
    let shared = |place: FileRange| edits.iter().any(|edit| edit.place == place);
    if others.filter_map(|node| written_at(sema, node)).any(shared)
        || !edits.iter().map(|it| it.place).all_unique()
    {
        return Err("a macro uses the name for something else as well".to_owned());
    }
    Ok(edits)
}

fn edit(sema: &Sema<'_>, name: &SyntaxNode, new_name: &str) -> Result<Replacement, Refusal> {
    let assembled = || "a macro puts the field's name together".to_owned();
    let in_shorthand = |node: &SyntaxNode| {
        matches!(node.kind(), SyntaxKind::RECORD_EXPR_FIELD | SyntaxKind::RECORD_PAT_FIELD)
    };
    let shorthand = name.ancestors().find(in_shorthand).filter(|entry| {
        entry.last_token() == name.last_token()
            && !entry.children_with_tokens().any(|it| it.kind() == SyntaxKind::COLON)
    });
    let Some(entry) = shorthand else {
        return Ok(Replacement::replace(written_at(sema, name).ok_or_else(assembled)?, new_name));
    };
    // `a` becomes `b: a`, which is right only where the braces were typed around it.
    entry.parent().and_then(|list| written_at(sema, &list)).ok_or_else(assembled)?;
    let value = entry.children().last().and_then(|value| written_at(sema, &value));
    Ok(Replacement::before(value.ok_or_else(assembled)?, format!("{new_name}: ")))
}

/// An access looks through `Deref` for the first field of its name, and must find the same one.
fn check_dereferences(
    sema: &Sema<'_>,
    nodes: &[SyntaxNode],
    renamed: &[SyntaxNode],
    field: Field,
    new_name: &str,
) -> Result<(), Refusal> {
    for access in nodes.iter().cloned().filter_map(ast::FieldExpr::cast) {
        let Some(name) = access.name_ref() else { continue };
        if !renamed.contains(name.syntax()) && !is_name(name.syntax(), new_name) {
            continue;
        }
        let Some(receiver) = access.expr().and_then(|receiver| sema.type_of_expr(&receiver)) else {
            continue;
        };
        let mut fields = receiver
            .original
            .autoderef(sema.db)
            .flat_map(|ty| ty.fields(sema.db))
            .map(|(it, _)| it);
        let found = fields.find(|it| *it == field || it.name(sema.db).as_str() == new_name);
        if found.is_some() && found != sema.resolve_field(&access).and_then(|it| it.left()) {
            return Err(format!("`{access}` would reach another field through `Deref`"));
        }
    }
    Ok(())
}
