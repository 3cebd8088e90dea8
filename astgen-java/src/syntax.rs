//! Java as text and as a tree. Nothing here resolves names or knows types: it goes by spelling.

mod comments;
mod declarations;
mod diagnosis;
mod edit;
mod expressions;
mod layout;
mod normalise;
mod plain_names;
mod reduce;
#[cfg(test)]
pub(crate) mod samples;
mod tree;

pub(crate) use comments::lost_comment;
pub(crate) use diagnosis::diagnose;
pub(crate) use edit::edited_case;
pub(crate) use expressions::literal_of;
pub(crate) use layout::layout;
pub(crate) use normalise::normalise;
pub(crate) use plain_names::renamings;
pub(crate) use reduce::reductions;
pub(crate) use tree::{Node, Tree, check_nesting, parses};
