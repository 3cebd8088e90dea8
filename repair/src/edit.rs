//! Edits of the sources: applied to a text, shown as a diff, and written to the user's files.

use std::{collections::BTreeMap, fs, io::Write, path::Path};

use itertools::Itertools;
use similar::TextDiff;
use tempfile::NamedTempFile;

use crate::{
    Error,
    source::{Place, Sources},
};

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

/// Replaces each file whole. None is touched unless all are as they were read, and all drafts are
/// on disk.
pub(crate) fn write<'e>(
    root: &Path,
    sources: &Sources,
    edits: impl IntoIterator<Item = &'e Edit>,
) -> Result<(), Error> {
    let unwritable = |path: &Path, error: std::io::Error| {
        Error::Machine(format!("cannot write {}: {error}", path.display()))
    };
    let mut drafts = Vec::new();
    let texts = applied(sources, edits);
    let real = sources.files.iter().map(|it| root.join(&it.path).canonicalize().ok()).collect_vec();
    for (&file, new) in &texts {
        // In the copy, where the edits were verified, a link and its file are two files.
        if let Some(twin) = (0..real.len()).find(|it| {
            real[file].is_some() && real[*it] == real[file] && texts.get(it) != Some(new)
        }) {
            let [one, other] = [file, twin].map(|it| root.join(&sources.files[it].path));
            return Err(Error::Input(format!(
                "{} and {} are one file and need different repairs, so nothing was written",
                one.display(),
                other.display()
            )));
        }
        let (file, named) = (&sources.files[file], root.join(&sources.files[file].path));
        // Through a link, the file that it leads to.
        let path = named
            .canonicalize()
            .ok()
            .filter(|it| fs::read(it).is_ok_and(|now| now == file.text.as_bytes()));
        let path = path.ok_or(Error::Changed(named))?;
        let draft = || {
            let mut draft = NamedTempFile::new_in(path.parent().unwrap_or(root))?;
            draft.write_all(new.as_bytes())?;
            draft.as_file().set_permissions(fs::metadata(&path)?.permissions())?;
            draft.as_file().sync_all().map(|()| draft)
        };
        drafts.push((draft().map_err(|error| unwritable(&path, error))?, path));
    }
    drafts.into_iter().try_for_each(|(draft, path)| {
        draft.persist(&path).map(drop).map_err(|it| unwritable(&path, it.error))
    })
}
