//! Edits of the sources.

use std::{cmp::Reverse, collections::BTreeMap};

use itertools::Itertools;

use crate::source::{Place, Sources};

/// The new text of some files, by their paths from the workspace's root.
pub(crate) type Texts = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Edit {
    pub(crate) place: Place,
    pub(crate) text: String,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Plain,
    /// It is made only if no plain edit has its place.
    Fallback,
    /// It starts a wrapper around this many bytes.
    Opening(usize),
    /// It ends one.
    Closing(usize),
}

impl Edit {
    pub(crate) fn new(place: Place, text: impl Into<String>) -> Edit {
        Edit { place, text: text.into(), kind: Kind::Plain }
    }

    /// An edit that gives way to any other of its place.
    pub(crate) fn fallback(place: Place, text: impl Into<String>) -> Edit {
        Edit { kind: Kind::Fallback, ..Edit::new(place, text) }
    }

    /// Puts `place` between two texts. Such pairs nest properly, in whatever order they are made.
    pub(crate) fn around(place: Place, open: impl Into<String>, close: &str) -> [Edit; 2] {
        let length = place.range().len();
        [
            Edit { kind: Kind::Opening(length), ..Edit::new(place.at(place.start), open) },
            Edit { kind: Kind::Closing(length), ..Edit::new(place.at(place.end), close) },
        ]
    }
}

/// The `edits` of one file that take effect, in the order of the text. Insertions at one place keep
/// their order, and an edit within another is left out.
fn effective<'e>(edits: impl IntoIterator<Item = &'e Edit>) -> Vec<&'e Edit> {
    let order = |&(at, Edit { place, kind, .. }): &(usize, &Edit)| {
        let (stage, within) = match *kind {
            Kind::Closing(length) => (0, (length, usize::MAX - at)),
            Kind::Plain if place.start == place.end => (1, (0, at)),
            Kind::Opening(length) => (2, (usize::MAX - length, at)),
            Kind::Plain | Kind::Fallback => (3, (usize::from(*kind == Kind::Fallback), at)),
        };
        (place.start, stage, Reverse(place.end), within)
    };
    let mut done = 0;
    let is_free = |it: &&Edit| {
        let is_free = it.place.start >= done;
        done = if is_free { it.place.end } else { done };
        is_free
    };
    edits.into_iter().enumerate().sorted_by_key(order).map(|(_, it)| it).filter(is_free).collect()
}

/// The new text of each file that changes.
pub(crate) fn applied<'e>(sources: &Sources, edits: impl IntoIterator<Item = &'e Edit>) -> Texts {
    let by_file = edits.into_iter().into_group_map_by(|edit| edit.place.file);
    let texts = by_file.into_iter().map(|(file, edits)| {
        let (file, mut new, mut done) = (&sources.files[file], String::new(), 0);
        for Edit { place, text, .. } in effective(edits) {
            new.extend([&file.text[done..place.start], text]);
            done = place.end;
        }
        (file.path.clone(), new + &file.text[done..])
    });
    texts.collect()
}

/// The place in the sources that is at `offset` of `file` once the `edits` are made: that of the edit
/// whose text is there, or else an empty one.
pub(crate) fn place_before<'e>(
    edits: impl IntoIterator<Item = &'e Edit>,
    file: usize,
    offset: usize,
) -> Place {
    let (mut added, mut removed) = (0, 0);
    for Edit { place, text, .. } in effective(edits.into_iter().filter(|it| it.place.file == file))
    {
        let start = place.start + added - removed;
        if offset < start {
            break;
        }
        if offset < start + text.len() {
            return *place;
        }
        (added, removed) = (added + text.len(), removed + place.range().len());
    }
    let old = offset + removed - added;
    Place { file, start: old, end: old }
}

/// The edit that removes `place` and a `;` after it, with its line if nothing else is on that.
pub(crate) fn removal(sources: &Sources, place: Place) -> Edit {
    let text = &sources.files[place.file].text;
    let end = text[place.end..].strip_prefix(';').map_or(place.end, |_| place.end + 1);
    let (before, after) = (
        text[..place.start].trim_end_matches([' ', '\t']),
        text[end..].trim_start_matches([' ', '\t', '\r']),
    );
    let place = match after.strip_prefix('\n') {
        Some(next_line) if before.ends_with('\n') || before.is_empty() => {
            Place { start: before.len(), end: text.len() - next_line.len(), ..place }
        }
        _ => Place { end: end + usize::from(text[end..].starts_with(' ')), ..place },
    };
    Edit::new(place, "")
}

/// The place and the text that add `item` at the end of the bracketed list at `list`.
pub(crate) fn appending(sources: &Sources, list: Place, item: &str) -> (Place, String) {
    let text = sources.text(list);
    let (inside, close) = text.split_at(text.len() - 1);
    let last = inside.trim_end();
    let (gap, tail) = (&inside[last.len()..], Place { start: list.start + last.len(), ..list });
    let own_line = || sources.line_break(tail.at(tail.start));
    let added = match last.strip_suffix(',') {
        _ if last.len() == 1 => item.to_owned(),
        Some(_) if gap.contains('\n') => format!("{}{item},", own_line()),
        Some(_) => format!(" {item},"),
        None if gap.contains('\n') => format!(",{}{item}", own_line()),
        None => format!(", {item}"),
    };
    (tail, format!("{added}{gap}{close}"))
}
