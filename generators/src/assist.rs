//! The contract that all of rust-analyzer's assists start from.

use astgen_core::{Contract, Failure, Trial, Verdict};

use crate::{
    entry::Entry,
    exemptions::{
        inactive_code,
        no_op::flips_equal_sides,
        placeholders::leaves_placeholder,
        signatures::breaks_main,
        values::{POSITION_REASON, flips_float_comparison, prints_position, reorders_drops},
    },
};

/// The assist `name`, which promises the same behaviour, with the exemptions that every assist has.
pub(crate) fn assist(name: &'static str) -> Entry {
    assist_with_no_op(name, flips_equal_sides)
}

/// Like [`assist`], where `is_no_op` says when the assist is right to change nothing.
pub(crate) fn assist_with_no_op(
    name: &'static str,
    is_no_op: fn(&Trial<'_>, &Failure) -> bool,
) -> Entry {
    Entry::bare(name, Contract::same_behaviour())
        .except("no-op", "what it would bring about is so already", is_no_op)
        .except_if_explained(
            "placeholder",
            "it leaves a placeholder for the user",
            leaves_placeholder,
        )
        .except_if_explained("main", "it was asked to move or change `main`", breaks_main)
        .except_if_explained(
            "nan",
            "rust-analyzer flips a comparison whatever its type, which matters only for NaN",
            flips_float_comparison,
        )
        .except_if_explained("position", POSITION_REASON, prints_position)
        .except("form", "no assist promises to undo another to the letter", |_, failure| {
            failure.verdict == Verdict::InverseDiffers
        })
        .except_if_explained(
            "drop-order",
            "rust-analyzer does not track when destructors run",
            reorders_drops,
        )
        .except("inactive-code", inactive_code::REASON, inactive_code::breaks)
}
