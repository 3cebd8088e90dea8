//! Finds the source of the standard library.

use std::{
    env,
    path::{Path, PathBuf},
};

use astgen_cargo::Rustc;
use astgen_core::EngineSetup;
use astgen_hunt::Error;

/// How to get the source, for a user who lacks it.
pub(crate) const ADVICE: &str = "run `rustup component add rust-src`, or give --rust-src DIR";

/// Where `library` may be, from a folder that a user names.
const BELOW: [&str; 3] = ["", "library", "lib/rustlib/src/rust/library"];

/// What engines need to agree with `rustc`. The std source comes from `rust_src`, else from
/// `RUST_SRC_PATH`, else from the toolchain if it has it.
pub fn engine_setup(rustc: &Rustc, rust_src: Option<&Path>) -> Result<EngineSetup, Error> {
    let variable =
        env::var_os("RUST_SRC_PATH").filter(|value| !value.is_empty()).map(PathBuf::from);
    let named = rust_src
        .map(|folder| ("--rust-src", folder))
        .or(variable.as_deref().map(|it| ("RUST_SRC_PATH", it)));
    let library = match named {
        None => library_in(rustc.sysroot()),
        Some((origin, folder)) => Some(self::named(origin, folder)?),
    };
    Ok(EngineSetup::default().with_compiler(rustc.path()).with_std_source(library))
}

/// The `library` folder at or below `folder`, which `origin` gave.
pub(crate) fn named(origin: &str, folder: &Path) -> Result<PathBuf, Error> {
    library_in(folder).ok_or_else(|| {
        let folder = folder.display();
        Error::Usage(format!("{origin} is {folder}, which holds no std source\n  name the folder that has core/src/lib.rs"))
    })
}

fn library_in(folder: &Path) -> Option<PathBuf> {
    let library = BELOW
        .iter()
        .map(|below| folder.join(below))
        .find(|it| it.join("core/src/lib.rs").is_file())?;
    library.canonicalize().ok()
}
