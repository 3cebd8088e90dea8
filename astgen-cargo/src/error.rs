use std::{env, io, path::PathBuf};

/// Why a workspace cannot be read or copied, or a command cannot be run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Cargo does not accept the manifest.
    #[error("cargo cannot read {}: {reason}", .path.display())]
    Manifest {
        /// The manifest.
        path: PathBuf,
        /// What cargo said.
        reason: String,
    },
    /// A file or a program cannot be used.
    #[error("cannot use {}: {cause}", .path.display())]
    Io {
        /// Which.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The user asked to stop.
    #[error("interrupted")]
    Interrupted,
    /// The deadline passed.
    #[error("the time ran out")]
    OutOfTime,
}

impl Error {
    /// Attaches `path` to an I/O error.
    pub fn at(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Error {
        |cause| Error::Io { path: path.into(), cause }
    }
}

impl From<astgen_process::Error> for Error {
    fn from(error: astgen_process::Error) -> Error {
        match error {
            astgen_process::Error::Io { program, cause } => Error::Io { path: program, cause },
            astgen_process::Error::Scratch(cause) => Error::Io { path: env::temp_dir(), cause },
            astgen_process::Error::Interrupted => Error::Interrupted,
            astgen_process::Error::OutOfTime => Error::OutOfTime,
        }
    }
}
