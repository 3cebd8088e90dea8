//! `match`, `if let` and `let else` turn into one another, and arms are rearranged.
//!
//! ```text
//! $0if let Some(a) = b { f(a) } else { g() }    ->  match b { Some(a) => f(a), None => g() }
//! ```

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

use crate::{
    Entry, assists::assist, change::Change, staging::in_plain_function, way_back::at_word,
};

pub(crate) fn entries() -> Vec<Entry> {
    let local = Change::local;
    let both = |is_match| {
        statements(is_match)
            .labelled("form", "statement")
            .chain(values(is_match).labelled("form", "value"))
    };
    vec![
        assist("replace-if-let-with-match")
            .with_sources(both(false))
            .with_structure(local().more("match").check())
            .with_inverse(at_word("replace-match-with-if-let", &["match"])),
        assist("replace-match-with-if-let")
            .with_sources(both(true))
            .with_structure(local().fewer("match").check())
            .with_inverse(at_word("replace-if-let-with-match", &["if"])),
        assist("convert-let-else-to-match")
            .with_sources(diverging(false))
            .with_structure(local().more("match").check())
            .with_inverse(at_word("convert-match-to-let-else", &["let"])),
        assist("convert-match-to-let-else")
            .with_sources(diverging(true))
            .with_structure(local().fewer("match").more("else").check())
            .with_inverse(at_word("convert-let-else-to-match", &["else"])),
        assist("merge-match-arms")
            .with_sources(shared_arms(false))
            .with_structure(local().fewer("=>").merging().check())
            .with_inverse(at_word("unmerge-match-arm", &["|"])),
        assist("unmerge-match-arm")
            .with_sources(shared_arms(true))
            .with_structure(local().more("=>").check()),
        assist("move-guard-to-arm-body")
            .with_sources(guarded_arms(true))
            .with_structure(local().keeps("match").check())
            .with_inverse(at_word("move-arm-cond-to-match-guard", &["if"])),
        assist("move-arm-cond-to-match-guard")
            .with_sources(guarded_arms(false))
            .with_structure(local().keeps("match").check())
            .with_inverse(at_word("move-guard-to-arm-body", &["if"])),
    ]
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

/// A binding that leaves if its pattern fails, as a `match` or a `let else`.
fn diverging(is_match: bool) -> impl Gen<Item = Source> {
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
fn shared_arms(merged: bool) -> impl Gen<Item = Source> {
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

/// An arm with a condition, as its `guard` or else in its body.
fn guarded_arms(as_guard: bool) -> impl Gen<Item = Source> {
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
