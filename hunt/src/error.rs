use std::{
    fmt::Display,
    io,
    path::{Path, PathBuf},
};

use astgen_core::{Fault, GenError, catch_crash};

/// Why a command could not be carried out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The user named something that does not exist.
    #[error("no {kind} named `{name}`\n  {}`astgen list` shows them all", suggestion(.closest))]
    Unknown {
        /// What was looked for.
        kind: &'static str,
        /// What the user wrote.
        name: String,
        /// What they may have meant.
        closest: Option<String>,
    },
    /// The user asked for something that cannot be done.
    #[error("{0}")]
    Usage(String),
    /// A generator cannot be counted or indexed.
    #[error(transparent)]
    Generator(#[from] GenError),
    /// A generator, an oracle or a refactoring's own code panicked.
    #[error("a bug in astgen or in a part added to it: {0}")]
    Bug(String),
    /// A tool that astgen needs does not work.
    #[error(transparent)]
    Fault(#[from] Fault),
    /// The output folder cannot be written.
    #[error("cannot write {}: {cause}", .path.display())]
    #[non_exhaustive]
    Output {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

impl Error {
    /// Whether the fault lies in what the user gave, and not in astgen or the machine.
    pub fn is_usage(&self) -> bool {
        matches!(self, Error::Unknown { .. } | Error::Usage(_) | Error::Generator(_))
    }

    /// The user's file at `path` cannot be used, because of `why`.
    #[doc(hidden)]
    pub fn unusable(path: &Path, why: impl Display) -> Error {
        Error::Usage(format!("cannot use {}: {why}", path.display()))
    }

    /// Refuses the file at `path` if its `format` is past the `newest` that is known.
    #[doc(hidden)]
    pub fn check_format(path: &Path, format: u64, newest: u32) -> Result<(), Error> {
        if format > newest.into() {
            let why = format!(
                "it has format {format}, and this astgen reads up to {newest}; update astgen"
            );
            return Err(Error::unusable(path, why));
        }
        Ok(())
    }

    pub(crate) fn unknown<'k>(
        kind: &'static str,
        name: &str,
        known: impl Iterator<Item = &'k str>,
    ) -> Error {
        Error::Unknown {
            kind,
            name: name.to_owned(),
            closest: closest(name, known).map(str::to_owned),
        }
    }

    /// Attaches `path` to an error in writing.
    #[doc(hidden)]
    pub fn output(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Error {
        |cause| Error::Output { path: path.into(), cause }
    }
}

/// The one of `known` that `name` may be a misspelling of.
pub fn closest<'k>(name: &str, known: impl Iterator<Item = &'k str>) -> Option<&'k str> {
    let scored = known.map(|known| (strsim::jaro_winkler(name, known), known));
    scored
        .filter(|(score, _)| *score > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, known)| known)
}

fn suggestion(closest: &Option<String>) -> String {
    closest.as_ref().map(|closest| format!("did you mean `{closest}`? ")).unwrap_or_default()
}

/// Runs code that users may have added, and turns its panic into an error.
pub(crate) fn catch_bug<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_crash(work).unwrap_or_else(|crash| Err(Error::Bug(crash.to_string())))
}
