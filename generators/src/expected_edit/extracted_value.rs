//! An extracted definition must have the selected expression as its value.
//!
//! ```text
//! f($0a$0 + b);    ->  let var_name = a + b; f(var_name);
//! ```

use astgen_core::{Case, Program, Structure};
use syn::Expr;

use crate::{
    expected_edit::ExpectedEdit,
    syntax_index::{SyntaxIndex, is_same_value, range},
};

/// There is one more definition that starts with `keyword`, and its value is what was selected.
pub(crate) fn defining_selection(
    keyword: &'static str,
) -> impl Fn(&Case, &Program) -> Structure + Send + Sync {
    let change = ExpectedEdit::local().more(keyword).check();
    move |case, after| match change(case, after) {
        Structure::Holds if extracts_another(case, after) => {
            Structure::Wrong("another expression than the selected one was extracted".to_owned())
        }
        structure => structure,
    }
}

/// Whether the new definition has another value than the selected one. This is judged only if the
/// selection is exactly one expression, with or without the punctuation after it. Otherwise the
/// engine is free to choose.
fn extracts_another(case: &Case, after: &Program) -> bool {
    let (old, new) = (SyntaxIndex::of_input(case), SyntaxIndex::of_target_file(case, after));
    let target = &case.request.target;
    let text = case
        .program
        .file(&target.file)
        .and_then(|it| it.get(target.range.clone()))
        .unwrap_or_default();
    let start = target.range.end - text.trim_start().len();
    let end = target.range.start + text.trim_end().trim_end_matches([',', ';']).trim_end().len();
    let Some(selected) = old.expressions.iter().find(|it| range(it) == (start..end)) else {
        return false;
    };
    // What follows `else` cannot be replaced by a name, so the engine has to choose something else.
    let else_branch = |it: &Expr| match it {
        Expr::If(it) => it.else_branch.as_ref().map(|(_, branch)| range(&**branch)),
        _ => None,
    };
    if old.expressions.iter().filter_map(else_branch).any(|it| it == (start..end)) {
        return false;
    }
    // Of a selected `return x` or `break x`, the engine may extract only the `x`.
    let value = match selected {
        Expr::Return(it) => it.expr.as_deref(),
        Expr::Break(it) => it.expr.as_deref(),
        _ => None,
    };
    let values = new.new_values(&old);
    let is_selected = |it: &&Expr| {
        [Some(selected), value].into_iter().flatten().any(|other| is_same_value(it, other))
    };
    !values.is_empty() && !values.iter().any(is_selected)
}
