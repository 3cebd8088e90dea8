//! One temporary folder for all that a command and its children write, so that nothing outlives it.
//! What a killed command leaves is removed by the next one.

use std::{
    env,
    ffi::OsString,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::OnceLock,
    time::Duration,
};

const PREFIX: &str = "astgen-command-";
/// Locked for as long as the folder's command lives.
const LOCK: &str = "lock";
/// A folder that has had no lock for this long is not being made, but was half removed.
const UNLOCKED_TIME: Duration = Duration::from_secs(3600);
const VARIABLE: &str = "TMPDIR";

static OWN: OnceLock<(PathBuf, File)> = OnceLock::new();
static DISPLACED: OnceLock<Option<OsString>> = OnceLock::new();

/// Removes the folders of commands that were killed.
pub(super) fn remove_abandoned() {
    let entries = fs::read_dir(env::temp_dir()).into_iter().flatten().flatten();
    for entry in entries.filter(|it| it.file_name().to_string_lossy().starts_with(PREFIX)) {
        let age = || entry.metadata().and_then(|it| it.modified()).ok()?.elapsed().ok();
        let is_abandoned = match File::open(entry.path().join(LOCK)) {
            Ok(lock) => lock.try_lock().is_ok(),
            Err(error) => error.kind() == io::ErrorKind::NotFound && age() > Some(UNLOCKED_TIME),
        };
        if is_abandoned {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// Makes the folder, and points `TMPDIR` at it. If that fails, so will whatever needs a temporary
/// file, with a message of its own.
pub(super) fn claim() {
    if astgen_process::is_only_thread()
        && let Ok(own) = create(&env::temp_dir())
    {
        DISPLACED.get_or_init(|| env::var_os(VARIABLE));
        // SAFETY: there is no other thread that could be reading the environment.
        unsafe { env::set_var(VARIABLE, &OWN.get_or_init(|| own).0) };
    }
}

/// The variable as the user had it, if [`claim`] has changed it.
pub(super) fn displaced() -> Option<(OsString, Option<OsString>)> {
    Some((VARIABLE.into(), DISPLACED.get()?.clone()))
}

fn create(outer: &Path) -> io::Result<(PathBuf, File)> {
    let folder = tempfile::TempDir::with_prefix_in(PREFIX, outer)?;
    // Locked before it has its name, so that no other command takes the folder for abandoned.
    let lock = tempfile::NamedTempFile::new_in(&folder)?;
    lock.as_file().lock()?;
    let lock = lock.persist(folder.path().join(LOCK))?;
    Ok((folder.keep(), lock))
}

pub(super) fn release() {
    OWN.get().into_iter().for_each(|(folder, _)| drop(fs::remove_dir_all(folder)));
}
