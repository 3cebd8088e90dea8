//! A function that returns an `Option` returns the value inside it.
//!
//! ```text
//! fn h() -> $0Option<u32> { Some(1) }    ->  fn h() -> u32 { 1 }
//! ```

use astgen_core::Promise;
use quote::quote;

use crate::{
    assist::assist,
    entry::Entry,
    exemptions::signatures::{
        CALLERS_REASON, OTHER_RESULTS_REASON, has_callers, has_other_results,
    },
    expected_edit::ExpectedEdit,
    programs::return_types::returning,
};

pub(super) fn entry() -> Entry {
    assist("unwrap-option-return-type")
        .in_family("unwrap-return-type")
        .promising(Promise::Parses, OTHER_RESULTS_REASON, has_other_results)
        .except_if_explained("callers", CALLERS_REASON, has_callers)
        .with_sources(returning(|ty, value| [quote!(Option<#ty>), quote!(Some(#value))]))
        .with_structure(ExpectedEdit::local().fewer("Option").check())
}
