//! An `if` at the end of a function or a loop becomes an early exit.
//!
//! ```text
//! $0if n < 2 { g(); }    ->  if n >= 2 { return; } g();
//! ```

use astgen_core::{Failure, Gen, Promise, Trial, Verdict};
use astgen_rust::{
    Body, Source, Tagged,
    branch::{branches, let_chains},
    cursor,
    expression::conditions,
    operand,
    pattern::refutables,
    remarks,
    statement::endings,
};
use quote::quote;
use syn::Expr;

use crate::{
    assist::assist,
    entry::Entry,
    exemptions::{Controls, branches::leaves_later_uses, deletion::keeps_code},
    expected_edit::ExpectedEdit,
    programs::function_body::{in_any_function, in_plain_function},
    syntax_index::SyntaxIndex,
};

pub(super) fn entry() -> Entry {
    assist("convert-to-guarded-return")
        .except_if_explained(
            "unwrap",
            "on a plain `let` it unwraps the value, on purpose",
            unwraps_binding,
        )
        .with_sources(
            last_if()
                .labelled("test", "condition")
                .chain(last_if_let().labelled("test", "pattern")),
        )
        .with_structure(ExpectedEdit::local().keeps("fn").check())
}

fn last_if() -> impl Gen<Item = Source> {
    let placed = endings().dependent(|ending| branches().only(|branch| branch.fits(ending)));
    in_any_function((conditions(), placed, remarks()), |(condition, (ending, branch), remark)| {
        let (keyword, condition, branch) =
            (cursor(quote!(if)), operand(condition), branch.around([&quote!(n), &remark]));
        Body::new(ending.around([&quote!(#keyword #condition { #branch })])).last()
    })
}

fn last_if_let() -> impl Gen<Item = Source> {
    let placed = endings().dependent(|ending| branches().only(|branch| branch.fits(ending)));
    in_plain_function(
        (refutables(), let_chains(), placed),
        |(refutable, chain, (ending, branch))| {
            let (scrutinee, pattern, _, bound) = refutable.get();
            let (keyword, branch) =
                (cursor(quote!(if)), branch.around([&operand(bound), &quote!()]));
            let test = chain.around([&quote!(let #pattern = #scrutinee), &quote!(n < 2)]);
            Body::new(ending.around([&quote!(#keyword #test { #branch })])).last()
        },
    )
}

/// The target is a `let` with no `else`, and the result has added one.
fn unwraps_binding(trial: &Trial<'_>, failure: &Failure) -> Controls {
    let has_else = |it: &&syn::Local| it.init.as_ref().is_some_and(|init| init.diverge.is_some());
    let (before, after) = (
        SyntaxIndex::of_input(trial.case),
        SyntaxIndex::of_target_file(trial.case, trial.after()?),
    );
    let ifs = |nodes: &SyntaxIndex| {
        nodes.expressions.iter().filter(|it| matches!(it, Expr::If(_))).count()
    };
    let elses = |nodes: &SyntaxIndex| nodes.locals.iter().filter(has_else).count();
    (ifs(&after) == ifs(&before) && elses(&after) > elses(&before) && keeps_code(trial))
        .then_some(())?;
    // The variable has another type in the result, so a compile error is explained only by a later
    // use of it. A change of behaviour is explained by the early return.
    match failure.verdict == Verdict::DoesNotCompile && failure.breaks > Promise::Parses {
        true => leaves_later_uses(trial, failure),
        false => Some(Vec::new()),
    }
}
