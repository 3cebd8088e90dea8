//! What ends a repair early.

use std::path::PathBuf;

/// Why nothing can be repaired.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The manifest, the build or the filter is at fault.
    #[error("{0}")]
    Input(String),
    /// A file was changed while its repair was being worked out.
    #[error("{} has changed meanwhile, so nothing was written; run again", .0.display())]
    Changed(PathBuf),
    /// `cargo test` did not confirm the repairs once they were written, so they were taken back.
    #[error("the repairs were taken back, since with them {0}")]
    Undone(String),
    /// A tool or the machine is at fault.
    #[error("{0}")]
    Machine(String),
    /// The user asked to stop.
    #[error("interrupted")]
    Interrupted,
}

impl From<astgen_process::Error> for Error {
    fn from(error: astgen_process::Error) -> Error {
        astgen_cargo::Error::from(error).into()
    }
}

impl From<astgen_cargo::Error> for Error {
    fn from(error: astgen_cargo::Error) -> Error {
        match error {
            astgen_cargo::Error::Interrupted => Error::Interrupted,
            astgen_cargo::Error::Manifest { .. } => Error::Input(error.to_string()),
            _ => Error::Machine(error.to_string()),
        }
    }
}
