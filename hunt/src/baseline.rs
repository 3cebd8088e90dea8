//! A baseline: the defects that are known, in a TOML file that people edit.

use std::{
    fs,
    path::{Path, PathBuf},
};

use astgen_core::{Case, Program, Verdict};
use itertools::{Itertools, izip};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, value};

use crate::{
    Error, Finding, Judgement, Known, Row, Standing, Summary, fixture, summary::FORMAT, text,
};

/// A rate is compared only over this many cases, and has fallen sharply below this share of itself.
const FEWEST_CASES: u64 = 20;
const SHARP_FALL: f64 = 0.6;

/// The contents of a baseline file.
#[derive(Debug)]
pub struct Baseline {
    document: DocumentMut,
    entries: Vec<Entry>,
}

#[derive(Debug)]
struct Entry {
    id: String,
    aliases: Vec<String>,
    engine: String,
    note: String,
    reproducer: Option<Case>,
}

/// What [`Baseline::update`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Update {
    /// Defects that were not in the file.
    pub added: usize,
    /// Entries that were there, and stay as they were.
    pub kept: usize,
}

impl Entry {
    fn matches(&self, finding: &Finding) -> bool {
        let ids = || [&finding.id].into_iter().chain(&finding.aliases);
        [&self.id].into_iter().chain(&self.aliases).any(|id| ids().contains(id))
    }
}

impl Baseline {
    /// Reads the file at `path`.
    pub fn read(path: &Path) -> Result<Baseline, Error> {
        Baseline::of(path, &text::read(path)?)
    }

    fn of(path: &Path, text: &str) -> Result<Baseline, Error> {
        let document: DocumentMut = text.parse().map_err(|error| Error::unusable(path, error))?;
        let format = document
            .get("format")
            .map_or(Some(1), Item::as_integer)
            .and_then(|it| u64::try_from(it).ok())
            .ok_or_else(|| Error::unusable(path, "`format` must be a number"))?;
        Error::check_format(path, format, FORMAT)?;
        Baseline::with_entries(document).map_err(|why| Error::unusable(path, why))
    }

    fn with_entries(document: DocumentMut) -> Result<Baseline, String> {
        if let Some((key, _)) = document
            .iter()
            .find(|(key, _)| !["format", "applied", "reached", "finding"].contains(key))
        {
            return Err(format!(
                "it has `{key}`; a baseline has `format`, `[applied]`, `[reached]` and `[[finding]]`"
            ));
        }
        let tables = document
            .get("finding")
            .map(|it| it.as_array_of_tables().ok_or("write each finding under `[[finding]]`"))
            .transpose()?;
        let entries = (1..).zip(tables.into_iter().flatten()).map(|(number, table): (usize, _)| {
            let text = |key: &str| table.get(key).and_then(Item::as_str);
            let id = text("id")
                .ok_or_else(|| format!("finding {number} has no `id`"))?
                .trim()
                .to_owned();
            let reproducer = text("reproducer")
                .map(fixture::parse)
                .transpose()
                .map_err(|error| format!("the reproducer of {id}, {error}"))?;
            let aliases = table
                .get("aliases")
                .and_then(Item::as_array)
                .into_iter()
                .flatten()
                .filter_map(|it| it.as_str());
            let note =
                ["note", "link"].into_iter().filter_map(text).filter(|it| !it.is_empty()).join(" ");
            let engine = text("engine").unwrap_or_default().to_owned();
            Ok::<_, String>(Entry {
                id,
                aliases: aliases.map(str::to_owned).collect(),
                engine,
                note,
                reproducer,
            })
        });
        Ok(Baseline { entries: entries.try_collect()?, document })
    }

    /// Adds the defects of the run in `folder` to the file at `path`, and records how often each
    /// refactoring applied. What the file has already stays, comments included.
    pub fn update(folder: &Path, path: &Path) -> Result<Update, Error> {
        let summary = Summary::read(folder)?;
        let start = "# Defects that are known. Add a note or a link to any, and remove those that are fixed.\n";
        let Baseline { mut document, entries } = if path.exists() {
            Baseline::read(path)?
        } else {
            Baseline::of(path, &format!("{start}format = {FORMAT}\n"))?
        };

        let rates = document.entry("applied").or_insert(Item::Table(Table::new()));
        if let Some(rates) = rates.as_table_like_mut() {
            summary
                .refactorings
                .iter()
                .filter_map(rate)
                .for_each(|(key, rate)| drop(rates.insert(&key, value(rate))));
        }
        if let Some(reach) = &summary.reach {
            let cases = reach
                .cases
                .iter()
                .map(|(name, &cases)| (name.as_str(), value(cases.cast_signed())));
            document["reached"] =
                Item::Table([("run", value(&reach.run))].into_iter().chain(cases).collect());
        }
        let defects = summary.findings.iter().filter(|it| it.is_defect());
        let mut update = Update { added: 0, kept: entries.len() };
        for finding in defects.filter(|finding| !entries.iter().any(|entry| entry.matches(finding)))
        {
            if !Program::is_inner_path(&finding.reproducer) {
                let why = format!("the reproducer of {} lies outside it", finding.id);
                return Err(Error::unusable(folder, why));
            }
            let reproducer = text::read(&folder.join(&finding.reproducer))?;
            let texts = [
                ("id", &finding.id),
                ("note", &String::new()),
                ("link", &String::new()),
                ("engine", &finding.engine),
                ("detail", &finding.detail),
            ];
            let mut table: Table =
                texts.into_iter().map(|(key, text)| (key, value(text))).collect();
            table["aliases"] = value(finding.aliases.iter().collect::<toml_edit::Array>());
            table["reproducer"] = value(reproducer);
            let findings =
                document.entry("finding").or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
            findings
                .as_array_of_tables_mut()
                .into_iter()
                .for_each(|findings| findings.push(table.clone()));
            update.added += 1;
        }
        // A file that no run could read must not take the place of one that they can.
        let updated = document.to_string();
        if updated.len() as u64 > text::MOST_BYTES {
            return Err(Error::unusable(
                path,
                format!("it would be larger than {} MiB", text::MOST_BYTES >> 20),
            ));
        }
        Baseline::of(path, &updated)?;
        let draft = PathBuf::from(format!("{}.new", path.display()));
        fs::write(&draft, updated)
            .and_then(|()| fs::rename(&draft, path))
            .map_err(Error::output(path))?;
        Ok(update)
    }

    /// Marks the `findings` that are known, and says what became of each entry. `judge` is given the
    /// reproducers of an engine's entries that were not met, and may decline with no judgements.
    pub(crate) fn compare<'f>(
        &self,
        findings: impl Iterator<Item = &'f mut Finding>,
        mut judge: impl FnMut(&str, &[Case]) -> Result<Vec<Judgement>, Error>,
    ) -> Result<Vec<Known>, Error> {
        let mut standings = vec![Standing::NotReached; self.entries.len()];
        for finding in findings.filter(|finding| finding.is_defect()) {
            for at in self.entries.iter().positions(|entry| entry.matches(finding)).collect_vec() {
                (finding.standing, standings[at]) = (Standing::Known, Standing::Known);
            }
        }
        let unmet =
            self.entries.iter().enumerate().filter(|(at, _)| standings[*at] != Standing::Known);
        let unmet = unmet
            .filter_map(|(at, entry)| {
                Some((entry.engine.as_str(), (at, entry.reproducer.clone()?)))
            })
            .into_group_map();
        for (engine, entries) in unmet {
            let (positions, cases): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
            for (at, judgement) in izip!(positions, judge(engine, &cases)?) {
                let is_judged =
                    judgement.verdict().is_some_and(|verdict| verdict != Verdict::InvalidInput);
                if is_judged && !judgement.has_defect() {
                    standings[at] = Standing::Fixed;
                }
            }
        }
        Ok(izip!(&self.entries, standings)
            .map(|(it, standing)| Known { id: it.id.clone(), standing, note: it.note.clone() })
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
    pub(crate) fn fallen_rates(&self, rows: &[Row]) -> Vec<String> {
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

fn rate(row: &Row) -> Option<(String, f64)> {
    let cases =
        row.counts.generated.saturating_sub(row.counts.invalid.saturating_add(row.meant_to_refuse));
    let rate = (100.0 * row.counts.applied.min(cases) as f64 / cases as f64).round() / 100.0;
    (cases >= FEWEST_CASES).then(|| (format!("{} in {}", row.refactoring, row.engine), rate))
}
