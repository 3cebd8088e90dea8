//! An arithmetic operator becomes the method that always panics on overflow.
//!
//! ```text
//! f(n $0+ 1);    ->  f(n.strict_add(1));
//! ```

use crate::{assist::assist, entry::Entry};

pub(super) fn entry() -> Entry {
    assist("replace-arith-with-strict").in_family("replace-arith")
}
