//! What cargo says of a user's workspace.

use std::{
    env,
    path::{Path, PathBuf},
};

use cargo_metadata::{Metadata, Package};

use crate::Error;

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

    /// The folder that a plain `cargo` builds in.
    pub(crate) fn target_folder(&self) -> &Path {
        self.0.target_directory.as_std_path()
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

/// The cargo that started us, or else the one on the path.
pub(crate) fn cargo() -> PathBuf {
    env::var_os("CARGO").unwrap_or_else(|| "cargo".into()).into()
}
