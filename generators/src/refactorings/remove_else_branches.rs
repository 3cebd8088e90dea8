//! The `else` at the cursor is removed, with every branch after it.
//!
//! ```text
//! if a { f(n) } $0else { g() }    ->  if a { f(n) }
//! ```

use astgen_core::Promise;

use crate::{
    assist::assist,
    entry::Entry,
    exemptions::branches::{DROPPING_REASON, Dropped, drops_branches},
};

pub(super) fn entry() -> Entry {
    assist("remove-else-branches").promising(Promise::Parses, DROPPING_REASON, |trial, failure| {
        drops_branches(trial, failure, Dropped::ElseBranches)
    })
}
