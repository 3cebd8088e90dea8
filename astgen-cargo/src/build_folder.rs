//! Removes the build folder that a plain `cargo` has made in a workspace that had none.

use std::{
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use walkdir::WalkDir;

use crate::Workspace;

/// When this is dropped, so is the workspace's build folder, if a watched build made it and nobody
/// else has written to it since.
#[derive(Debug)]
pub struct BuildFolder {
    /// `None` if it lies outside the workspace, where other workspaces may share it.
    path: Option<PathBuf>,
    /// What it held after the last build, as long as all of that is ours.
    contents: Option<FileTimes>,
}

type FileTimes = Vec<(PathBuf, Option<SystemTime>)>;

impl Workspace {
    /// Its build folder, whether or not there is one yet.
    pub fn build_folder(&self) -> BuildFolder {
        let path = self.target_folder();
        // `../builds` from a configuration file is joined to the root as it stands.
        let is_inside = self.relative(path).is_some_and(|it| !it.split('/').any(|it| it == ".."));
        BuildFolder { path: is_inside.then(|| path.to_owned()), contents: None }
    }
}

impl BuildFolder {
    /// Notes what `build` leaves in the folder.
    pub fn watch<T>(&mut self, build: impl FnOnce() -> T) -> T {
        let ours = self.path_if_ours().map(Path::to_owned);
        let result = build();
        self.contents = ours.as_deref().map(contents);
        result
    }

    fn path_if_ours(&self) -> Option<&Path> {
        self.path.as_deref().filter(|path| {
            path.symlink_metadata().is_err()
                || self.contents.as_ref().is_some_and(|noted| *noted == contents(path))
        })
    }
}

impl Drop for BuildFolder {
    fn drop(&mut self) {
        // If this fails, the folder is as the user's next build would leave it.
        let _ = self.path_if_ours().filter(|it| holds_only_builds(it)).map(fs::remove_dir_all);
    }
}

/// Whether cargo made all that lies directly in `folder`. The user may have written there during
/// a watched build, too.
fn holds_only_builds(folder: &Path) -> bool {
    const NAMES: [&str; 4] =
        ["CACHEDIR.TAG", ".rustc_info.json", ".future-incompat-report.json", "tmp"];
    // Files by which to know the folder of a profile, such as `debug`, and that of a platform.
    const MARKS: [&str; 2] = [".cargo-lock", "CACHEDIR.TAG"];
    fs::read_dir(folder).into_iter().flatten().flatten().all(|entry| {
        NAMES.iter().any(|it| entry.file_name() == *it)
            || MARKS.iter().any(|it| entry.path().join(it).exists())
    })
}

fn contents(folder: &Path) -> FileTimes {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries
        .map(|it| (it.path().to_owned(), it.metadata().ok().and_then(|it| it.modified().ok())))
        .collect()
}

#[cfg(test)]
mod tests {
    use astgen_process::ScratchFolder;

    use super::BuildFolder;

    #[test]
    fn a_folder_that_the_user_has_written_to_at_any_time_is_kept() {
        for user_writes_before in [None, Some(0), Some(1), Some(2), Some(3)] {
            let root = ScratchFolder::new().unwrap();
            let path = root.path().join("target");
            let user = |step| {
                if user_writes_before == Some(step) {
                    root.write("target/theirs", "").unwrap();
                }
            };
            let mut folder = BuildFolder { path: Some(path.clone()), contents: None };
            for step in 0..2 {
                user(step);
                folder.watch(|| {
                    root.write("target/debug/.cargo-lock", "").unwrap();
                    user(3);
                });
            }
            user(2);
            drop(folder);
            assert_eq!(path.exists(), user_writes_before.is_some(), "{user_writes_before:?}");
        }
    }
}
