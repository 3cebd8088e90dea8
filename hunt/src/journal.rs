//! The journal: a line of JSON that says what is run, then one for each batch that was judged.
//! Everything else in an output folder is derived from it.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use astgen_core::{Case, Request};
use serde::{Deserialize, Serialize};

use crate::{
    Error, Judgement, Plan, Registry, Row, Shard, diff, quarry::Quarry, summary::FORMAT,
    triage::Signature,
};

const NAME: &str = "journal.jsonl";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) format: u32,
    pub(crate) plan: Plan,
    pub(crate) shard: Shard,
    pub(crate) versions: BTreeMap<String, String>,
    /// Each refactoring with the size of its space. Indices mean nothing under another catalog.
    pub(crate) catalog: Vec<(String, u128)>,
}

impl Header {
    /// What keeps the results of `other` from being added to these, apart from the shard.
    pub(crate) fn mismatch(&self, other: &Header) -> Option<String> {
        let (ours, theirs) = (&self.plan, &other.plan);
        let differences = [
            ("refactorings", ours.refactorings != theirs.refactorings),
            ("--engine", ours.engines != theirs.engines),
            ("--oracles", ours.oracles != theirs.oracles),
            ("--contract", ours.promise != theirs.promise),
            ("--limit", ours.limit != theirs.limit),
            ("--scope, --seed, --where or --case", ours.selection != theirs.selection),
            ("--on or --generator", ours.origin != theirs.origin),
            ("catalog", self.catalog != other.catalog),
        ];
        let version =
            self.versions.iter().find(|(part, version)| other.versions.get(*part) != Some(version));
        let flag =
            differences.into_iter().find(|(_, differs)| *differs).map(|(what, _)| what.to_owned());
        flag.or(version.map(|(part, _)| format!("version of {part}")))
    }
}

/// A case's number in the order of the run, and its index in the generator.
pub(crate) type Slot = (u64, u128);

/// One batch.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    /// The position of the refactoring in the run.
    pub(crate) refactoring: usize,
    pub(crate) slots: Vec<Slot>,
    /// A row for each engine.
    pub(crate) rows: Vec<Row>,
    pub(crate) failures: Vec<Failed>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Failed {
    pub(crate) slot: Slot,
    /// What was asked, where the choices do not say: in a sweep, or on real code.
    pub(crate) request: Option<Request>,
    pub(crate) signature: Signature,
    /// The shape of the engine's edit, if it made one.
    pub(crate) edit: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Line {
    Header(Header),
    Batch(Record),
    /// The search reached its end, its limit or its budget.
    End,
}

pub(crate) struct Contents {
    pub(crate) header: Header,
    pub(crate) records: Vec<Record>,
    pub(crate) ended: bool,
}

/// Reads the journal in `folder`, less a last line that a kill or a full disk cut short. `None` if
/// it has no whole line.
pub(crate) fn read(folder: &Path) -> Result<Option<Contents>, Error> {
    let path = folder.join(NAME);
    let unusable = |why: String| Error::Usage(format!("cannot use {}: {why}", path.display()));
    let bytes = match fs::read(&path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(None),
        other => other.map_err(|error| unusable(error.to_string()))?,
    };
    let mut contents: Option<Contents> = None;
    for (number, line) in
        (1..).zip(bytes[..whole_lines(&bytes)].split_inclusive(|&byte| byte == b'\n'))
    {
        if number == 1
            && let Ok(first) = serde_json::from_slice::<serde_json::Value>(line)
        {
            crate::summary::check_format(
                first["header"]["format"].as_u64().unwrap_or(FORMAT.into()),
            )
            .map_err(unusable)?;
        }
        let line = serde_json::from_slice(line)
            .map_err(|error| unusable(format!("line {number} is damaged: {error}")))?;
        match (line, &mut contents) {
            (Line::Header(header), None) => {
                contents = Some(Contents { header, records: Vec::new(), ended: false })
            }
            (Line::Batch(record), Some(contents))
                if record.refactoring < contents.header.catalog.len() =>
            {
                contents.records.push(record);
                contents.ended = false;
            }
            (Line::End, Some(contents)) => contents.ended = true,
            _ => return Err(unusable(format!("line {number} is out of place"))),
        }
    }
    Ok(contents)
}

/// The same, of a folder that has to hold a run.
pub(crate) fn read_run(folder: &Path) -> Result<Contents, Error> {
    read(folder)?.ok_or_else(|| Error::Usage(format!("{} holds no run", folder.display())))
}

fn whole_lines(bytes: &[u8]) -> usize {
    bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1)
}

pub(crate) struct Journal {
    path: PathBuf,
    /// `None` after a failed write, since a line after a torn one could not be read.
    file: Option<File>,
}

impl Journal {
    /// Opens the journal in `folder` after its last whole line, and starts it if there is none.
    pub(crate) fn open(folder: &Path, header: &Header) -> Result<Journal, Error> {
        let path = folder.join(NAME);
        let file =
            File::options().create(true).append(true).open(&path).map_err(Error::output(&path))?;
        let length = whole_lines(&fs::read(&path).map_err(Error::output(&path))?);
        file.set_len(length as u64).map_err(Error::output(&path))?;
        let mut journal = Journal { path, file: Some(file) };
        if length == 0 {
            journal.append(&Line::Header(header.clone()))?;
        }
        Ok(journal)
    }

    pub(crate) fn append(&mut self, line: &Line) -> Result<(), Error> {
        let mut bytes = serde_json::to_vec(line).map_err(|error| Error::Bug(error.to_string()))?;
        bytes.push(b'\n');
        let mut file = self.file.take().ok_or_else(|| {
            Error::output(&self.path)(std::io::Error::other("an earlier write failed"))
        })?;
        file.write_all(&bytes)
            .and_then(|()| file.sync_data())
            .map_err(Error::output(&self.path))?;
        self.file = Some(file);
        Ok(())
    }
}

impl Failed {
    /// The failures of one case of `quarry`, given each engine's judgement.
    pub(crate) fn all(
        slot: Slot,
        case: &Case,
        judgements: &[&Judgement],
        quarry: &Quarry<'_>,
        registry: &Registry,
    ) -> Vec<Failed> {
        let together = if quarry.compare { 2 } else { 1 };
        let parts = quarry.engines.chunks(together).zip(judgements.chunks(together));
        let shown = parts.filter_map(|(engines, judgements)| {
            Signature::shown(case, engines, judgements, quarry.compare, registry)
        });
        shown
            .map(|(signature, judgement, _)| {
                let after = judgement
                    .outcome
                    .as_ref()
                    .ok()
                    .and_then(|it| it.program())
                    .filter(|_| !quarry.is_stray);
                let request = quarry.is_stray.then(|| case.request.clone());
                Failed {
                    slot,
                    request,
                    signature,
                    edit: after.map(|after| diff::shape(&case.program, after)),
                }
            })
            .collect()
    }
}
