//! The selected expression becomes the value of a new constant.
//!
//! ```text
//! f($01 + 2$0);    ->  const VAR_NAME: i32 = 1 + 2; f(VAR_NAME);
//! ```

use astgen_rust::{Tag, expression::expressions_of};

use crate::{
    assist::assist, entry::Entry, expected_edit::extracted_value::defining_selection,
    programs::expressions::selected_expression, sites::Site,
};

pub(super) fn entry() -> Entry {
    assist("extract-constant")
        .with_sites(&[Site::Expression])
        .with_sources(selected_expression(expressions_of(Tag::Const)))
        .with_structure(defining_selection("const"))
}
