//! The std source in a form that rust-analyzer's project loader takes whole. Given a `Cargo.toml`,
//! it asks cargo for std's dependencies, and without a network it goes on with half a library.

use std::{os::unix::fs::symlink, path::Path};

use astgen_core::Fault;
use astgen_process::ScratchFolder;

use crate::scratch::unwritable;

const PARTS: [&str; 7] =
    ["core", "alloc", "std", "proc_macro", "stdarch", "portable-simd", "backtrace"];

/// A folder of links to the parts of `source`.
pub(crate) fn without_manifest(source: &Path) -> Result<ScratchFolder, Fault> {
    let folder = ScratchFolder::new().map_err(unwritable)?;
    let mut parts = PARTS.iter().filter(|part| source.join(part).is_dir());
    parts
        .try_for_each(|part| symlink(source.join(part), folder.path().join(part)))
        .map_err(unwritable)?;
    Ok(folder)
}

pub(crate) fn missing(engine: &str) -> Fault {
    Fault::Engine(format!(
        "{engine} needs the std source\n  run `rustup component add rust-src`, or give --rust-src DIR"
    ))
}
