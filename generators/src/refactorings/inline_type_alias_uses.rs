//! Every use of a type alias is replaced by the type that it stands for, and the alias is removed.
//!
//! ```text
//! type $0A = u8;  struct S(A);    ->  struct S(u8);
//! ```

use crate::{assist::assist, entry::Entry, sites::Site};

pub(super) fn entry() -> Entry {
    assist("inline-type-alias-uses").in_family("inline-type-alias").with_sites(&[Site::Alias])
}
