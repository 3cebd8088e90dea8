//! An assertion whose value differs from run to run has no right expected value. Removing it is
//! weak.

use super::Proposal;
use crate::{
    edit,
    event_log::Event,
    requirement::Requirement,
    source::{Place, Sources},
    value::without_addresses,
};

/// Whether the assertion at `site` saw other values in the `second` run than in the `first`.
pub(crate) fn varies(site: usize, first: &[Event], second: &[Event]) -> bool {
    let is_failure = |event: &&Event| event.site == site && !event.passed;
    let seen = |event: &Event| without_addresses(&format!("{:?}", event.values()));
    first.iter().filter(is_failure).map(seen).ne(second.iter().filter(is_failure).map(seen))
}

pub(crate) fn removal(sources: &Sources, assertion: Place) -> Proposal {
    let edit = edit::removal(sources, assertion);
    Proposal::new("remove", vec![Requirement::Rewrite { guard: edit.place, edit }], true)
}
