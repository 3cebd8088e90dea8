//! A function gets an alias for its pointer type, with the names of its parameters.
//!
//! ```text
//! fn $0h(x: u8) {}    ->  type HFn = fn(x: u8);  fn h(x: u8) {}
//! ```

use crate::{assist::assist, entry::Entry};

pub(super) fn entry() -> Entry {
    assist("generate-fn-type-alias-named").in_family("generate-fn-type-alias")
}
