//! Finds what a request needs and minicore, the stand-in for std, lacks. With such a gap, the
//! engine's answers are guesses, and judging them would raise false alarms.

use std::collections::HashSet;

use ra_ap_ide::FileRange;
use ra_ap_syntax::{AstNode, SyntaxKind, SyntaxNode, ast, match_ast};

use super::{Sema, Workspace};

/// The first thing that matters to a request at `target` and that does not resolve.
///
/// What does not matter is the body of a free function that the target does not touch and that
/// uses nothing of the rest of the program, such as one that only prints its argument.
pub(super) fn first_unknown(
    sema: &Sema<'_>,
    workspace: &Workspace,
    target: FileRange,
) -> Option<String> {
    let nodes = workspace.nodes(sema);
    let declared: HashSet<_> = nodes.iter().filter_map(item_name).collect();
    let is_aside = |function: &ast::Fn| {
        let text = function.body().map(|body| body.to_string()).unwrap_or_default();
        let place = sema.original_range(function.syntax());
        let targeted =
            sema.parse_guess_edition(target.file_id).syntax().token_at_offset(target.range.start());
        let name = item_name(function.syntax());
        function.syntax().parent().is_some_and(|parent| parent.kind() == SyntaxKind::SOURCE_FILE)
            && (place.file_id.file_id(sema.db) != target.file_id
                || place.range.intersect(target.range).is_none())
            && targeted.into_iter().all(|token| Some(token.text()) != name.as_deref())
            && !text
                .split(|c: char| c != '_' && !c.is_alphanumeric())
                .any(|word| declared.contains(word))
    };
    let aside: Vec<_> = nodes
        .iter()
        .cloned()
        .filter_map(ast::Fn::cast)
        .filter(is_aside)
        .filter_map(|it| it.body())
        .collect();
    let matters = |node: &&SyntaxNode| {
        !sema
            .ancestors_with_macros((*node).clone())
            .any(|ancestor| aside.iter().any(|body| *body.syntax() == ancestor))
    };
    let unknown = nodes.iter().filter(|node| !resolves(sema, node)).find(matters)?;
    let name =
        ast::MacroCall::cast(unknown.clone()).and_then(|call| Some(format!("{}!", call.path()?)));
    Some(name.unwrap_or_else(|| unknown.to_string().lines().next().unwrap_or_default().to_owned()))
}

/// The name that `node` declares, unless it is local to a function.
fn item_name(node: &SyntaxNode) -> Option<String> {
    let declares = ast::Item::can_cast(node.kind())
        || matches!(node.kind(), SyntaxKind::RECORD_FIELD | SyntaxKind::VARIANT);
    let name = node.children().find_map(ast::Name::cast).filter(|_| declares)?;
    Some(name.text().trim_start_matches("r#").to_owned())
}

pub(crate) fn resolves(sema: &Sema<'_>, node: &SyntaxNode) -> bool {
    match_ast! {
        match node {
            ast::MacroCall(call) => sema.resolve_macro_call(&call).is_some(),
            ast::Meta(meta) => sema.resolve_derive_macro(&meta).is_none_or(|all| all.iter().all(Option::is_some)),
            ast::Path(path) => {
                let elsewhere = node.ancestors().any(|it| matches!(it.kind(), SyntaxKind::ATTR | SyntaxKind::MACRO_CALL));
                elsewhere || sema.resolve_path(&path).is_some()
            },
            ast::MethodCallExpr(call) => sema.resolve_method_call(&call).is_some(),
            ast::Expr(expression) => sema.type_of_expr(&expression).is_none_or(|ty| !ty.original.contains_unknown()),
            _ => true,
        }
    }
}
