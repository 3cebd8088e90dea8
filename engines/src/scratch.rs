//! Programs on disk, for engines that are other processes.

use std::{env, fs, io, path::Path};

use astgen_core::{Fault, Program};
use tempfile::TempDir;
use walkdir::WalkDir;

const FILE_BYTES: u64 = 16 << 20;

/// A folder whose path has no links, so that others call it what we do.
pub(crate) fn scratch() -> Result<TempDir, Fault> {
    env::temp_dir()
        .canonicalize()
        .and_then(|it| TempDir::with_prefix_in("astgen-", it))
        .map_err(unwritable)
}

pub(crate) fn unwritable(error: io::Error) -> Fault {
    Fault::Engine(format!(
        "cannot work in {}: {error}\n  set TMPDIR to another folder",
        env::temp_dir().display()
    ))
}

pub(crate) fn write_file(folder: &Path, path: &str, text: &str) -> Result<(), Fault> {
    if !Program::is_inner_path(path) {
        return Err(Fault::Engine(format!("the path `{path}` leaves the program's folder")));
    }
    let path = folder.join(path);
    fs::create_dir_all(path.parent().unwrap_or(folder))
        .and_then(|()| fs::write(path, text))
        .map_err(unwritable)
}

pub(crate) fn write(folder: &Path, program: &Program) -> Result<(), Fault> {
    program.files().try_for_each(|(path, text)| write_file(folder, path, text))
}

/// What has become of `original` in `folder`, or why that is no program. Only `.rs` files count.
pub(crate) fn read(folder: &Path, original: &Program) -> Result<Program, String> {
    let mut program = Program::new(original.root(), "", original.edition());
    if !folder.join(original.root()).exists() {
        return Err("it removed the crate root".to_owned());
    }
    for entry in WalkDir::new(folder).into_iter().flatten() {
        let path = entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_string_lossy();
        if !path.ends_with(".rs") {
            continue;
        }
        if !entry.metadata().is_ok_and(|it| it.is_file() && it.len() <= FILE_BYTES) {
            return Err(format!("`{path}` is a link, or larger than {} MiB", FILE_BYTES >> 20));
        }
        let text = fs::read_to_string(entry.path())
            .map_err(|error| format!("`{path}` cannot be read: {error}"))?;
        program.set_file(path, text);
    }
    Ok(program)
}
