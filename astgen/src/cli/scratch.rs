//! One temporary folder for all that a command and its children write, so that nothing outlives it.
//! What a killed command leaves is removed by the next one.

use std::{
    env,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::OnceLock,
};

const PREFIX: &str = "astgen-command-";
/// Locked for as long as the folder's command lives.
const LOCK: &str = "lock";

static OWN: OnceLock<(PathBuf, File)> = OnceLock::new();

/// Makes the folder, and points `TMPDIR` at it. If that fails, so will whatever needs a temporary
/// file, with a message of its own.
///
/// # Safety
///
/// No other thread may be using the environment.
pub(super) unsafe fn claim() {
    let outer = env::temp_dir();
    for entry in fs::read_dir(&outer).into_iter().flatten().flatten() {
        let is_abandoned =
            || File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok());
        if entry.file_name().to_string_lossy().starts_with(PREFIX) && is_abandoned() {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
    if let Ok(own) = create(&outer) {
        // SAFETY: the caller's promise.
        unsafe { env::set_var("TMPDIR", &OWN.get_or_init(|| own).0) };
    }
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
