//! `if` is inverted, merged, turned into an early exit, or exchanged with `bool::then`.
//!
//! ```text
//! $0if a < b { f() } else { g() }    ->  if a >= b { g() } else { f() }
//! ```

use astgen_core::{Gen, choices};
use astgen_rust::{
    Body, Source, Tag, Tagged,
    branch::{branches, let_chains},
    cursor,
    expression::{conditions, expressions_of, positions_for},
    operand,
    pattern::refutables,
    remarks,
    statement::endings,
};
use quote::quote;

use crate::{
    Entry,
    assists::assist,
    change::Change,
    exemptions,
    staging::{in_any_function, in_plain_function},
    way_back::{at_word, in_place},
};

pub(crate) fn entries() -> Vec<Entry> {
    let local = Change::local;
    vec![
        assist("invert-if")
            .with_sources(two_branches())
            .with_structure(local().keeps("if").check())
            .with_inverse(in_place("invert-if")),
        assist("convert-to-guarded-return")
            .except_if_explained(
                "unwrap",
                "on a plain `let` it unwraps the value, on purpose",
                exemptions::unwraps_binding,
            )
            .with_sources(
                last_if()
                    .labelled("test", "condition")
                    .chain(last_if_let().labelled("test", "pattern")),
            )
            .with_structure(local().keeps("fn").check()),
        assist("merge-nested-if")
            .with_sources(nested_ifs())
            .with_structure(local().fewer("if").check()),
        assist("convert-if-to-bool-then")
            .with_sources(optional_values(false))
            .with_structure(local().fewer("if").check())
            .with_inverse(at_word("convert-bool-then-to-if", &["then"])),
        assist("convert-bool-then-to-if")
            .with_sources(optional_values(true))
            .with_structure(local().more("if").check())
            .with_inverse(at_word("convert-if-to-bool-then", &["if"])),
    ]
}

fn two_branches() -> impl Gen<Item = Source> {
    let chained = choices("chain", [("alone", false), ("after-else", true)]);
    in_plain_function(
        (conditions(), branches(), chained, remarks()),
        |(condition, branch, chained, remark)| {
            let (keyword, condition, branch) =
                (cursor(quote!(if)), operand(condition), branch.around([&quote!(n), &remark]));
            let before = chained.then(|| quote!(if n == 2 { observe(&"two"); } else));
            Body::new(quote!(#before #keyword #condition { #branch } else { observe(&"else"); }))
        },
    )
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

fn nested_ifs() -> impl Gen<Item = Source> {
    in_plain_function(
        (conditions(), conditions().named("inner"), branches(), remarks()),
        |(outer, inner, branch, remark)| {
            let (keyword, outer, inner) = (cursor(quote!(if)), operand(outer), operand(inner));
            let branch = branch.around([&quote!(n), &quote!()]);
            Body::new(quote!(#keyword #outer { #remark if #inner { #branch } }))
        },
    )
}

/// A value if a condition holds, as a call of `then` or else as an `if`.
fn optional_values(is_call: bool) -> impl Gen<Item = Source> {
    let values = expressions_of(Tag::Int).only(|value| !is_call || !value.leaves());
    let variants = choices(
        "variant",
        [("plain", false), (if is_call { "early-return" } else { "none-first" }, true)],
    );
    in_any_function(
        (conditions(), values, variants, positions_for(&[Tag::Show])),
        move |(condition, value, varied, position)| {
            let (condition, keyword) =
                (operand(condition), cursor(if is_call { quote!(then) } else { quote!(if) }));
            Body::new(position.around([&operand(match (is_call, varied) {
                (true, false) => quote!(#condition.#keyword(|| #value)),
                (true, true) => quote!(#condition.#keyword(|| { if n == 1 { return 9; } #value })),
                (false, false) => quote!(#keyword #condition { Some(#value) } else { None }),
                (false, true) => quote!(#keyword #condition { None } else { Some(#value) }),
            })]))
        },
    )
}
