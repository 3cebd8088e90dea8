//! A temporary folder for the files of a program.

use std::{
    env, fs, io,
    path::{Component, Path},
};

use tempfile::TempDir;

/// Removed when it is dropped. Its path has no symbolic links, so other programs report the same path.
#[derive(Debug)]
pub struct ScratchFolder(TempDir);

impl ScratchFolder {
    /// An empty one.
    pub fn new() -> io::Result<ScratchFolder> {
        TempDir::with_prefix_in("astgen-", env::temp_dir().canonicalize()?).map(ScratchFolder)
    }

    /// One that holds `files`, each a path and its text.
    pub fn holding<'f>(
        mut files: impl Iterator<Item = (&'f str, &'f str)>,
    ) -> io::Result<ScratchFolder> {
        let folder = ScratchFolder::new()?;
        files.try_for_each(|(path, text)| folder.write(path, text))?;
        Ok(folder)
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Writes a file, and the folders above it. A `path` that leads outside is refused.
    pub fn write(&self, path: &str, text: &str) -> io::Result<()> {
        if !Path::new(path).components().all(|it| matches!(it, Component::Normal(_))) {
            return Err(io::Error::other(format!("the path `{path}` leaves the program's folder")));
        }
        if let Some((above, _)) = path.rsplit_once('/') {
            fs::create_dir_all(self.path().join(above))?;
        }
        fs::write(self.path().join(path), text)
    }

    /// What to tell the user when a temporary file has failed with `error`.
    pub fn explain(error: &io::Error) -> String {
        let folder = env::temp_dir();
        format!("cannot work in {}: {error}\n  set TMPDIR to another folder", folder.display())
    }
}
