//! Files that are slow to make and the same for every server of one installation.
//!
//! Several workers start at once, so an entry appears whole or not at all. Without a cache that can be
//! written, each server makes its own.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use tempfile::TempDir;
use tracing::debug;
use xxhash_rust::xxh3::Xxh3;

pub(super) struct Cache(Option<PathBuf>);

impl Cache {
    /// The part of `folder` for what is made by these versions of `programs`.
    pub(super) fn new(folder: Option<&Path>, programs: &[PathBuf]) -> Cache {
        let mut hash = Xxh3::new();
        for program in programs {
            let stamp = program.metadata().ok().map(|it| (it.len(), it.modified().ok()));
            hash.update(format!("{:?}{stamp:?}", program.canonicalize().ok()).as_bytes());
        }
        Cache(folder.map(|it| it.join(format!("eclipse/{:016x}", hash.digest()))))
    }

    /// Copies the entry `name` to `path`, and says whether it could. A server gets a copy so that it
    /// cannot spoil the entry.
    pub(super) fn fetch(&self, name: &str, path: &Path) -> bool {
        let is_copied = self.0.as_ref().is_some_and(|it| copy(&it.join(name), path).is_ok());
        if !is_copied {
            let _ = fs::remove_dir_all(path);
        }
        is_copied
    }

    /// Makes a copy of the file or folder `path` the entry `name`, if it can.
    pub(super) fn keep(&self, name: &str, path: &Path) {
        let Some(folder) = &self.0 else { return };
        let write = || {
            fs::create_dir_all(folder)?;
            let drafts = TempDir::new_in(folder)?;
            copy(path, &drafts.path().join(name))?;
            fs::rename(drafts.path().join(name), folder.join(name))
        };
        if let Err(error) = write() {
            debug!("cannot keep {name} in {}: {error}", folder.display());
        }
    }
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        return fs::copy(from, to).map(drop);
    }
    fs::create_dir(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))
    })
}

#[cfg(test)]
mod tests {
    use astgen_process::ScratchFolder;

    use super::*;

    #[test]
    fn an_entry_lasts_until_a_program_changes() {
        let scratch =
            ScratchFolder::holding([("java", "1"), ("made/a/b", "x")].into_iter()).unwrap();
        let path = |name| scratch.path().join(name);
        let cache = || Cache::new(Some(&path("cache")), &[path("java")]);
        cache().keep("entry", &path("made"));
        assert!(cache().fetch("entry", &path("copy")));
        assert_eq!(fs::read_to_string(path("copy/a/b")).unwrap(), "x");
        scratch.write("java", "22").unwrap();
        assert!(!cache().fetch("entry", &path("second-copy")));
    }

    #[test]
    fn a_cache_that_cannot_be_written_stays_empty() {
        let scratch = ScratchFolder::holding([("file", "")].into_iter()).unwrap();
        let file = scratch.path().join("file");
        let cache = Cache::new(Some(&file), &[]);
        cache.keep("entry", &file);
        assert!(!cache.fetch("entry", &scratch.path().join("copy")));
    }
}
