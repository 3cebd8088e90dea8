//! The output folder.

mod reports;

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use crate::{Error, summary::FORMAT};

/// Marks a folder as ours, holds its format, and is locked while a run writes to it.
const MARKER: &str = ".astgen";

pub(crate) struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    /// Checks, without changing anything, that [`Folder::claim`] can succeed.
    pub(crate) fn check(path: &Path) -> Result<(), Error> {
        if lock_earlier(path)?.is_some() {
            lock_earlier(&old(path)?)?;
        }
        Ok(())
    }

    /// Takes the run that `path` holds, if any, to go on with it.
    pub(crate) fn reopen(path: &Path) -> Result<Option<Folder>, Error> {
        Ok(lock_earlier(path)?.map(|lock| Folder { path: path.to_owned(), _lock: lock }))
    }

    /// Takes `path` for a new run, and moves an earlier run to `<path>.old`.
    pub(crate) fn claim(path: &Path) -> Result<Folder, Error> {
        if let Some(_earlier) = lock_earlier(path)? {
            let (real, old) = (real(path)?, old(path)?);
            if let Some(_oldest) = lock_earlier(&old)? {
                fs::remove_dir_all(&old).map_err(Error::output(&old))?;
            }
            fs::rename(&real, &old).map_err(Error::output(&old))?;
            fs::create_dir(&real).map_err(Error::output(real))?;
        }
        fs::create_dir_all(path).map_err(Error::output(path))?;
        let marker = path.join(MARKER);
        let mut lock = File::create_new(&marker).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => in_use(path),
            _ => Error::output(&marker)(error),
        })?;
        hold(&lock, path)?;
        writeln!(lock, "{FORMAT}").map_err(Error::output(marker))?;
        Ok(Folder { path: path.to_owned(), _lock: lock })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Writes a file whole or not at all.
    fn write(&self, name: &str, text: &str) -> Result<(), Error> {
        let (path, draft) = (self.path.join(name), self.path.join(".draft"));
        fs::create_dir_all(path.parent().unwrap_or(&self.path))
            .and_then(|()| fs::write(&draft, text))
            .and_then(|()| fs::rename(&draft, &path))
            .map_err(Error::output(path))
    }
}

fn real(path: &Path) -> Result<PathBuf, Error> {
    path.canonicalize().map_err(Error::output(path))
}

fn old(path: &Path) -> Result<PathBuf, Error> {
    let mut old = real(path)?.into_os_string();
    old.push(".old");
    Ok(old.into())
}

/// The lock of the run that `path` holds, or `None` if it is absent or empty.
fn lock_earlier(path: &Path) -> Result<Option<File>, Error> {
    if !path.exists() || fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none()) {
        return Ok(None);
    }
    let marker = File::open(path.join(MARKER)).map_err(|_| {
        let path = path.display();
        Error::Usage(format!(
            "{path} exists and is not a folder that astgen wrote\n  move it, or give another --out"
        ))
    })?;
    hold(&marker, path)?;
    // It is empty if a full disk stopped the run at its start.
    let format = io::read_to_string((&marker).take(32)).unwrap_or_default();
    Error::check_format(path, format.trim().parse().unwrap_or_default(), FORMAT)?;
    Ok(Some(marker))
}

fn hold(marker: &File, folder: &Path) -> Result<(), Error> {
    marker.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => in_use(folder),
        TryLockError::Error(error) => Error::output(folder)(error),
    })
}

fn in_use(folder: &Path) -> Error {
    Error::Usage(format!(
        "another run is writing to {}\n  wait for it, or give another --out",
        folder.display()
    ))
}
