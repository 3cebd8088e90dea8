//! Rust on disk and in other processes: scratch folders, copies of Cargo workspaces, and commands and
//! source files under limits. The user's own workspace is only read, except by a cargo that is asked
//! to run in its [`Tree`]. Dependencies by a path outside it are linked, not copied.

mod build_folder;
mod child;
mod copy;
mod deadline;
mod folder;
mod group;
mod lock_file;
mod messages;
mod source;
mod test_run;
mod tree;
mod wrapper;

use std::{
    env, io,
    path::{Path, PathBuf},
};

pub use build_folder::BuildFolder;
use cargo_metadata::Metadata;
pub use cargo_metadata::{Artifact, Package, Target};
pub use child::{Finished, Limits, run};
pub use copy::Scratch;
pub use deadline::Deadline;
pub use folder::Folder;
pub use group::Group;
pub use lock_file::LockFile;
pub use messages::Build;
pub use source::{TooDeep, check_nesting, read_source};
pub use test_run::{TestRun, run_tests};
pub use tree::Tree;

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

/// A user's Cargo workspace.
#[derive(Clone, Debug)]
pub struct Workspace(Metadata);

impl Workspace {
    /// The workspace that `manifest` belongs to.
    pub fn open(manifest: &Path) -> Result<Workspace, Error> {
        let real = manifest.canonicalize().map_err(Error::at(manifest))?;
        // Resolving the dependencies would write a lock file.
        let metadata = cargo_metadata::MetadataCommand::new()
            .no_deps()
            .current_dir(real.parent().unwrap_or(&real))
            .manifest_path(&real)
            .exec();
        metadata.map(Workspace).map_err(|error| match error {
            cargo_metadata::Error::Io(cause) => Error::Io { path: cargo(), cause },
            cargo_metadata::Error::CargoMetadata { stderr } => Error::Manifest {
                path: manifest.to_owned(),
                reason: stderr.trim().trim_start_matches("error: ").to_owned(),
            },
            other => Error::Manifest { path: manifest.to_owned(), reason: other.to_string() },
        })
    }

    /// The folder of the top manifest.
    pub fn root(&self) -> &Path {
        self.0.workspace_root.as_std_path()
    }

    /// The members.
    pub fn packages(&self) -> &[Package] {
        &self.0.packages
    }

    /// The members that cargo takes when it is given the manifest and no package.
    pub fn default_packages(&self) -> Vec<&Package> {
        match self.0.workspace_default_members.is_available() {
            true => self.0.workspace_default_packages(),
            false => self.packages().iter().collect(),
        }
    }

    /// `path` from the root, with `/` between its parts, if it lies inside.
    pub fn relative(&self, path: impl AsRef<Path>) -> Option<String> {
        Some(path.as_ref().strip_prefix(self.root()).ok()?.to_str()?.to_owned())
    }
}

fn cargo() -> PathBuf {
    env::var_os("CARGO").unwrap_or_else(|| "cargo".into()).into()
}
