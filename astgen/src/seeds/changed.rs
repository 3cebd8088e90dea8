//! `--changed`: the refactorings whose handlers differ from a revision.

use std::{collections::BTreeSet, path::Path, process::Command};

use astgen_cargo::read_source;
use astgen_generators::seeds::{documented_assists, refactorings_in};
use astgen_hunt::{Error, Registry};
use astgen_process::Limits;

/// The assists of the files that have changed.
pub(crate) struct ChangedAssists {
    /// Those that astgen has a contract for.
    pub(crate) known: Vec<String>,
    pub(crate) unknown: Vec<String>,
}

/// Looks at each file at or below the working folder that is new since `revision`, or has changed.
pub(crate) fn changed_assists(
    revision: &str,
    registry: &Registry,
) -> Result<ChangedAssists, Error> {
    let changed =
        git(&["diff", "--name-only", "--relative", "-z", "--end-of-options", revision, "--"])?;
    let untracked = git(&["ls-files", "--others", "--exclude-standard", "-z"])?;
    let (mut names, mut documented) = (BTreeSet::new(), BTreeSet::new());
    for path in changed.split('\0').chain(untracked.split('\0')).filter(|it| it.ends_with(".rs")) {
        let stem = Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
        // A file that was deleted has no handler left to test.
        let text = read_source(Path::new(path)).unwrap_or_default();
        names.extend(refactorings_in(&stem, &text).into_iter().filter(|_| !text.is_empty()));
        documented.extend(documented_assists(&text));
    }
    names.retain(|name| registry.refactoring(name).is_ok());
    if names.is_empty() {
        return Err(Error::Usage(format!(
            "no handler of an assist that astgen knows has changed since `{revision}`\n  \
             for a change to shared code, use --all --seeds ."
        )));
    }
    Ok(ChangedAssists {
        unknown: documented.difference(&names).cloned().collect(),
        known: names.into_iter().collect(),
    })
}

fn git(arguments: &[&str]) -> Result<String, Error> {
    let failed = |why: &str| {
        Error::Usage(format!("--changed needs a git checkout and a revision of it: {why}"))
    };
    let git = astgen_process::run(Command::new("git").args(arguments), &Limits::default());
    let git = git.map_err(|error| failed(&error.to_string()))?;
    if git.succeeded() {
        Ok(git.stdout)
    } else {
        Err(failed(git.stderr.lines().next().unwrap_or_default()))
    }
}
