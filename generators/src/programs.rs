//! Program generators that several refactorings share.

pub(crate) mod accessors;
pub(crate) mod bindings;
pub(crate) mod calls;
pub(crate) mod conditionals;
pub(crate) mod cursor_placement;
pub(crate) mod expressions;
pub(crate) mod fields;
pub(crate) mod function_body;
pub(crate) mod imports;
pub(crate) mod items;
pub(crate) mod loops;
pub(crate) mod matches;
pub(crate) mod members;
pub(crate) mod records;
pub(crate) mod return_types;
pub(crate) mod whole_programs;
