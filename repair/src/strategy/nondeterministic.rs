//! An assertion whose value differs from run to run has no right expected value. Removing it is
//! weak.

use super::Proposal;
use crate::{
    edit::Edit,
    event_log::Event,
    requirement::Requirement,
    source::{Place, Sources},
};

/// Whether the assertion at `site` saw other values in the `second` run than in the `first`.
pub(crate) fn varies(site: usize, first: &[Event], second: &[Event]) -> bool {
    let is_failure = |event: &&Event| event.site == site && !event.passed;
    first.iter().filter(is_failure).ne(second.iter().filter(is_failure))
}

pub(crate) fn removal(sources: &Sources, assertion: Place) -> Proposal {
    let text = &sources.files[assertion.file].text;
    let end = text[assertion.end..].strip_prefix(';').map_or(assertion.end, |_| assertion.end + 1);
    let (before, after) = (
        text[..assertion.start].trim_end_matches([' ', '\t']),
        text[end..].trim_start_matches([' ', '\t', '\r']),
    );
    let place = match after.strip_prefix('\n') {
        Some(next_line) if before.ends_with('\n') => {
            Place { start: before.len(), end: text.len() - next_line.len(), ..assertion }
        }
        _ => Place { end, ..assertion },
    };
    let requirements = vec![Requirement::Rewrite { guard: place, edit: Edit::new(place, "") }];
    Proposal { strategy: "remove", requirements, is_weak: true }
}
