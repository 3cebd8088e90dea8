//! Programs on disk, for engines that are other processes.

use std::{io, path::Path};

use astgen_cargo::read_source;
use astgen_core::{Fault, Program};
use astgen_process::ScratchFolder;
use walkdir::WalkDir;

/// The limit on all the files of a result together.
const MAX_BYTES: usize = 256 << 20;

pub(crate) fn unwritable(error: io::Error) -> Fault {
    Fault::Engine(ScratchFolder::explain(&error))
}

/// What has become of `original` in `folder`, or why that is no program. Only `.rs` files count.
pub(crate) fn read_program(folder: &Path, original: &Program) -> Result<Program, String> {
    let mut program = Program::new(original.root(), "", original.edition());
    if !folder.join(original.root()).exists() {
        return Err("it removed the crate root".to_owned());
    }
    let mut bytes = 0;
    for entry in WalkDir::new(folder).into_iter().flatten() {
        let path = entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_string_lossy();
        if !path.ends_with(".rs") {
            continue;
        }
        if !entry.file_type().is_file() {
            return Err(format!("`{path}` is no plain file"));
        }
        let text = read_source(entry.path())
            .map_err(|error| format!("`{path}` cannot be read: {error}"))?;
        bytes += path.len() + text.len();
        if bytes > MAX_BYTES {
            return Err(format!("its files are larger than {} MiB", MAX_BYTES >> 20));
        }
        program.set_file(path, text);
    }
    Ok(program)
}
