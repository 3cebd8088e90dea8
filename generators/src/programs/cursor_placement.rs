//! Whether the cursor stands on the declaration of a name or on a use of it.

use astgen_core::{Table, choices};
use astgen_rust::cursor;
use proc_macro2::TokenStream;

/// The dimension `cursor`: whether it is on the declaration.
pub(crate) fn cursors() -> Table<bool> {
    choices("cursor", [("declaration", true), ("use", false)])
}

/// `name` for its declaration and for its use, with the cursor on one of them.
pub(crate) fn declaration_and_use(
    name: TokenStream,
    at_declaration: bool,
) -> (TokenStream, TokenStream) {
    if at_declaration { (cursor(&name), name) } else { (name.clone(), cursor(name)) }
}
