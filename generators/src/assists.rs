//! The contract of each of rust-analyzer's assists, and of its search and replace.

use astgen_core::{
    Contract, Explanation,
    Promise::{self, Compiles, NeverCrashes, Parses},
};

use crate::{
    Entry,
    exemptions::{
        self, always, changes_types, deletes_nothing, drops_branches, falls_through, gives_option,
        goes_on_after_panic, has_callers, has_other_results, leaves_conversions, leaves_error_type,
        leaves_later_uses, leaves_placeholder, leaves_stub, only_moves,
    },
};

/// Assists that promise less than the same behaviour: why, and which failures that explains.
#[rustfmt::skip]
const WEAKER: &[(Promise, &str, Explanation, &[&str])] = &[
    (NeverCrashes, "it leaves a placeholder for the user to fill in", deletes_nothing, &[
        "generate-impl-trait", "generate-trait-impl", "wrap-unwrap-cfg-attr",
    ]),
    (NeverCrashes, "it swaps whatever stands around a comma", deletes_nothing, &[
        "flip-comma",
    ]),
    (NeverCrashes, "it turns any comment into documentation, or the reverse, wherever it stands", deletes_nothing, &[
        "comment-to-doc", "doc-to-comment",
    ]),
    (Parses, "the rule decides what the result means", always, &[
        "ssr",
    ]),
    (Parses, "it swaps operands on purpose, whatever their types", only_moves, &[
        "flip-binexpr", "flip-range-expr",
    ]),
    (Parses, "it removes `mut` whether or not it is needed", changes_types, &[
        "remove-mut",
    ]),
    (Parses, "it drops branches on purpose", drops_branches, &[
        "remove-else-branches", "unwrap-block", "unwrap-branch",
    ]),
    (Parses, "it changes the type of an expression and leaves its uses to the user", changes_types, &[
        "replace-char-with-string", "replace-string-with-char", "unwrap-type-to-generic-arg",
    ]),
    (Parses, "it changes the type of an expression and leaves its uses to the user", gives_option, &[
        "replace-arith-with-checked",
    ]),
    (Parses, "it changes a trait and leaves the callers to the user", leaves_conversions, &[
        "convert-from-to-tryfrom",
    ]),
    (Parses, "it writes a stub that the user completes", leaves_stub, &[
        "add-impl-missing-members", "generate-constant", "generate-deref", "generate-enum-variant",
        "generate-function", "replace-derive-with-manual-impl",
    ]),
    (Parses, "it writes an impl whose bounds or bodies the user adapts", changes_types, &[
        "generate-blanket-trait-impl", "generate-mut-trait-impl",
    ]),
    (Parses, "it adds a lifetime to a type and leaves its uses to the user", changes_types, &[
        "add-lifetime-to-type",
    ]),
    (Parses, "it leaves the `if let` without a body, and later uses outside it", leaves_later_uses, &[
        "replace-let-with-if-let",
    ]),
    (Compiles, "it fills a hole with any term of the right type", deletes_nothing, &[
        "term-search",
    ]),
    (Compiles, "it adds arms that call `todo!`", leaves_placeholder, &[
        "add-missing-match-arms",
    ]),
    (Compiles, "it changes what overflow does, on purpose", goes_on_after_panic, &[
        "replace-arith-with-saturating",
    ]),
    (Compiles, "it changes what the function returns", has_callers, &["wrap-return-type-in-option"]),
    (Compiles, "a failed guard goes on to the next arm and a failed `if` does not, as upstream intends", falls_through, &[
        "move-arm-cond-to-match-guard", "move-guard-to-arm-body",
    ]),
    (Parses, "it leaves `_` for the error type", leaves_error_type, &["wrap-return-type-in-result"]),
    (Parses, "it unwraps constructor calls and leaves other results to the user", has_other_results, &[
        "unwrap-option-return-type", "unwrap-result-return-type",
    ]),
    (Compiles, "it changes when an argument is evaluated, on purpose", only_moves, &[
        "replace-with-eager-method", "replace-with-lazy-method",
    ]),
    (Compiles, "it reorders fields or variants, on which derived traits and evaluation depend", only_moves, &[
        "reorder-fields", "sort-items",
    ]),
    (Compiles, "it changes which tests run, on purpose", only_moves, &["toggle-ignore"]),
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
    "toggle-macro-delimiter", "unmerge-imports", "unmerge-match-arm",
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

pub(crate) const POSITION: &str = "the program prints its own line or column, which an edit moves";

pub(crate) fn entries() -> Vec<Entry> {
    let weaker = WEAKER.iter().flat_map(|(.., names)| *names);
    SAME_BEHAVIOUR.iter().chain(weaker).map(|name| assist(name)).collect()
}

/// The entry of the assist `name`, with its contract and nothing else.
pub(crate) fn assist(name: &'static str) -> Entry {
    let contract = match WEAKER.iter().find(|(.., names)| names.contains(&name)) {
        Some(&(promise, reason, explanation, _)) => {
            Contract::same_behaviour().promising(promise, reason).only_where(explanation)
        }
        None => Contract::same_behaviour(),
    };
    Entry::new(name, contract)
        .in_family(
            SHARED
                .iter()
                .find(|(_, names)| names.iter().any(|it| name.starts_with(it)))
                .map_or(name, |(family, _)| family),
        )
        .except("no-op", "what it would bring about is so already", exemptions::has_nothing_to_do)
        .except_if_explained(
            "placeholder",
            "it leaves a placeholder for the user",
            leaves_placeholder,
        )
        .except_if_explained(
            "main",
            "it was asked to move or change `main`",
            exemptions::breaks_main,
        )
        .except_if_explained(
            "nan",
            "rust-analyzer flips a comparison whatever its type, which matters only for NaN",
            exemptions::flips_float_comparison,
        )
        .except_if_explained("position", POSITION, exemptions::prints_position)
        .except(
            "form",
            "no assist promises to undo another to the letter",
            exemptions::differs_in_form,
        )
        .except_if_explained(
            "drop-order",
            "rust-analyzer does not track when destructors run",
            exemptions::reorders_drops,
        )
}
