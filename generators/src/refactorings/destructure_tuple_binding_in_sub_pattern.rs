//! A variable that holds a tuple stays, and each field also gets a variable of its own.
//!
//! ```text
//! let $0t = (1, 2); f(t.0);    ->  let t @ (_0, _1) = (1, 2); f(_0);
//! ```

use crate::{assist::assist, entry::Entry, sites::Site};

pub(super) fn entry() -> Entry {
    assist("destructure-tuple-binding-in-sub-pattern").with_sites(&[Site::Local])
}
