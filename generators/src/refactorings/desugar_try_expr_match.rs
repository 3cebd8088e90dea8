//! A `?` becomes a `match`.
//!
//! ```text
//! fn h(o: Option<u8>) -> Option<u8> { Some(o$0?) }
//! ->  fn h(o: Option<u8>) -> Option<u8> { Some(match o { Some(it) => it, None => return None, }) }
//! ```

use crate::{assist::assist, entry::Entry, sites::Site};

pub(super) fn entry() -> Entry {
    assist("desugar-try-expr-match").with_sites(&[Site::Token("?")]).lending_sites_to("desugar-try")
}
