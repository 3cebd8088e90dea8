//! The output folder.

mod owned;

use std::{
    cell::RefCell,
    fs::{self, File, TryLockError},
    io::{self, Read, Write},
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use super::FORMAT;
use crate::error::Error;

/// Marks a folder as ours, and is locked while a run writes to it. It holds the format, and then
/// the list of our files.
const MARKER: &str = ".astgen";
pub(crate) const JOURNAL: &str = "journal.jsonl";

/// An output folder that this run holds the lock of.
pub(crate) struct OutputFolder {
    path: PathBuf,
    _lock: File,
    /// For each of the user's files that was in the way, where it went.
    notices: RefCell<Vec<String>>,
}

impl OutputFolder {
    /// Checks, without changing anything, that [`OutputFolder::claim`] can succeed.
    pub(crate) fn check(path: &Path) -> Result<(), Error> {
        if lock_earlier(path)?.is_some() {
            lock_earlier(&old(path)?)?;
        }
        Ok(())
    }

    /// Checks that claiming `path` leaves the run in the folder `input` where it is.
    pub(crate) fn check_keeps(path: &Path, input: &Path) -> Result<(), Error> {
        let input = real(input)?;
        let holds_input = |it: &PathBuf| it.canonicalize().is_ok_and(|it| input.starts_with(it));
        let touched =
            [Some(path.to_owned()), old(path).ok().filter(|_| path.join(MARKER).exists())];
        match touched.into_iter().flatten().find(holds_input) {
            Some(folder) => {
                Err(Error::Usage(format!("{} holds a shard; give another --out", folder.display())))
            }
            None => Ok(()),
        }
    }

    /// Takes the run that `path` holds, if any, to go on with it.
    pub(crate) fn reopen(path: &Path) -> Result<Option<OutputFolder>, Error> {
        Ok(lock_earlier(path)?.map(|lock| OutputFolder::new(path, lock)))
    }

    /// Takes `path` for a new run. An earlier run moves to `<path>.old`, in place of the one before.
    /// The user's own files stay where they are, in both.
    pub(crate) fn claim(path: &Path) -> Result<OutputFolder, Error> {
        let Some(earlier) = OutputFolder::reopen(path)? else { return OutputFolder::create(path) };
        let old = old(path)?;
        let retired = OutputFolder::reopen(&old)?.map_or_else(|| OutputFolder::create(&old), Ok)?;
        retired.clear(true)?;
        let take_over = || {
            for (name, hash) in owned::reports(path)? {
                owned::list(&old, &name, &hash)?;
                retired.move_in(&path.join(&name), &name)?;
                owned::prune(path, &name);
            }
            let journal = Some(path.join(JOURNAL)).filter(|it| it.is_file());
            journal.iter().try_for_each(|journal| retired.move_in(journal, JOURNAL))
        };
        take_over().map_err(Error::output(&old))?;
        earlier.notices.replace(retired.notices());
        earlier.clear(true).map(|()| earlier)
    }

    fn new(path: &Path, lock: File) -> OutputFolder {
        OutputFolder { path: path.to_owned(), _lock: lock, notices: RefCell::default() }
    }

    fn create(path: &Path) -> Result<OutputFolder, Error> {
        fs::create_dir_all(path).map_err(Error::output(path))?;
        let marker = path.join(MARKER);
        let mut lock = File::create_new(&marker).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => in_use(path),
            _ => Error::output(&marker)(error),
        })?;
        hold(&lock, path)?;
        writeln!(lock, "{FORMAT}").map_err(Error::output(marker))?;
        Ok(OutputFolder::new(path, lock))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// What the user should hear about their own files.
    pub(crate) fn notices(&self) -> Vec<String> {
        self.notices.take()
    }

    /// Removes our reports, and with `journal` that as well.
    pub(crate) fn clear(&self, journal: bool) -> Result<(), Error> {
        // A list with no line at all would mean a folder from before there were lists.
        owned::remove(&self.path, journal)
            .and_then(|()| fs::write(self.path.join(MARKER), format!("{FORMAT}\n- {JOURNAL}\n")))
            .map_err(Error::output(&self.path))
    }

    /// Writes a file whole or not at all.
    pub(crate) fn write(&self, name: &str, text: &str) -> Result<(), Error> {
        let write = || {
            // As for any new file, the user's umask decides who may read it.
            let mut draft = tempfile::Builder::new()
                .prefix(".astgen-")
                .permissions(fs::Permissions::from_mode(0o666))
                .tempfile_in(&self.path)?;
            draft.write_all(text.as_bytes())?;
            owned::list(&self.path, name, &owned::hash(text.as_bytes()))?;
            self.move_in(draft.path(), name)
        };
        write().map_err(Error::output(self.path.join(name)))
    }

    /// Gives the file at `from` the place `name` in this folder.
    fn move_in(&self, from: &Path, name: &str) -> io::Result<()> {
        let to = self.path.join(name);
        if let Some(kept) = owned::make_room(&to)? {
            let notice = format!("your {} is now {}", to.display(), kept.display());
            self.notices.borrow_mut().push(notice);
        }
        match fs::rename(from, &to) {
            // The output folder may be a mount point.
            Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
                fs::copy(from, &to).and_then(|_| fs::remove_file(from))
            }
            moved => moved,
        }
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
    let start = io::read_to_string((&marker).take(16)).unwrap_or_default();
    let format = start.lines().next().and_then(|line| line.trim().parse().ok());
    Error::check_format(path, format.unwrap_or_default(), FORMAT)?;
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
