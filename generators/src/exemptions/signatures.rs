//! A function that gets another signature, or another place, while its users stay as they are.
//!
//! ```text
//! fn f() -> $0u8 { 1 }    ->  fn f_alone() -> $0u8 { 1 }  fn f() -> u8 { 1 }
//! ```

use astgen_core::{Control, Failure, Promise, Trial, Verdict};
use astgen_rust::syntax::lex;
use itertools::Itertools;
use syn::{Block, Expr, Stmt};

use super::{
    Controls,
    deletion::keeps_code,
    edit::{edited, insert, source},
    rustc_report::{is_about_main, mentions_return_type},
};
use crate::syntax_index::{SyntaxIndex, holds, range, words};

/// The reason that [`has_callers`] tests.
pub(crate) const CALLERS_REASON: &str = "it leaves the callers and the trait to the user";

/// The reason that [`has_other_results`] tests.
pub(crate) const OTHER_RESULTS_REASON: &str =
    "it unwraps constructor calls and leaves other results to the user";

const SUFFIX: &str = "_alone";
const DIVERGING: &[&str] = &["panic", "todo", "unimplemented", "unreachable"];

/// The function whose signature holds the target is mentioned elsewhere, or belongs to a trait. In
/// the control the refactoring is applied to a copy of the function that nothing mentions.
pub(crate) fn has_callers(trial: &Trial<'_>, failure: &Failure) -> Controls {
    (failure.breaks > Promise::Parses && keeps_code(trial)).then_some(())?;
    let (case, nodes) = (trial.case, SyntaxIndex::of_input(trial.case));
    let target = &case.request.target.range;
    if nodes
        .around(target)
        .any(|it| matches!(it, Expr::Closure(it) if holds(&range(&it.output), target)))
    {
        // A closure's callers cannot be given a copy, so an error counts if it names a type.
        return failure.compile_error().is_none_or(mentions_return_type).then(Vec::new);
    }
    let function = nodes.function_around(target)?;
    let name = &function.signature.ident;
    let tokens = case.program.files().flat_map(|(_, text)| lex(text).unwrap_or_default());
    // These errors say that the signature no longer matches the one in a trait.
    let is_required = failure.has_error_code(&["E0053", "E0271"]);
    (name == "main" || is_required || tokens.filter(|it| *name == it.text).count() > 1)
        .then_some(())?;
    let copy = format!("\n{}", source(case).get(function.range.clone())?);
    let edits = vec![insert(range(name).end, SUFFIX), insert(function.range.end, copy)];
    Some(edited(case, edits).map(Control::WithoutExcuse).into_iter().collect())
}

/// `main` was moved, or got another signature. The control asks the same of another function.
pub(crate) fn breaks_main(trial: &Trial<'_>, failure: &Failure) -> Controls {
    is_about_main(failure.compile_error()?).then_some(())?;
    let has_main =
        |text| SyntaxIndex::of_file(text).functions.iter().any(|it| it.signature.ident == "main");
    trial.after()?.files().any(|(_, text)| has_main(text)).then_some(())?;
    let (case, nodes) = (trial.case, SyntaxIndex::of_input(trial.case));
    let main = nodes.functions.iter().find(|it| it.signature.ident == "main");
    let control = main.and_then(|main| {
        let mut control = edited(case, vec![insert(range(&main.signature.ident).end, SUFFIX)])?;
        let text = format!("{}\nfn main() {{}}\n", source(&control));
        control.program.set_file(&case.request.target.file, text);
        Some(Control::WithoutExcuse(control))
    });
    Some(control.into_iter().collect())
}

/// The function whose return type was unwrapped has a `?`, or a result that is no `Some(..)` or
/// `Ok(..)`.
pub(crate) fn has_other_results(trial: &Trial<'_>, failure: &Failure) -> Controls {
    (failure.verdict == Verdict::DoesNotCompile && keeps_code(trial)).then_some(())?;
    let (nodes, target) = (SyntaxIndex::of_input(trial.case), &trial.case.request.target.range);
    let closure = nodes.around(target).find_map(|it| match it {
        Expr::Closure(it) if holds(&range(&it.output), target) => Some((*it.body).clone()),
        _ => None,
    });
    let function = nodes.function_around(target).and_then(|it| it.body.as_ref());
    let body = closure.or(function.map(|body| syn::parse_quote!(#body)))?;

    let inside = SyntaxIndex::of_expression(&body);
    let is_own = |it: &&Expr| {
        let place = range(it);
        !inside.around(&place).any(|it| matches!(it, Expr::Closure(_) | Expr::Async(_)))
            && inside.function_around(&place).is_none()
    };
    let own = inside.expressions.iter().filter(is_own).collect_vec();
    let returns_other = |it: &&Expr| match it {
        Expr::Return(it) => it.expr.as_deref().is_some_and(is_other_result),
        _ => matches!(it, Expr::Try(_)),
    };
    (is_other_result(&body) || own.iter().any(returns_other)).then(Vec::new)
}

fn is_other_result(result: &Expr) -> bool {
    let is_diverging = |call: &syn::Macro| DIVERGING.iter().any(|it| call.path.is_ident(it));
    let ends_otherwise = |block: &Block| match block.stmts.last() {
        Some(Stmt::Expr(tail, None)) => is_other_result(tail),
        Some(Stmt::Macro(it)) => it.semi_token.is_none() && !is_diverging(&it.mac),
        _ => false,
    };
    let breaks_otherwise = || {
        SyntaxIndex::of_expression(result).expressions.iter().any(
            |it| matches!(it, Expr::Break(it) if it.expr.as_deref().is_some_and(is_other_result)),
        )
    };
    match result {
        Expr::Call(it) => !matches!(words(&it.func).concat().as_str(), "Some" | "Ok"),
        Expr::Block(it) => ends_otherwise(&it.block) || it.label.is_some() && breaks_otherwise(),
        Expr::Unsafe(it) => ends_otherwise(&it.block),
        Expr::Paren(it) => is_other_result(&it.expr),
        Expr::If(it) => {
            ends_otherwise(&it.then_branch)
                || it.else_branch.as_ref().is_some_and(|(_, it)| is_other_result(it))
        }
        Expr::Match(it) => it.arms.iter().any(|arm| is_other_result(&arm.body)),
        Expr::Loop(_) => breaks_otherwise(),
        Expr::Macro(it) => !is_diverging(&it.mac),
        Expr::Return(_) | Expr::Break(_) | Expr::Continue(_) => false,
        _ => true,
    }
}
