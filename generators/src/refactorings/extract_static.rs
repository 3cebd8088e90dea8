//! The selected expression becomes the value of a new static.
//!
//! ```text
//! f($01 + 2$0);    ->  static VAR_NAME: i32 = 1 + 2; f(VAR_NAME);
//! ```

use crate::{assist::assist, entry::Entry, sites::Site};

pub(super) fn entry() -> Entry {
    assist("extract-static").in_family("extract-constant").with_sites(&[Site::Expression])
}
