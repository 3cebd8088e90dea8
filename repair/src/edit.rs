//! Edits of the sources: applied to a text, and shown as a diff.

use std::collections::BTreeMap;

use itertools::Itertools;
use similar::TextDiff;

use crate::source::{Place, Sources};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Edit {
    pub(crate) place: Place,
    pub(crate) text: String,
}

impl Edit {
    pub(crate) fn new(place: Place, text: impl Into<String>) -> Edit {
        Edit { place, text: text.into() }
    }
}

/// The new text of each file that changes. Insertions at one place keep their order, and an edit
/// within another is left out.
pub(crate) fn applied<'e>(
    sources: &Sources,
    edits: impl IntoIterator<Item = &'e Edit>,
) -> BTreeMap<usize, String> {
    let by_file = edits.into_iter().into_group_map_by(|edit| edit.place.file);
    let texts = by_file.into_iter().map(|(file, edits)| {
        let (old, mut new, mut done) = (&sources.files[file].text, String::new(), 0);
        for Edit { place, text } in edits.into_iter().sorted_by_key(|it| {
            (it.place.start, it.place.start < it.place.end, std::cmp::Reverse(it.place.end))
        }) {
            if let Some(kept) = old.get(done..place.start) {
                new.extend([kept, text]);
                done = place.end;
            }
        }
        (file, new + &old[done..])
    });
    texts.collect()
}

pub(crate) fn diff<'e>(sources: &Sources, edits: impl IntoIterator<Item = &'e Edit>) -> String {
    let files = applied(sources, edits).into_iter().map(|(file, new)| (&sources.files[file], new));
    let diffs = files.sorted_by_key(|(file, _)| &file.path).map(|(file, new)| {
        let names = ["a", "b"].map(|side| format!("{side}/{}", file.path));
        TextDiff::from_lines(&file.text, &new)
            .unified_diff()
            .header(&names[0], &names[1])
            .to_string()
    });
    diffs.collect()
}
