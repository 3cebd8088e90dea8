//! A baseline: the defects that are known, in a TOML file that people edit.

#[cfg(test)]
mod tests;
mod update;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use astgen_core::{Case, SourceFiles, Verdict};
use itertools::{Itertools, izip};
use toml_edit::{DocumentMut, Item, Table};

use super::{
    FORMAT,
    counts::RefactoringStats,
    finding::{BaselineStatus, Finding, KnownFinding},
    history::CaseHistory,
};
use crate::{
    error::{Error, closest},
    fixture,
    judge::Judgement,
    text,
};

pub use update::BaselineUpdate;

const KEYS: [&str; 5] = ["format", "applied", "reached", "seen", "finding"];
const ENTRY_KEYS: [&str; 8] =
    ["id", "note", "link", "engine", "detail", "aliases", "reproducer", NEWER];
/// Marks an entry that was added after `[seen]` was written, and so may hold cases that passed then.
const NEWER: &str = "newer_than_seen";

/// The share of applied cases is compared only over this many cases or more.
const FEWEST_CASES: u64 = 20;
/// It gets a warning once it is below this part of what it was.
const SHARP_FALL: f64 = 0.6;

/// The contents of a baseline file.
#[derive(Debug)]
pub struct Baseline {
    path: PathBuf,
    document: DocumentMut,
    entries: Vec<BaselineEntry>,
    seen: BTreeMap<String, CaseHistory>,
    warnings: Vec<String>,
}

#[derive(Debug)]
struct BaselineEntry {
    id: String,
    /// The ids of the finding's other causes. `None` in an entry that a person wrote to stand for
    /// the finding as a whole.
    aliases: Option<Vec<String>>,
    engine: String,
    note: String,
    detail: String,
    is_newer_than_seen: bool,
    reproducer: Option<Case>,
    case_id: Option<String>,
}

/// The reproducer of an entry, with what the entry says of its failure.
pub(crate) struct StoredReproducer<'b> {
    pub(crate) id: &'b str,
    pub(crate) engine: &'b str,
    pub(crate) case: &'b Case,
    /// That of the generated case that it was made from.
    pub(crate) case_id: Option<&'b str>,
    detail: &'b str,
}

impl StoredReproducer<'_> {
    /// Whether a failure with this `verdict` and `detail` is the one that was recorded. A detail
    /// begins with the compiler's error code, and its other words change when a case is reduced.
    pub(crate) fn describes(&self, verdict: Verdict, detail: &str) -> bool {
        let code = |it: &'_ str| {
            let first = it.split([' ', ':']).next().unwrap_or_default();
            first.ends_with(|c: char| c.is_ascii_digit()).then(|| first.to_owned())
        };
        self.id.contains(&format!("-{verdict}-"))
            && (verdict != Verdict::DoesNotCompile
                || self.detail.is_empty()
                || code(self.detail) == code(detail))
    }
}

impl BaselineEntry {
    /// Adds each key that it does not know to `ignored`, with a warning.
    fn read(
        number: usize,
        table: &Table,
        files: SourceFiles,
        ignored: &mut Vec<(String, String)>,
    ) -> Result<BaselineEntry, String> {
        for (key, _) in table.iter().filter(|(key, _)| !ENTRY_KEYS.contains(key)) {
            let problem = format!("finding {number} has `{key}`");
            // People add keys of their own, so only a misspelling of a missing key is an error.
            match closest(key, ENTRY_KEYS.into_iter().filter(|it| !table.contains_key(it))) {
                Some(meant) => return Err(format!("{problem}; did you mean `{meant}`?")),
                None => ignored.push((
                    key.to_owned(),
                    format!("{problem}, which is ignored{}", hint(key, &ENTRY_KEYS)),
                )),
            }
        }
        let text = |key: &str| {
            let wrong = || format!("in finding {number}, `{key}` must be in quotes");
            table.get(key).map(|it| it.as_str().ok_or_else(wrong)).transpose()
        };
        let id = text("id")?.ok_or_else(|| format!("finding {number} has no `id`"))?.trim();
        let reproducer = text("reproducer")?
            .map(|text| fixture::parse(text, files))
            .transpose()
            .map_err(|error| format!("the reproducer of {id}, {error}"))?;
        let aliases = table.get("aliases").map(|aliases| {
            let ids =
                aliases.as_array().map(|it| it.iter().map(|it| Some(it.as_str()?.to_owned())));
            ids.and_then(Iterator::collect)
                .ok_or_else(|| format!("the `aliases` of {id} must be a list of ids in quotes"))
        });
        let notes = ["note", "link"].into_iter().filter_map(|key| table.get(key)?.as_str());
        Ok(BaselineEntry {
            id: id.to_owned(),
            aliases: aliases.transpose()?,
            engine: text("engine")?.unwrap_or_default().to_owned(),
            note: notes.filter(|it| !it.is_empty()).join(" "),
            detail: table.get("detail").and_then(Item::as_str).unwrap_or_default().to_owned(),
            is_newer_than_seen: table.get(NEWER).and_then(Item::as_bool).unwrap_or_default(),
            reproducer,
            case_id: text("reproducer")?.and_then(fixture::case_id).map(str::to_owned),
        })
    }

    fn lists(&self, id: &str) -> bool {
        self.id == id || self.aliases.iter().flatten().any(|alias| alias == id)
    }

    fn matches(&self, finding: &Finding) -> bool {
        [&finding.id].into_iter().chain(&finding.aliases).any(|id| self.lists(id))
    }
}

/// What to say after naming the unknown `key`.
fn hint(key: &str, known: &[&str]) -> String {
    match closest(key, known.iter().copied()) {
        Some(meant) => format!("; did you mean `{meant}`?"),
        None => format!("; the keys are {}", known.iter().map(|it| format!("`{it}`")).join(", ")),
    }
}

impl Baseline {
    /// Reads the file at `path`.
    pub fn read(path: &Path, files: SourceFiles) -> Result<Baseline, Error> {
        Baseline::parse(path, &text::read(path)?, files)
    }

    pub(crate) fn parse(path: &Path, text: &str, files: SourceFiles) -> Result<Baseline, Error> {
        let document: DocumentMut = text.parse().map_err(|error| Error::unusable(path, error))?;
        let format = document
            .get("format")
            .map_or(Some(1), Item::as_integer)
            .and_then(|it| u64::try_from(it).ok())
            .ok_or_else(|| Error::unusable(path, "`format` must be a number"))?;
        Error::check_format(path, format, FORMAT)?;
        let mut baseline = Baseline::with_entries(path, document, files)
            .map_err(|why| Error::unusable(path, why))?;
        baseline.warnings.iter_mut().for_each(|it| *it = format!("{}: {it}", path.display()));
        Ok(baseline)
    }

    fn with_entries(
        path: &Path,
        document: DocumentMut,
        files: SourceFiles,
    ) -> Result<Baseline, String> {
        if let Some((key, _)) = document.iter().find(|(key, _)| !KEYS.contains(key)) {
            return Err(format!("it has `{key}`{}", hint(key, &KEYS)));
        }
        let tables = document
            .get("finding")
            .map(|it| it.as_array_of_tables().ok_or("write each finding under `[[finding]]`"))
            .transpose()?;
        let mut ignored = Vec::new();
        let entries = (1..).zip(tables.into_iter().flatten());
        let entries = entries
            .map(|(number, it)| BaselineEntry::read(number, it, files, &mut ignored))
            .try_collect()?;
        // The same key in many entries is worth one line.
        let warnings =
            ignored.into_iter().unique_by(|(key, _)| key.clone()).map(|(_, it)| it).collect();

        let records = document.get("seen").and_then(Item::as_table_like);
        let seen = records.iter().flat_map(|it| it.iter()).map(|(name, record)| {
            let damaged = || format!("`{name}` under `[seen]` is damaged; remove its line");
            Ok::<_, String>((name.to_owned(), CaseHistory::from_toml(record).ok_or_else(damaged)?))
        });
        let seen = seen.try_collect()?;
        Ok(Baseline { path: path.to_owned(), entries, seen, warnings, document })
    }

    /// What in the file was ignored.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Whether it was written from runs that did not go beyond the tables.
    pub fn is_of_tables_only(&self) -> bool {
        !self.seen.is_empty() && !self.seen.keys().any(|it| it.ends_with(CaseHistory::VARIED))
    }

    /// Whether an entry has the cause `id`.
    pub(crate) fn lists(&self, id: &str) -> bool {
        self.entries.iter().any(|entry| entry.lists(id))
    }

    /// Whether an entry stands for every cause of the finding `id`.
    pub(crate) fn lists_whole(&self, id: &str) -> bool {
        self.entries.iter().any(|entry| entry.aliases.is_none() && entry.id == id)
    }

    /// Whether the entry of the cause `id` counts for more than the history of its cases.
    pub(crate) fn overrules_history(&self, id: &str) -> bool {
        self.entries.iter().any(|entry| entry.is_newer_than_seen && entry.lists(id))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn reproducers(&self) -> impl Iterator<Item = StoredReproducer<'_>> {
        self.entries.iter().filter_map(
            |BaselineEntry { id, engine, detail, reproducer, case_id, .. }| {
                let (case, case_id) = (reproducer.as_ref()?, case_id.as_deref());
                Some(StoredReproducer { id, engine, detail, case, case_id })
            },
        )
    }

    pub(crate) fn history(&self) -> &BTreeMap<String, CaseHistory> {
        &self.seen
    }

    /// Says what became of each entry. `judge` is given the reproducers of an engine's entries that
    /// were not met among `findings`, and may decline some or all.
    pub(crate) fn compare<'f>(
        &self,
        findings: impl Iterator<Item = &'f Finding>,
        mut judge: impl FnMut(&str, &[Case]) -> Result<Vec<Option<Judgement>>, Error>,
    ) -> Result<Vec<KnownFinding>, Error> {
        let mut standings = vec![BaselineStatus::NotReached; self.entries.len()];
        for finding in findings.filter(|finding| finding.standing == BaselineStatus::Known) {
            for at in self.entries.iter().positions(|entry| entry.matches(finding)) {
                standings[at] = BaselineStatus::Known;
            }
        }
        let unmet = self
            .entries
            .iter()
            .enumerate()
            .filter(|(at, _)| standings[*at] != BaselineStatus::Known);
        let unmet = unmet
            .filter_map(|(at, entry)| {
                Some((entry.engine.as_str(), (at, entry.reproducer.clone()?)))
            })
            .into_group_map();
        for (engine, entries) in unmet {
            let (positions, cases): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
            for (at, judgement) in izip!(positions, judge(engine, &cases)?) {
                if judgement.is_some_and(|it| it.is_conclusive() && !it.has_defect()) {
                    standings[at] = BaselineStatus::Fixed;
                }
            }
        }
        Ok(izip!(&self.entries, standings)
            .map(|(it, standing)| KnownFinding {
                id: it.id.clone(),
                standing,
                note: it.note.clone(),
            })
            .collect())
    }

    /// How many cases of `refactoring` the baseline's run took, if that run was like `run`.
    pub(crate) fn reached(&self, run: &str, refactoring: &str) -> Option<u64> {
        let reached = self
            .document
            .get("reached")
            .filter(|it| it.get("run").and_then(Item::as_str) == Some(run))?;
        u64::try_from(reached.get(refactoring)?.as_integer()?).ok()
    }

    /// A line for each refactoring that applies far less often than it did.
    pub(crate) fn fallen_rates(&self, rows: &[RefactoringStats]) -> Vec<String> {
        let fallen = rows.iter().filter_map(rate).filter_map(|(key, now)| {
            let stored = self.document.get("applied")?.get(&key)?;
            let before = stored.as_float().or(stored.as_integer().map(|it| it as f64))?;
            (now < SHARP_FALL * before).then(|| {
                format!(
                    "{key} applied in {:.0}% of its cases, down from {:.0}%",
                    100.0 * now,
                    100.0 * before
                )
            })
        });
        fallen.collect()
    }
}

/// The key under which a baseline has the share of cases that were applied, and that share.
fn rate(row: &RefactoringStats) -> Option<(String, f64)> {
    let cases =
        row.counts.generated.saturating_sub(row.counts.invalid.saturating_add(row.meant_to_refuse));
    let rate = (100.0 * row.counts.applied.min(cases) as f64 / cases as f64).round() / 100.0;
    (cases >= FEWEST_CASES).then(|| (format!("{} in {}", row.refactoring, row.engine), rate))
}
