//! `match` expressions, and the `if let`, `let else` and guards that mean the same.

use astgen_core::{Gen, choices};
use astgen_rust::{
    Body, Source, Tag, Tagged,
    branch::{branches, else_branches, exits},
    cursor,
    expression::{conditions, positions_for},
    operand,
    pattern::{alternatives, fallbacks, guards, refutables, unambiguous},
    remarks,
};
use quote::quote;

use crate::programs::function_body::in_plain_function;

/// A two-way branch on a pattern, as a `match` or an `if let`.
pub(crate) fn two_way_branches(is_match: bool) -> impl Gen<Item = Source> {
    statements(is_match)
        .labelled("form", "statement")
        .chain(values(is_match).labelled("form", "value"))
}

/// A two-way branch of type `()`, as a `match` or an `if let`.
fn statements(is_match: bool) -> impl Gen<Item = Source> {
    // Which arm is empty decides which becomes the `if let`.
    let emptied = choices("empty-arm", [("none", ""), ("first", "first"), ("last", "last")])
        .only(|arm| is_match || *arm != "last");
    let (fallbacks, elses) = if is_match {
        (fallbacks(), else_branches().simplest())
    } else {
        (fallbacks().simplest(), else_branches())
    };
    in_plain_function(
        (refutables(), emptied, branches(), fallbacks, elses, remarks()),
        move |(refutable, emptied, branch, fallback, otherwise, remark)| {
            let (scrutinee, pattern, left, bound) = refutable.get();
            let branch = (emptied != "first").then(|| branch.around([&operand(bound), &remark]));
            Body::new(if is_match {
                let (keyword, (fallback, shown)) =
                    (cursor(quote!(match)), fallback.around([&left]));
                let last = (emptied != "last").then(|| quote!(observe(&#shown)));
                quote!(#keyword #scrutinee { #pattern => { #branch } #remark #fallback => { #last } })
            } else {
                let (keyword, otherwise) =
                    (cursor(quote!(if)), otherwise.around([&scrutinee, &left]));
                quote!(#keyword let #pattern = #scrutinee { #branch } #otherwise)
            })
        },
    )
}

/// A two-way branch that gives a value.
fn values(is_match: bool) -> impl Gen<Item = Source> {
    let guards = if is_match { guards() } else { guards().simplest() };
    in_plain_function(
        (refutables(), positions_for(&[Tag::Int]), guards),
        move |(refutable, position, guard)| {
            let (scrutinee, pattern, _, bound) = refutable.get();
            let keyword = cursor(if is_match { quote!(match) } else { quote!(if) });
            Body::new(position.around([&operand(if is_match {
                quote!(#keyword #scrutinee { #pattern #guard => #bound, _ => n + 8 })
            } else {
                quote!(#keyword let #pattern = #scrutinee { #bound } else { n + 8 })
            })]))
        },
    )
}

/// A binding that exits early if its pattern does not match, as a `match` or a `let else`.
pub(crate) fn diverging_bindings(is_match: bool) -> impl Gen<Item = Source> {
    let patterns = refutables().only(|it| !is_match || it.is(Tag::Defines));
    let bindings = choices(
        "binding",
        [("plain", "plain"), ("mutable", "mutable"), ("annotated", "annotated")],
    );
    let (bindings, fallbacks) = if is_match {
        (bindings, fallbacks())
    } else {
        (bindings.simplest(), fallbacks().simplest())
    };
    in_plain_function(
        (patterns, exits(), fallbacks, bindings, remarks()),
        move |(refutable, exit, fallback, binding, remark)| {
            let (scrutinee, pattern, left, bound) = refutable.get();
            if !is_match {
                let (keyword, pattern, bound) =
                    (cursor(quote!(else)), unambiguous(&pattern), operand(bound));
                return Body::new(
                    quote!(#remark let #pattern = #scrutinee #keyword { #exit }; observe(&#bound);),
                );
            }
            let (keyword, fallback) = (cursor(quote!(let)), fallback.around([&left]).0);
            let (declared, changed) = match binding {
                "mutable" => (quote!(mut got), quote!(got += 1;)),
                "annotated" => (quote!(got: u32), quote!()),
                _ => (quote!(got), quote!()),
            };
            Body::new(
                quote!(#remark #keyword #declared = match #scrutinee { #pattern => local, #fallback => #exit }; #changed observe(&(got + n));),
            )
        },
    )
}

/// Two patterns with one body, in one arm if `merged`.
pub(crate) fn shared_arms(merged: bool) -> impl Gen<Item = Source> {
    let (bodies, guards) =
        (choices("second-body", [("same", false), ("different", true)]), guards());
    let (bodies, guards) =
        if merged { (bodies.simplest(), guards) } else { (bodies, guards.simplest()) };
    in_plain_function(
        (alternatives(), branches(), guards, bodies, remarks()),
        move |(alternative, branch, guard, differs, remark)| {
            let (scrutinee, first, second, bound) = alternative.get();
            let (body, bar) = (branch.around([&bound, &quote!()]), cursor(quote!(|)));
            let arms = if merged {
                quote!(#remark #first #bar #second #guard => { #body })
            } else {
                let (first, extra) = (cursor(first), differs.then(|| quote!(observe(&"second");)));
                quote!(#first => { #body } #remark #second => { #extra #body })
            };
            Body::new(quote!(match #scrutinee { #arms _ => observe(&"rest") }))
                .refused_if(differs, "the arms do different things")
        },
    )
}

/// An arm with a condition, which is its guard if `as_guard`, and otherwise an `if` in its body.
pub(crate) fn guarded_arms(as_guard: bool) -> impl Gen<Item = Source> {
    let rests =
        choices("rest", [("empty", "empty"), ("same-pattern", "same"), ("catch-all", "all")]);
    in_plain_function(
        (refutables(), conditions(), branches(), rests, remarks()),
        move |(refutable, condition, branch, rest, remark)| {
            let (scrutinee, pattern, _, bound) = refutable.get();
            let (keyword, condition, body) =
                (cursor(quote!(if)), operand(condition), branch.around([&operand(bound), &remark]));
            let last = (rest != "empty").then(|| quote!(observe(&"rest");));
            let arms = match (as_guard, rest == "same") {
                (true, true) => {
                    quote!(#pattern #keyword #condition => { #body } #pattern => observe(&"else"),)
                }
                (true, false) => quote!(#pattern #keyword #condition => { #body }),
                (false, true) => {
                    quote!(#pattern => #keyword #condition { #body } else { observe(&"else") },)
                }
                (false, false) => quote!(#pattern => #keyword #condition { #body },),
            };
            Body::new(quote!(match #scrutinee { #arms _ => { #last } }))
        },
    )
}
