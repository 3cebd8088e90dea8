//! A function that returns a `Result` returns the value inside its `Ok`.
//!
//! ```text
//! fn h() -> $0Result<u32, ()> { Ok(1) }    ->  fn h() -> u32 { 1 }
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
    assist("unwrap-result-return-type")
        .in_family("unwrap-return-type")
        .promising(Promise::Parses, OTHER_RESULTS_REASON, has_other_results)
        .except_if_explained("callers", CALLERS_REASON, has_callers)
        .with_sources(returning(|ty, value| [quote!(Result<#ty, ()>), quote!(Ok(#value))]))
        .with_structure(ExpectedEdit::local().fewer("Result").check())
}
