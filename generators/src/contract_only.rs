//! The assists of rust-analyzer of which astgen knows only the contract. They are tried on seed
//! programs, in sweeps, on fixtures and everywhere in real code.
//!
//! A file in `refactorings/` takes precedence over the same name here.

use astgen_core::{
    Explanation, Failure,
    Promise::{self, Compiles, NeverCrashes, Parses},
    Refactoring, Trial,
};

use crate::{
    assist::assist,
    entry::Entry,
    exemptions::{
        Controls,
        branches::{DROPPING_REASON, Dropped, drops_branches, leaves_later_uses},
        deletion::deletes_nothing,
        moves::only_moves,
        placeholders::{leaves_placeholder, leaves_stub},
        types::{TYPE_REASON, changes_types, leaves_async_body},
    },
    quick_fixes::errors_mended_by,
};

/// Assists that promise the same behaviour.
#[rustfmt::skip]
const SAME_BEHAVIOUR: &[&str] = &[
    "add-braces", "add-explicit-enum-discriminant", "add-explicit-method-call-deref",
    "add-explicit-type", "add-hash", "add-label-to-loop", "add-return-type", "add-turbo-fish",
    "add-type-ascription", "apply-demorgan-iterator", "auto-import", "bind-unused-param",
    "block-to-line", "convert-char-literal", "convert-integer-literal",
    "convert-into-to-from", "convert-nested-function-to-closure",
    "convert-tuple-return-type-to-struct", "convert-two-arm-bool-match-to-matches-macro",
    "desugar-doc-comment", "expand-glob-reexport",
    "expand-record-rest-pattern", "expand-slice-rest-pattern", "expand-tuple-rest-pattern",
    "expand-tuple-struct-rest-pattern", "fix-visibility", "flip-or-pattern", "flip-trait-bound",
    "generate-default-from-enum-variant", "generate-default-from-new", "generate-doc-example",
    "generate-documentation-template", "generate-enum-as-method", "generate-enum-is-method",
    "generate-enum-try-into-method", "generate-from-impl-for-enum", "generate-impl",
    "generate-is-empty-from-len", "generate-single-field-struct-from", "inline-const-as-literal",
    "into-to-qualified-from", "introduce-named-lifetime", "introduce-named-type-parameter",
    "line-to-block", "make-raw-string", "make-usual-string", "move-bounds-to-where-clause",
    "move-from-mod-rs", "move-to-mod-rs", "normalize-import", "qualify-method-call", "qualify-path",
    "reformat-number-literal", "remove-dbg", "remove-hash", "remove-underscore-from-used-variables",
    "reorder-impl-items", "replace-is-ok-with-if-let-ok", "replace-is-some-with-if-let-some",
    "replace-named-generic-with-impl", "replace-turbofish-with-explicit-type", "split-import",
    "toggle-macro-delimiter", "unnecessary-async",
    "unqualify-method-call", "unwrap-tuple",
];

/// Assists that promise less: what they promise, why, and which failures that reason explains.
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
    (Parses, "it swaps operands on purpose, whatever their types", only_moves, &[
        "flip-binexpr", "flip-range-expr",
    ]),
    (Parses, "it removes `mut` whether or not it is needed", changes_types, &[
        "remove-mut",
    ]),
    (Parses, "it changes a visibility on purpose, whatever else is less visible", exposes_private_item, &[
        "change-visibility",
    ]),
    (Parses, DROPPING_REASON, drops_other_branches, &[
        "unwrap-block", "unwrap-branch",
    ]),
    (Parses, TYPE_REASON, changes_types, &[
        "replace-char-with-string", "replace-string-with-char", "unwrap-type-to-generic-arg",
    ]),
    (Parses, "it writes a stub that the user completes", leaves_stub, &[
        "add-impl-missing-members", "generate-constant", "generate-deref", "generate-enum-variant",
        "generate-function", "replace-derive-with-manual-impl",
    ]),
    (Parses, "it writes an impl whose bounds or bodies the user adapts", changes_types, &[
        "generate-blanket-trait-impl", "generate-mut-trait-impl",
    ]),
    (Parses, "it changes the signature and leaves the body to the user, as upstream documents", leaves_async_body, &[
        "desugar-async-into-impl-future", "sugar-impl-future-into-async",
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
    (Compiles, "it changes when an argument is evaluated, on purpose", only_moves, &[
        "replace-with-eager-method", "replace-with-lazy-method",
    ]),
    (Compiles, "it reorders fields or variants, on which derived traits and evaluation depend", only_moves, &[
        "reorder-fields", "sort-items",
    ]),
    (Compiles, "it changes which tests run, on purpose", only_moves, &[
        "toggle-ignore",
    ]),
];

/// Those of the above that are mostly offered where the code does not build.
#[rustfmt::skip]
const MENDING: &[&str] = &[
    "add-impl-missing-members", "add-lifetime-to-type", "add-missing-match-arms", "auto-import",
    "fix-visibility", "generate-constant", "generate-enum-variant", "generate-function", "qualify-path",
];

pub(crate) fn entries() -> impl Iterator<Item = Entry> {
    let weaker = WEAKER.iter().flat_map(|&(promise, reason, explanation, names)| {
        names.iter().map(move |name| assist(name).promising(promise, reason, explanation))
    });
    let all = SAME_BEHAVIOUR.iter().map(|name| assist(name)).chain(weaker);
    all.map(|it| if MENDING.contains(&it.name()) { mending(it) } else { it })
}

fn mending(assist: Entry) -> Entry {
    let errors = errors_mended_by(assist.name());
    assist.fixing(errors.to_vec())
}

fn drops_other_branches(trial: &Trial<'_>, failure: &Failure) -> Controls {
    drops_branches(trial, failure, Dropped::AllButTargetBlock)
}

fn exposes_private_item(trial: &Trial<'_>, failure: &Failure) -> Controls {
    deletes_nothing(trial, failure).filter(|_| failure.has_error_code(&["E0364", "E0365", "E0446"]))
}
