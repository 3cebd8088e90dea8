//! The contract of each of rust-analyzer's assists, and of its search and replace.

use astgen_core::{
    Contract,
    Promise::{self, Compiles, NeverCrashes, Parses},
    Verdict,
};

use crate::{Entry, exemptions};

/// Assists that promise less than the same behaviour, and why.
#[rustfmt::skip]
const WEAKER: &[(Promise, &str, &[&str])] = &[
    (NeverCrashes, "it leaves a placeholder for the user to fill in", &[
        "generate-impl-trait", "generate-trait-impl", "wrap-unwrap-cfg-attr",
    ]),
    (NeverCrashes, "it swaps whatever stands around a comma", &[
        "flip-comma",
    ]),
    (NeverCrashes, "it turns any comment into documentation, or the reverse, wherever it stands", &[
        "comment-to-doc", "doc-to-comment",
    ]),
    (Parses, "the rule decides what the result means", &[
        "ssr",
    ]),
    (Parses, "it swaps operands on purpose, whatever their types", &[
        "flip-binexpr", "flip-range-expr",
    ]),
    (Parses, "it removes `mut` whether or not it is needed", &[
        "remove-mut",
    ]),
    (Parses, "it drops branches on purpose", &[
        "remove-else-branches", "unwrap-block", "unwrap-branch",
    ]),
    (Parses, "it changes the type of an expression and leaves its uses to the user", &[
        "replace-arith-with-checked", "replace-char-with-string", "replace-string-with-char",
        "unwrap-type-to-generic-arg",
    ]),
    (Parses, "it changes a trait and leaves the callers to the user", &["convert-from-to-tryfrom"]),
    (Parses, "it writes a stub that the user completes", &[
        "add-impl-missing-members", "generate-blanket-trait-impl", "generate-constant",
        "generate-deref", "generate-enum-variant", "generate-function", "generate-mut-trait-impl",
        "replace-derive-with-manual-impl",
    ]),
    (Parses, "it adds a lifetime to a type and leaves its uses to the user", &[
        "add-lifetime-to-type",
    ]),
    (Parses, "it leaves the `if let` without a body, and later uses outside it", &[
        "replace-let-with-if-let",
    ]),
    (Compiles, "it fills a hole with any term of the right type", &[
        "term-search",
    ]),
    (Compiles, "it adds arms that call `todo!`", &[
        "add-missing-match-arms",
    ]),
    (Compiles, "it changes what overflow does, on purpose", &["replace-arith-with-saturating"]),
    (Compiles, "it changes what the function returns", &["wrap-return-type-in-option"]),
    (Compiles, "a failed guard goes on to the next arm and a failed `if` does not, as upstream intends", &[
        "move-arm-cond-to-match-guard", "move-guard-to-arm-body",
    ]),
    (Parses, "it leaves `_` for the error type", &["wrap-return-type-in-result"]),
    (Parses, "it unwraps constructor calls and leaves other results to the user", &[
        "unwrap-option-return-type", "unwrap-result-return-type",
    ]),
    (Compiles, "it changes when an argument is evaluated, on purpose", &[
        "replace-with-eager-method", "replace-with-lazy-method",
    ]),
    (Compiles, "it reorders fields or variants, on which derived traits and evaluation depend", &[
        "reorder-fields", "sort-items",
    ]),
];

#[rustfmt::skip]
const SAME_BEHAVIOUR: &[&str] = &[
    "add-braces", "add-explicit-enum-discriminant", "add-explicit-method-call-deref",
    "add-explicit-type", "add-hash", "add-impl-default-members", "add-label-to-loop",
    "add-return-type", "add-turbo-fish", "add-type-ascription", "apply-demorgan",
    "apply-demorgan-iterator", "auto-import", "bind-unused-param", "block-to-line",
    "change-visibility", "convert-bool-then-to-if", "convert-bool-to-enum", "convert-char-literal",
    "convert-closure-to-fn", "convert-for-loop-to-while-let", "convert-for-loop-with-for-each",
    "convert-if-to-bool-then", "convert-integer-literal", "convert-into-to-from",
    "convert-iter-for-each-to-for", "convert-let-else-to-match", "convert-match-to-let-else",
    "convert-named-struct-to-tuple-struct", "convert-nested-function-to-closure",
    "convert-range-for-to-while", "convert-to-guarded-return",
    "convert-tuple-return-type-to-struct", "convert-tuple-struct-to-named-struct",
    "convert-two-arm-bool-match-to-matches-macro", "convert-while-to-loop",
    "destructure-struct-binding", "destructure-tuple-binding",
    "destructure-tuple-binding-in-sub-pattern", "desugar-async-into-impl-future",
    "desugar-doc-comment", "desugar-try-expr-let-else", "desugar-try-expr-match",
    "expand-glob-import", "expand-glob-reexport", "expand-record-rest-pattern",
    "expand-slice-rest-pattern", "expand-tuple-rest-pattern", "expand-tuple-struct-rest-pattern",
    "extract-constant", "extract-expressions-from-format-string", "extract-function",
    "extract-module", "extract-static", "extract-struct-from-enum-variant", "extract-type-alias",
    "extract-variable", "fix-visibility", "flip-or-pattern", "flip-trait-bound",
    "generate-default-from-enum-variant", "generate-default-from-new", "generate-delegate-methods",
    "generate-delegate-trait", "generate-derive", "generate-doc-example",
    "generate-documentation-template", "generate-enum-as-method", "generate-enum-is-method",
    "generate-enum-try-into-method", "generate-fn-type-alias-named",
    "generate-fn-type-alias-unnamed", "generate-from-impl-for-enum", "generate-getter",
    "generate-getter-mut", "generate-impl", "generate-is-empty-from-len", "generate-new",
    "generate-setter", "generate-single-field-struct-from", "generate-trait-from-impl",
    "inline-call", "inline-const-as-literal", "inline-into-callers", "inline-local-variable",
    "inline-macro", "inline-type-alias", "inline-type-alias-uses", "into-to-qualified-from",
    "introduce-named-lifetime", "introduce-named-type-parameter", "invert-if", "line-to-block",
    "make-raw-string", "make-usual-string", "merge-imports", "merge-match-arms", "merge-nested-if",
    "move-bounds-to-where-clause", "move-const-to-impl",
    "move-from-mod-rs", "move-module-to-file", "move-to-mod-rs",
    "normalize-import", "promote-local-to-const", "pull-assignment-up", "qualify-method-call",
    "qualify-path", "reformat-number-literal", "remove-dbg", "remove-hash", "remove-parentheses",
    "remove-underscore-from-used-variables", "remove-unused-imports", "remove-unused-param",
    "reorder-impl-items", "replace-arith-with-strict",
    "replace-arith-with-wrapping", "replace-if-let-with-match", "replace-is-ok-with-if-let-ok",
    "replace-is-some-with-if-let-some", "replace-match-with-if-let",
    "replace-named-generic-with-impl", "replace-qualified-name-with-use",
    "replace-turbofish-with-explicit-type", "split-import", "sugar-impl-future-into-async",
    "toggle-ignore", "toggle-macro-delimiter", "unmerge-imports", "unmerge-match-arm",
    "unnecessary-async", "unqualify-method-call", "unwrap-tuple",
];

/// Assists that share a handler, by the start of their names. One fix mends them all.
const SHARED: &[(&str, &[&str])] = &[
    ("extract-constant", &["extract-static"]),
    ("generate-fn-type-alias", &["generate-fn-type-alias"]),
    ("generate-getter", &["generate-getter", "generate-setter"]),
    ("inline-call", &["inline-into-callers"]),
    ("inline-type-alias", &["inline-type-alias"]),
    ("replace-arith", &["replace-arith"]),
    ("unwrap-return-type", &["unwrap-option", "unwrap-result"]),
    ("wrap-return-type", &["wrap-return-type"]),
];

pub(crate) fn entries() -> Vec<Entry> {
    let weaker = WEAKER.iter().flat_map(|(.., names)| *names);
    SAME_BEHAVIOUR.iter().chain(weaker).map(|name| assist(name)).collect()
}

/// The entry of the assist `name`, with its contract and nothing else.
pub(crate) fn assist(name: &'static str) -> Entry {
    let contract = match WEAKER.iter().find(|(.., names)| names.contains(&name)) {
        Some(&(promise, reason, _)) => Contract::same_behaviour().promising(promise, reason),
        None => Contract::same_behaviour(),
    };
    Entry::new(name, contract)
        .in_family(
            SHARED
                .iter()
                .find(|(_, names)| names.iter().any(|it| name.starts_with(it)))
                .map_or(name, |(family, _)| family),
        )
        .except("no-op", "it may swap equal things, or only move the cursor", |trial, failure| {
            let name = &trial.case.request.refactoring;
            failure.verdict == Verdict::EmptyEdit
                && (name.starts_with("flip-") || name == "generate-derive")
        })
        .except(
            "placeholder",
            "it leaves a placeholder for the user",
            exemptions::leaves_placeholder,
        )
        .except("main", "it was asked to move or change `main`", exemptions::breaks_main)
        .except(
            "nan",
            "rust-analyzer flips a comparison whatever its type, which matters only for NaN",
            exemptions::flips_float_comparison,
        )
        .except(
            "form",
            "no assist promises to undo another to the letter",
            exemptions::differs_in_form,
        )
        .except(
            "drop-order",
            "rust-analyzer does not track when destructors run",
            exemptions::reorders_drops,
        )
}
