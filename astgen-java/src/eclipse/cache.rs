//! Files that are slow to make and the same for every server of one installation.
//!
//! Several workers start at once, so a file appears whole or not at all. Without a cache that can be
//! written, each server makes its own.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;
use tracing::debug;
use xxhash_rust::xxh3::Xxh3;

pub(super) fn usual_folder() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).filter(|it| !it.is_empty()).map(PathBuf::from);
    let all = || variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
    variable("ASTGEN_CACHE_DIR").or_else(|| Some(all()?.join("astgen")))
}

pub(super) struct Cache(Option<PathBuf>);

impl Cache {
    /// The part of `folder` for what is made from `texts` by `programs`.
    pub(super) fn new(folder: Option<&Path>, texts: &[&str], programs: &[PathBuf]) -> Cache {
        let mut hash = Xxh3::new();
        texts.iter().for_each(|it| hash.update(it.as_bytes()));
        for program in programs {
            let stamp = program.metadata().ok().map(|it| (it.len(), it.modified().ok()));
            hash.update(format!("{:?}{stamp:?}", program.canonicalize().ok()).as_bytes());
        }
        Cache(folder.map(|it| it.join(format!("eclipse/{:016x}", hash.digest()))))
    }

    pub(super) fn get(&self, name: &str) -> Option<PathBuf> {
        Some(self.0.as_ref()?.join(name)).filter(|it| it.is_file())
    }

    /// Keeps a copy of `file`, if it can.
    pub(super) fn put(&self, name: &str, file: &Path) {
        let Some(folder) = &self.0 else { return };
        let copy = || -> io::Result<()> {
            fs::create_dir_all(folder)?;
            let draft = NamedTempFile::new_in(folder)?;
            fs::copy(file, draft.path())?;
            draft.persist(folder.join(name))?;
            Ok(())
        };
        if let Err(error) = copy() {
            debug!("cannot keep {name} in {}: {error}", folder.display());
        }
    }
}
