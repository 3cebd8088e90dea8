//! A function returns an `Option` of what it returned.
//!
//! ```text
//! fn h() -> $0u32 { 1 }    ->  fn h() -> Option<u32> { Some(1) }
//! ```

use astgen_core::Promise;

use crate::{
    assist::assist,
    entry::Entry,
    exemptions::signatures::{CALLERS_REASON, has_callers},
    expected_edit::ExpectedEdit,
    inverses::at_word,
    programs::return_types::returning,
};

pub(super) fn entry() -> Entry {
    assist("wrap-return-type-in-option")
        .in_family("wrap-return-type")
        .promising(Promise::Compiles, "it changes what the function returns", has_callers)
        .except_if_explained("callers", CALLERS_REASON, has_callers)
        .with_sources(returning(|ty, value| [ty, value]))
        .with_structure(ExpectedEdit::local().more("Option").check())
        .with_inverse(at_word("unwrap-option-return-type", &["Option"]))
}
