//! The code under test as it was when the tests last passed, from git.

use std::{path::Path, process::Command};

use astgen_process::{Finished, Limits};

use crate::{
    Error,
    api::{Api, is_product_file},
    edit::Texts,
    source::Sources,
};

pub(crate) struct History {
    /// The old text of each Rust file that has changed since. It is empty for one that is new.
    changed: Texts,
}

impl History {
    /// That of the workspace at `root`, since `revision` or else `HEAD`. There is none if the latter
    /// cannot be read.
    pub(crate) fn read(
        root: &Path,
        revision: Option<&str>,
        limits: &Limits,
    ) -> Result<Option<History>, Error> {
        let git = |arguments: &[&str]| -> Result<Finished, Error> {
            Ok(astgen_process::run(Command::new("git").current_dir(root).args(arguments), limits)?)
        };
        let wanted = format!("{}^{{commit}}", revision.unwrap_or("HEAD"));
        let commit = match (git(&["rev-parse", "--verify", "--end-of-options", &wanted]), revision)
        {
            (Ok(found), _) if found.succeeded() => found.stdout.trim().to_owned(),
            (Err(Error::Interrupted), _) => return Err(Error::Interrupted),
            (_, None) => return Ok(None),
            (Err(error), Some(_)) => return Err(error),
            (Ok(refused), Some(revision)) => {
                let why = refused.stderr.trim().trim_start_matches("fatal: ");
                return Err(Error::Input(format!(
                    "--since {revision} names no commit; git says: {why}"
                )));
            }
        };
        let differing = git(&[
            "diff",
            "-z",
            "--name-only",
            "--no-renames",
            "--relative",
            &commit,
            "--",
            "*.rs",
        ])?;
        let untracked = git(&["ls-files", "-z", "--others", "--exclude-standard", "--", "*.rs"])?;
        let mut changed = Texts::from_iter(
            untracked.stdout.split_terminator('\0').map(|it| (it.to_owned(), String::new())),
        );
        for path in differing.stdout.split_terminator('\0') {
            let old = git(&["cat-file", "blob", &format!("{commit}:./{path}")])?;
            changed.insert(path.to_owned(), old.stdout);
        }
        Ok(Some(History { changed }))
    }

    /// The old text of the file at `path`, if that has changed.
    pub(crate) fn old_text(&self, path: &str) -> Option<&str> {
        self.changed.get(path).map(String::as_str)
    }

    /// The API that went before the one of `now`. `None` if no file of it has changed.
    pub(crate) fn api(&self, now: &Api) -> Option<Api> {
        let mut sources = Sources::default();
        let mut changed = self.changed.iter().filter(|(path, _)| is_product_file(path)).peekable();
        changed.peek()?;
        for (path, text) in changed.filter(|(_, text)| astgen_cargo::is_within_limits(text)) {
            sources.add(path.clone(), text.clone());
        }
        let old = Api::of(sources.files.iter().map(|it| (&*it.path, &*it.syntax)));
        Some(old.with(now.items.iter().filter(|it| !self.changed.contains_key(&it.file)).cloned()))
    }
}
