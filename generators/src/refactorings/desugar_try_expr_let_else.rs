//! A `?` in a `let` becomes a `let` with an `else`.
//!
//! ```text
//! fn h(o: Option<u8>) -> Option<u8> { let x = o$0?; Some(x) }
//! ->  fn h(o: Option<u8>) -> Option<u8> { let Some(x) = o else { return None; }; Some(x) }
//! ```

use crate::{assist::assist, entry::Entry, sites::Site};

pub(super) fn entry() -> Entry {
    assist("desugar-try-expr-let-else").with_sites(&[Site::Token("?")])
}
