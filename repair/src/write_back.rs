//! Replaces the text of the user's files, and nothing else about them.

use std::{
    collections::BTreeMap,
    fs::{self, File, Metadata},
    io::{self, Write},
    os::unix::fs::{MetadataExt, fchown},
    path::{Path, PathBuf},
};

use itertools::Itertools;
use tempfile::NamedTempFile;

use crate::{Error, edit::Texts};

/// A file's path, the text that it must have, and the text that it gets.
pub(crate) struct FileUpdate<'t> {
    path: PathBuf,
    old: &'t str,
    new: &'t str,
}

/// The updates that give the files under `root` their new `texts`. A file that has several names is
/// updated once.
pub(crate) fn updates<'t>(
    root: &Path,
    originals: &'t Texts,
    texts: &'t Texts,
) -> Result<Vec<FileUpdate<'t>>, Error> {
    let identity = |path: &str| fs::metadata(root.join(path)).ok().map(|it| (it.dev(), it.ino()));
    let identities: BTreeMap<_, _> = originals.keys().map(|it| (it, identity(it))).collect();
    let mut updates = Vec::new();
    for (path, new) in texts {
        let is_twin =
            |it: &&String| identities[path].is_some() && identities[*it] == identities[path];
        let twins = originals.keys().filter(is_twin).collect_vec();
        // In the copy, where the edits were verified, a link and its file are two files.
        if let Some(&twin) = twins.iter().find(|it| texts.get(**it) != Some(new)) {
            return Err(Error::Input(format!(
                "{} and {} are one file and need different repairs, so nothing was written",
                root.join(path).display(),
                root.join(twin).display()
            )));
        }
        if twins.first().is_none_or(|it| *it == path) {
            updates.push(FileUpdate { path: root.join(path), old: &originals[path], new });
        }
    }
    Ok(updates)
}

/// Writes all the files or none.
pub(crate) fn write(updates: &[FileUpdate<'_>]) -> Result<(), Error> {
    updates.iter().try_for_each(FileUpdate::check)?;
    for (done, update) in updates.iter().enumerate() {
        if let Err(error) = update.write() {
            undo(&updates[..done])?;
            return Err(error);
        }
    }
    Ok(())
}

/// Gives each file its old text back, unless someone else has changed it since.
pub(crate) fn undo(updates: &[FileUpdate<'_>]) -> Result<(), Error> {
    let undone = updates.iter().map(|FileUpdate { path, old, new }| {
        FileUpdate { path: path.clone(), old: new, new: old }.write().map_err(|error| match error {
            Error::Changed(path) => Error::Machine(format!(
                "{} has changed since it was repaired, so its repair cannot be taken back",
                path.display()
            )),
            other => other,
        })
    });
    undone.collect_vec().into_iter().collect()
}

impl FileUpdate<'_> {
    fn check(&self) -> Result<(), Error> {
        let is_as_read = fs::read(&self.path).is_ok_and(|now| now == self.old.as_bytes());
        if is_as_read { Ok(()) } else { Err(Error::Changed(self.path.clone())) }
    }

    fn write(&self) -> Result<(), Error> {
        let unwritable =
            |error| Error::Machine(format!("cannot write {}: {error}", self.path.display()));
        // Through a symbolic link, the file that it leads to.
        let path = self.path.canonicalize().map_err(unwritable)?;
        let metadata = fs::metadata(&path).map_err(unwritable)?;
        // A file with other hard links is written in place, since a new file would not share them.
        let draft = (metadata.nlink() == 1).then(|| draft(&path, &metadata, self.new));
        self.check()?;
        match draft {
            Some(Ok(draft)) => draft.persist(&path).map(drop).map_err(|it| it.error),
            Some(Err(error)) if error.kind() != io::ErrorKind::PermissionDenied => Err(error),
            _ => overwrite(&path, self.new).inspect_err(|_| drop(overwrite(&path, self.old))),
        }
        .map_err(unwritable)
    }
}

/// A file beside `path`, under a name that nothing had, with its owner and permissions.
fn draft(path: &Path, metadata: &Metadata, text: &str) -> io::Result<NamedTempFile> {
    let mut draft = NamedTempFile::with_prefix_in(".astgen-", path.parent().unwrap_or(path))?;
    draft.write_all(text.as_bytes())?;
    fchown(draft.as_file(), Some(metadata.uid()), Some(metadata.gid()))?;
    draft.as_file().set_permissions(metadata.permissions())?;
    draft.as_file().sync_all().map(|()| draft)
}

/// The file is not emptied first, so that on a full disk its old text still has room.
fn overwrite(path: &Path, text: &str) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    file.write_all(text.as_bytes())?;
    file.set_len(text.len() as u64)?;
    file.sync_all()
}
