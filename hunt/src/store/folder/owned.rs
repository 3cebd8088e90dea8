//! Which files of an output folder astgen wrote. Only those are ever removed, moved or replaced.
//!
//! The folder's marker lists each with a hash, so a file that the user has edited is theirs too.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use astgen_core::Program;

use super::{JOURNAL, MARKER};

/// Files that a release without the list wrote, at the top and for each finding.
const REPORTS: [&str; 4] = ["report.html", "junit.xml", "summary.md", "summary.json"];
const OF_FINDING: [&str; 5] = ["repro.rs", "after.rs", "diff", "test.rs", "README.md"];

pub(super) fn hash(bytes: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytes))
}

/// Adds the file `name` to the list of `folder`. Call it before the file is there, so that a kill
/// leaves none that is not listed.
pub(super) fn list(folder: &Path, name: &str, hash: &str) -> io::Result<()> {
    let mut marker = File::options().append(true).open(folder.join(MARKER))?;
    marker.write_all(format!("{hash} {name}\n").as_bytes())
}

/// The name and the hash of each report in `folder` that is still as astgen wrote it.
pub(super) fn reports(folder: &Path) -> io::Result<BTreeMap<String, String>> {
    let marker = String::from_utf8_lossy(&fs::read(folder.join(MARKER))?).into_owned();
    let listed: BTreeSet<_> = marker.lines().filter_map(|line| line.split_once(' ')).collect();
    let present = |name: &str| {
        let path = folder.join(name);
        let is_plain = Program::is_inner_path(name) && path.symlink_metadata().ok()?.is_file();
        Some((name.to_owned(), hash(&is_plain.then(|| fs::read(path).ok())??)))
    };
    if listed.is_empty() {
        return Ok(unlisted_reports(folder).iter().filter_map(|name| present(name)).collect());
    }
    let is_unchanged = |(name, hash): &(String, String)| listed.contains(&(hash, name));
    Ok(listed.iter().filter_map(|(_, name)| present(name)).filter(is_unchanged).collect())
}

/// The files that the summary accounts for, and that are no newer than it.
fn unlisted_reports(folder: &Path) -> Vec<String> {
    let time = |name: &str| folder.join(name).metadata().and_then(|it| it.modified()).ok();
    let summary = fs::read(folder.join("summary.json")).unwrap_or_default();
    let summary: serde_json::Value = serde_json::from_slice(&summary).unwrap_or_default();
    let Some(findings) = summary["findings"].as_array() else { return Vec::new() };
    let ids = findings.iter().filter_map(|it| it["id"].as_str());
    let names = ids.flat_map(|id| OF_FINDING.map(|name| format!("findings/{id}/{name}")));
    // Copying a folder gives its files new times in any order, but within moments.
    let latest = time("summary.json").map(|it| it + std::time::Duration::from_secs(2));
    names.chain(REPORTS.map(str::to_owned)).filter(|name| time(name) <= latest).collect()
}

/// Removes astgen's reports from `folder`, and with `journal` that as well.
pub(super) fn remove(folder: &Path, journal: bool) -> io::Result<()> {
    let journal = Some(JOURNAL.to_owned()).filter(|it| journal && folder.join(it).is_file());
    for name in reports(folder)?.into_keys().chain(journal) {
        fs::remove_file(folder.join(&name))?;
        prune(folder, &name);
    }
    Ok(())
}

/// Removes the folders above the file `name`, if that has left them empty.
pub(super) fn prune(folder: &Path, name: &str) {
    let above = Path::new(name).ancestors().skip(1).filter(|it| !it.as_os_str().is_empty());
    let _ = { above }.try_for_each(|it| fs::remove_dir(folder.join(it)));
}

/// Makes room for a file at `path`. What is there is the user's, and gets a name beside it, which
/// is returned.
pub(super) fn make_room(path: &Path) -> io::Result<Option<PathBuf>> {
    let is_taken = |path: &Path| path.symlink_metadata().is_ok();
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    if !is_taken(path) {
        return Ok(None);
    }
    let extension = path.extension().map(|it| format!(".{}", it.display())).unwrap_or_default();
    let mut names = (1..).map(|number| path.with_extension(format!("kept-{number}{extension}")));
    let free = names.find(|it| !is_taken(it)).unwrap_or_default();
    fs::rename(path, &free).map(|()| Some(free))
}
