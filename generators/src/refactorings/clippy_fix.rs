//! The fixes that clippy applies to the whole program must keep its behaviour, unless the lint is
//! there to change it.
//!
//! ```text
//! if flag { true } else { false }    ->  flag
//! ```

use astgen_core::{BoxGen, Case, Contract, Failure, Outcome, Trial, Verdict};
use astgen_rust::syntax::of_linted;

use crate::{
    entry::Entry,
    exemptions::{
        inactive_code,
        values::{POSITION_REASON, avoids_panic, prints_position},
    },
    programs::whole_programs::as_whole_programs,
};

const NAME: &str = "clippy-fix";

/// These report code that is taken to be a mistake, or something that it should not do.
#[rustfmt::skip]
const CORRECTING: &[&str] = &[
    "char_indices_as_byte_indices", "dbg_macro", "invisible_characters", "iter_skip_zero",
    "manual_dangling_ptr", "match_str_case_mismatch", "non_octal_unix_permissions", "octal_escapes",
    "possible_missing_comma", "unicode_not_nfc", "unit_hash", "unused_io_amount",
];
/// These move the evaluation of an argument, as their documentation says.
#[rustfmt::skip]
const DEFERRING: &[&str] = &["expect_fun_call", "or_fun_call", "unwrap_or_default"];
/// These trade one rounding for a better one.
const ROUNDING: &[&str] = &["imprecise_flops", "lossy_float_literal", "suboptimal_flops"];
/// These delete comments, or rewrite their words.
const ABOUT_COMMENTS: &[&str] = &["doc_markdown", "empty_docs", "needless_doctest_main"];

pub(super) fn entry(programs: BoxGen<Case>) -> Entry {
    Entry::bare(NAME, Contract::same_behaviour())
        .of_whole_programs()
        .with_rules()
        .with_cases(as_whole_programs(NAME, programs))
        .varying(of_linted)
        .with_engines(&["clippy"])
        .except("correction", "the lint is there to change what the code does", |trial, failure| {
            changes_behaviour(trial, failure, CORRECTING)
        })
        .except(
            "laziness",
            "the lint is there to put off the evaluation of an argument",
            |trial, failure| changes_behaviour(trial, failure, DEFERRING),
        )
        .except(
            "rounding",
            "the lint is there to change how a number is rounded",
            |trial, failure| changes_behaviour(trial, failure, ROUNDING),
        )
        .except("comment", "the lint is about the comment", |trial, failure| {
            failure.verdict == Verdict::CommentLost && is_fix_of(trial, ABOUT_COMMENTS)
        })
        .except("panic", "the input panics, as on overflow, where the result goes on", avoids_panic)
        .except("inactive-code", inactive_code::REASON, inactive_code::breaks)
        .except_if_explained("position", POSITION_REASON, prints_position)
}

fn changes_behaviour(trial: &Trial<'_>, failure: &Failure, lints: &[&str]) -> bool {
    failure.verdict == Verdict::BehaviourChanged && is_fix_of(trial, lints)
}

/// Whether one of `lints` made the edit, or a step of it. Each step is also judged by itself.
fn is_fix_of(trial: &Trial<'_>, lints: &[&str]) -> bool {
    let steps = if let Outcome::Composed(steps) = trial.outcome { &steps[..] } else { &[] };
    let mut rules =
        steps.iter().map(|it| &it.request).chain([&trial.case.request]).flat_map(|it| &it.rule);
    rules.any(|it| {
        lints.contains(&it.to_lowercase().replace('-', "_").trim_start_matches("clippy::"))
    })
}
