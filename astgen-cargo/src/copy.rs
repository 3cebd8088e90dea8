use std::{
    env, fs,
    os::unix::fs::{PermissionsExt, symlink},
    path::{Path, PathBuf},
    process::Command,
    sync::atomic::Ordering,
};

use astgen_process::{Limits, ScratchFolder};
use walkdir::{DirEntry, WalkDir};

use crate::{
    Error, Workspace,
    workspace::cargo,
    wrapper::{RustcWrapper, cap_lints},
};

/// What cargo and rustup look for in the folders above a workspace.
const INHERITED: [&str; 3] = [".cargo", "rust-toolchain", "rust-toolchain.toml"];

/// A copy of a workspace with a build folder of its own. Dropping it removes both.
#[derive(Debug)]
pub struct WorkspaceCopy {
    folder: ScratchFolder,
    root: PathBuf,
    files: Vec<String>,
    pub(crate) wrapper: RustcWrapper,
}

impl Workspace {
    /// Copies everything but builds and version control. Links are followed, so that no write to
    /// the copy can reach the original.
    pub fn copy(&self) -> Result<WorkspaceCopy, Error> {
        let (copy, prepare) = self.copy_within(&Limits::default())?;
        prepare().map(|()| copy)
    }

    /// As [`copy`](Workspace::copy), but it can be stopped. Before cargo can build from a copy, that needs one
    /// small build. The function makes it within `limits`, and can run beside other work.
    pub fn copy_within(
        &self,
        limits: &Limits,
    ) -> Result<(WorkspaceCopy, impl FnOnce() -> Result<(), Error> + Send + use<>), Error> {
        let folder = ScratchFolder::new().map_err(Error::at(env::temp_dir()))?;
        let mirror =
            |path: &Path| folder.path().join("tree").join(path.strip_prefix("/").unwrap_or(path));
        let is_wanted = |entry: &DirEntry| {
            let path = entry.path();
            entry.depth() == 0
                || ![".git", ".hg", ".jj"].iter().any(|it| entry.file_name() == *it)
                    && path != self.target_folder()
                    && path != folder.path()
                    && ["CACHEDIR.TAG", ".astgen"].iter().all(|mark| !path.join(mark).exists())
        };

        let mut files = Vec::new();
        let entries = WalkDir::new(self.root()).follow_links(true).sort_by_file_name().into_iter();
        // A link that dangles or loops holds nothing that a build could use.
        for entry in entries.filter_entry(is_wanted).flatten() {
            if limits.stop.load(Ordering::Relaxed) {
                return Err(Error::Interrupted);
            }
            let (from, to) = (entry.path(), mirror(entry.path()));
            if entry.file_type().is_dir() {
                fs::create_dir_all(&to).map_err(Error::at(to))?;
            } else if entry.file_type().is_file() {
                copy_writable(from, &to).map_err(Error::at(from))?;
                files.extend(self.relative(from));
            }
        }
        for neighbour in self.neighbours() {
            symlink(&neighbour, mirror(&neighbour)).map_err(Error::at(&neighbour))?;
        }
        let (wrapper, root, limits) =
            (RustcWrapper::at(folder.path()), self.root().to_owned(), limits.clone());
        let copy =
            WorkspaceCopy { root: mirror(self.root()), folder, files, wrapper: wrapper.clone() };
        Ok((copy, move || wrapper.build(&root, &limits)))
    }

    /// What the copy needs around it. Dependencies by path can lead anywhere, so one that leaves
    /// the workspace brings in all of its surroundings.
    fn neighbours(&self) -> Vec<PathBuf> {
        let dependencies = self.packages().iter().flat_map(|package| &package.dependencies);
        let leaves =
            dependencies.filter_map(|it| it.path.as_ref()).any(|it| !it.starts_with(self.root()))
                || fs::read_to_string(self.root().join("Cargo.toml"))
                    .is_ok_and(|it| it.contains("[patch"));
        let home = env::var_os("CARGO_HOME")
            .map(PathBuf::from)
            .or(env::home_dir().map(|it| it.join(".cargo")));
        let above = self.root().ancestors().skip(1).filter_map(|folder| fs::read_dir(folder).ok());
        above
            .flatten()
            .flatten()
            .filter(|entry| leaves || INHERITED.iter().any(|name| entry.file_name() == *name))
            .map(|entry| entry.path())
            .filter(|path| !self.root().starts_with(path) && Some(path) != home.as_ref())
            .collect()
    }
}

fn copy_writable(from: &Path, to: &Path) -> std::io::Result<()> {
    fs::copy(from, to)?;
    let mode = fs::metadata(to)?.permissions().mode();
    fs::set_permissions(to, fs::Permissions::from_mode(mode | 0o200))
}

impl WorkspaceCopy {
    /// The copy of the workspace's root.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The build folder.
    pub fn builds(&self) -> PathBuf {
        self.folder.path().join("target")
    }

    /// The paths of the files that were copied, from the root.
    pub fn files(&self) -> &[String] {
        &self.files
    }

    /// Gives the file `path` this text. One that has it already is left alone, so that cargo does
    /// not build it again.
    pub fn write(&self, path: &str, text: &str) -> Result<(), Error> {
        let path = self.root.join(path);
        if fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
            return Ok(());
        }
        fs::create_dir_all(path.parent().unwrap_or(&self.root))
            .and_then(|()| fs::write(&path, text))
            .map_err(Error::at(path))
    }

    /// `cargo <subcommand>` in the copy. Lints are capped: a crate that denies warnings would
    /// otherwise fail on a change that is right.
    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut command = Command::new(cargo());
        command.current_dir(&self.root).args([subcommand, "--color=never"]);
        self.wrapper.use_in_copy(&mut command);
        cap_lints(&mut command);
        command
            .envs(["CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"].map(|name| (name, self.builds())));
        // Nobody reads a backtrace here, and debug information doubles the time of a link.
        command.envs([
            ("CARGO_PROFILE_DEV_DEBUG", "0"),
            ("CARGO_PROFILE_TEST_DEBUG", "0"),
            ("RUST_BACKTRACE", "0"),
        ]);
        command.env("TMPDIR", self.folder.path());
        command
    }
}
