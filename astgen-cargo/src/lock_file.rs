//! Undoes what cargo does to `Cargo.lock`. Stable cargo cannot be told to write it elsewhere.

use std::{fs, path::PathBuf};

use crate::Workspace;

/// Puts a workspace's lock file back as it was, at the latest when it is dropped.
#[derive(Debug)]
pub struct LockFile {
    path: PathBuf,
    rewrite: Option<BeforeAndAfter>,
}

/// `None` stands for no file.
#[derive(Debug)]
struct BeforeAndAfter {
    before: Option<Vec<u8>>,
    after: Option<Vec<u8>>,
}

impl Workspace {
    /// Its lock file, whether or not there is one yet.
    pub fn lock_file(&self) -> LockFile {
        LockFile { path: self.root().join("Cargo.lock"), rewrite: None }
    }
}

impl LockFile {
    /// Notes what `build` does to the file.
    pub fn watch<T>(&mut self, build: impl FnOnce() -> T) -> T {
        let before = fs::read(&self.path).ok();
        let result = build();
        let after = fs::read(&self.path).ok();
        if before != after {
            let earlier = self.rewrite.take().filter(|it| it.after == before);
            self.rewrite =
                Some(BeforeAndAfter { before: earlier.map_or(before, |it| it.before), after });
        }
        result
    }

    /// Undoes what was noted, unless someone else has written the file since.
    pub fn restore(&mut self) {
        let rewrite = self.rewrite.take().filter(|it| it.after == fs::read(&self.path).ok());
        // If this fails, the file is as the user's next build would leave it.
        let _ = match rewrite.map(|it| it.before) {
            Some(Some(bytes)) => fs::write(&self.path, bytes),
            Some(None) => fs::remove_file(&self.path),
            None => Ok(()),
        };
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        self.restore();
    }
}
