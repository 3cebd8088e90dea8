//! Structural search and replace: whatever matches a rule is rewritten.
//!
//! ```text
//! // rule: f($x) ==>> drop($x)
//! $0f(n);    ->  drop(n);
//! ```

use astgen_core::Promise;

use crate::{assist::assist, entry::Entry};

pub(super) fn entry() -> Entry {
    // Real code comes with no rule, so there is nothing to ask for in it.
    assist("ssr")
        .promising(Promise::Parses, "the rule decides what the result means", |_, _| {
            Some(Vec::new())
        })
        .with_sites(&[])
}
