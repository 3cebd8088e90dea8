//! Adds a run's findings to a baseline. The file is the user's, so all else in it stays as it is.

use std::path::Path;

use astgen_core::{Program, SourceFiles};
use itertools::Itertools;
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, TableLike, Value, value};

use super::{Baseline, NEWER, rate};
use crate::{
    error::Error,
    store::{BaselineStatus, Coverage, FORMAT, Finding, Summary},
    text,
};

const START: &str =
    "# Defects that are known. Add a note or a link to any, and remove those that are fixed.\n";
const HISTORY_COMMENT: &str =
    "\n# Which cases passed, so that a known defect cannot cover for them. astgen keeps this.\n";

/// What [`Baseline::update`] did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BaselineUpdate {
    /// Defects that were not in the file.
    pub added: usize,
    /// Entries that were there. They may have gained aliases.
    pub kept: usize,
    /// What in the file was ignored.
    pub warnings: Vec<String>,
}

impl Baseline {
    /// Adds the defects of the run in `folder` to the file at `path`, and records what the run
    /// covered. What the file has already stays, comments included.
    pub fn update(folder: &Path, path: &Path, files: SourceFiles) -> Result<BaselineUpdate, Error> {
        let summary = Summary::read(folder)?;
        let mut baseline = Baseline::open(path, files)?;
        record_coverage(&mut baseline.document, &summary);
        let warnings = baseline.warnings.clone();
        let mut update = BaselineUpdate { added: 0, kept: baseline.entries.len(), warnings };
        for finding in summary.findings.iter().filter(|it| it.is_defect() || it.is_inconclusive()) {
            let (at, is_new) = baseline.add(finding, folder)?;
            update.added += usize::from(is_new);
            // The history of this entry's cases is up to date now.
            baseline.tables().and_then(|it| it.get_mut(at)?.remove(NEWER));
        }
        baseline.save(files).map(|()| update)
    }

    /// Adds `finding`, of the run in `folder`, to the baseline at `path`, which need not exist. If it
    /// is there already, its entry gets the `note` too. Says whether the entry is new.
    pub fn ignore(
        finding: &Finding,
        note: &str,
        folder: &Path,
        path: &Path,
        files: SourceFiles,
    ) -> Result<bool, Error> {
        let mut baseline = Baseline::open(path, files)?;
        let has_history = !baseline.seen.is_empty();
        let (at, is_new) = baseline.add(finding, folder)?;
        // In a run without a baseline every finding is new, which says nothing of its entry.
        let is_regression =
            finding.standing == BaselineStatus::New && Summary::read(folder)?.baseline.is_some();
        if let Some(table) = baseline.tables().and_then(|it| it.get_mut(at)) {
            if !note.is_empty() {
                let why = || format!("the `note` of {} must be in quotes", finding.id);
                let earlier = table.get("note").map_or(Some(""), Item::as_str);
                let earlier = earlier.ok_or_else(|| Error::unusable(path, why()))?;
                let is_repeated = earlier == note || earlier.ends_with(&format!("; {note}"));
                let notes = [earlier, if is_repeated { "" } else { note }];
                let notes = notes.into_iter().filter(|it| !it.is_empty()).join("; ");
                set(table, "note", notes.into());
            }
            if has_history && (is_new || is_regression) {
                set(table, NEWER, true.into());
            }
        }
        baseline.save(files).map(|()| is_new)
    }

    fn open(path: &Path, files: SourceFiles) -> Result<Baseline, Error> {
        let mut baseline = if path.exists() {
            Baseline::read(path, files)?
        } else {
            Baseline::parse(path, &format!("{START}format = {FORMAT}\n"), files)?
        };
        if baseline.document.is_empty() {
            // Comments with no key after them would end up below all that is added.
            let comments = baseline.document.to_string();
            baseline = Baseline::parse(path, &format!("{comments}\nformat = {FORMAT}\n"), files)?;
        }
        Ok(baseline)
    }

    fn save(mut self, files: SourceFiles) -> Result<(), Error> {
        // People edit the findings, so what only astgen reads comes after them.
        if let Some(seen) = self.document.get_mut("seen").and_then(Item::as_table_mut) {
            seen.set_position(Some(isize::MAX));
        }

        // Never replace a baseline with one that a run could not read.
        let updated = self.document.to_string();
        if updated.len() as u64 > text::MOST_BYTES {
            let why = format!("it would be larger than {} MiB", text::MOST_BYTES >> 20);
            return Err(Error::unusable(&self.path, why));
        }
        Baseline::parse(&self.path, &updated, files)?;
        text::rewrite(&self.path, &updated)
    }

    fn tables(&mut self) -> Option<&mut ArrayOfTables> {
        self.document.get_mut("finding")?.as_array_of_tables_mut()
    }

    /// Lists every id of `finding`. Gives the position of its entry, and whether that is new.
    fn add(&mut self, finding: &Finding, folder: &Path) -> Result<(usize, bool), Error> {
        let ids = [&finding.id].into_iter().chain(&finding.aliases);
        let unlisted: Vec<_> = ids.filter(|id| !self.lists(id)).collect();
        // A finding that was split from a known one has a number after that one's id.
        let is_split_off = finding.aliases.iter().any(|it| finding.id.starts_with(it));
        let entry = match self.entries.iter().position(|entry| entry.lists(&finding.id)) {
            None if !is_split_off => self.entries.iter().position(|entry| entry.matches(finding)),
            own => own,
        };
        let tables = self.document.entry("finding").or_insert(ArrayOfTables::new().into());
        let Some(tables) = tables.as_array_of_tables_mut() else { return Ok((0, false)) };
        match entry {
            Some(at) => {
                let aliases =
                    tables.get_mut(at).and_then(|it| it.get_mut("aliases")?.as_array_mut());
                aliases.into_iter().for_each(|aliases| aliases.extend(unlisted.iter().copied()));
            }
            None => tables.push(new_entry(finding, folder)?),
        }
        Ok((entry.unwrap_or(tables.len() - 1), entry.is_none()))
    }
}

fn new_entry(finding: &Finding, folder: &Path) -> Result<Table, Error> {
    if !Program::is_inner_path(&finding.reproducer) {
        let why = format!("the reproducer of {} lies outside it", finding.id);
        return Err(Error::unusable(folder, why));
    }
    let texts = [
        ("id", finding.id.as_str()),
        ("note", ""),
        ("link", ""),
        ("engine", &finding.engine),
        ("detail", &finding.detail),
    ];
    let mut table: Table = texts.into_iter().map(|(key, text)| (key, value(text))).collect();
    table["aliases"] = value(finding.aliases.iter().collect::<Array>());
    table["reproducer"] = value(text::read(&folder.join(&finding.reproducer))?);
    Ok(table)
}

fn record_coverage(document: &mut DocumentMut, summary: &Summary) {
    let rates = summary.refactorings.iter().filter_map(rate).map(|(key, it)| (key, it.into()));
    set_all(document, "applied", "\n", rates);
    if let Some(reach) = &summary.reach {
        // A later run stops at these counts. So record none where the budget cut nothing short, or
        // cases that are added to that generator would never be reached.
        let is_whole = |name: &str| {
            let mut rows = summary.refactorings.iter();
            rows.any(|row| row.refactoring == name && row.coverage == Coverage::All)
        };
        let is_cut_short = |name: &str| reach.cases.contains_key(name) && !is_whole(name);
        // Remove the counts of an earlier run with other flags, or they would limit this one.
        if let Some(reached) = document.get_mut("reached").and_then(Item::as_table_mut) {
            reached.retain(|key, _| key == "run" || is_cut_short(key));
        }
        let cases = reach.cases.iter().filter(|(name, _)| is_cut_short(name));
        let cases = cases.map(|(name, it)| (name.clone(), it.cast_signed().into()));
        let run = ("run".to_owned(), reach.run.as_str().into());
        set_all(document, "reached", "\n", [run].into_iter().chain(cases));
    }
    if !summary.seen.is_empty() {
        let records = summary.seen.iter().map(|(name, it)| (name.clone(), it.to_toml().into()));
        set_all(document, "seen", HISTORY_COMMENT, records);
    }
}

/// Sets `values` in the table `name`. If there is none yet, it is added with `above` before it.
fn set_all(
    document: &mut DocumentMut,
    name: &str,
    above: &str,
    values: impl Iterator<Item = (String, Value)>,
) {
    let table = document.entry(name).or_insert_with(|| {
        let mut table = Table::new();
        table.decor_mut().set_prefix(above);
        table.into()
    });
    if let Some(table) = table.as_table_like_mut() {
        values.for_each(|(key, value)| set(table, &key, value));
    }
}

/// Keeps the comments before the key and after the value.
fn set(table: &mut dyn TableLike, key: &str, mut new: Value) {
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            new.decor_mut().clone_from(old.decor());
            *old = new;
        }
        None => drop(table.insert(key, new.into())),
    }
}
