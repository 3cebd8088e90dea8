//! Any definition gets a new name. This is the rename for fixtures and real code: the generated
//! cases belong to its kinds, such as `rename-local`.
//!
//! ```text
//! struct $0A;  fn h(_: A) {}    ->  struct B;  fn h(_: B) {}
//! ```

use crate::{entry::Entry, renames::rename_entry, sites::Site};

pub(super) fn entry() -> Entry {
    rename_entry("rename").with_sites(&[
        Site::Alias,
        Site::Field,
        Site::Function,
        Site::Label,
        Site::Lifetime,
        Site::Local,
        Site::Macro,
        Site::Method,
        Site::Module,
        Site::TypeDefinition,
        Site::TypeParameter,
        Site::Value,
        Site::Variant,
    ])
}
