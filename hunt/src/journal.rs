//! The journal: a line of JSON that says what is run, then one for each batch that was judged.
//! Everything else in an output folder is derived from it.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use astgen_core::{Case, Request};
use serde::{Deserialize, Serialize};

use crate::{
    Error, Judgement, Plan, Registry, Row, Shard, diff, quarry::Quarry, summary::FORMAT,
    triage::Signature,
};

const NAME: &str = "journal.jsonl";
/// A journal may be of any length, since it is read a line at a time.
const LINE_BYTES: u64 = 64 << 20;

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
    pub(crate) request: Option<Box<Request>>,
    pub(crate) signature: Arc<Signature>,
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

/// A journal that is being read, less a last line that a kill or a full disk cut short.
pub(crate) struct Reader {
    pub(crate) header: Header,
    lines: Lines,
}

/// What a journal was like at its last whole line.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    pub(crate) ended: bool,
    bytes: u64,
}

impl Reader {
    /// The journal in `folder`. `None` if it has no whole line.
    pub(crate) fn open(folder: &Path) -> Result<Option<Reader>, Error> {
        let path = folder.join(NAME);
        let file = match File::open(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            other => other.map_err(|error| Error::unusable(&path, error))?,
        };
        let mut lines = Lines { path, file: BufReader::new(file), number: 0, bytes: 0 };
        match lines.next()? {
            Some(Line::Header(header)) => Ok(Some(Reader { header, lines })),
            Some(_) => Err(lines.error("is out of place")),
            None => Ok(None),
        }
    }

    /// The same, of a folder that has to hold a run.
    pub(crate) fn of_run(folder: &Path) -> Result<Reader, Error> {
        Reader::open(folder)?
            .ok_or_else(|| Error::Usage(format!("{} holds no run", folder.display())))
    }

    /// Gives `take` each record that is left.
    pub(crate) fn replay(
        &mut self,
        mut take: impl FnMut(Record) -> Result<(), Error>,
    ) -> Result<Extent, Error> {
        let mut ended = false;
        while let Some(line) = self.lines.next()? {
            ended = matches!(line, Line::End);
            match line {
                Line::Batch(record) if record.fits(&self.header) => take(record)?,
                Line::End => {}
                _ => return Err(self.lines.error("is out of place")),
            }
        }
        Ok(Extent { ended, bytes: self.lines.bytes })
    }
}

impl Record {
    fn fits(&self, header: &Header) -> bool {
        let mut slots = self.slots.iter().chain(self.failures.iter().map(|it| &it.slot));
        header.catalog.get(self.refactoring).is_some_and(|(_, size)| slots.all(|it| it.1 < *size))
    }
}

struct Lines {
    path: PathBuf,
    file: BufReader<File>,
    number: usize,
    bytes: u64,
}

impl Lines {
    fn next(&mut self) -> Result<Option<Line>, Error> {
        let mut line = Vec::new();
        let read = (&mut self.file).take(LINE_BYTES).read_until(b'\n', &mut line);
        let read = read.map_err(|error| Error::unusable(&self.path, error))? as u64;
        self.number += 1;
        match line.last() {
            Some(b'\n') => self.bytes += read,
            _ if read < LINE_BYTES => return Ok(None),
            _ => return Err(self.error(&format!("is longer than {} MiB", LINE_BYTES >> 20))),
        }
        // A newer format is refused before its keys are.
        if self.number == 1
            && let Ok(first) = serde_json::from_slice::<serde_json::Value>(&line)
        {
            let format = first["header"]["format"].as_u64().unwrap_or_default();
            Error::check_format(&self.path, format, FORMAT)?;
        }
        serde_json::from_slice(&line)
            .map(Some)
            .map_err(|error| self.error(&format!("is damaged: {error}")))
    }

    fn error(&self, problem: &str) -> Error {
        Error::unusable(&self.path, format_args!("line {} {problem}", self.number))
    }
}

pub(crate) struct Journal {
    path: PathBuf,
    /// `None` after a failed write, since a line after a torn one could not be read.
    file: Option<File>,
}

impl Journal {
    /// Opens the journal in `folder` after `extent`, and starts it if that is empty.
    pub(crate) fn open(folder: &Path, header: &Header, extent: Extent) -> Result<Journal, Error> {
        let path = folder.join(NAME);
        let file =
            File::options().create(true).append(true).open(&path).map_err(Error::output(&path))?;
        file.set_len(extent.bytes).map_err(Error::output(&path))?;
        let mut journal = Journal { path, file: Some(file) };
        if extent.bytes == 0 {
            journal.append(&Line::Header(header.clone()))?;
        }
        Ok(journal)
    }

    pub(crate) fn append(&mut self, line: &Line) -> Result<(), Error> {
        let mut bytes = serde_json::to_vec(line).map_err(|error| Error::Bug(error.to_string()))?;
        bytes.push(b'\n');
        let mut file = self.file.take().ok_or_else(|| {
            Error::output(&self.path)(io::Error::other("an earlier write failed"))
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
                let request = quarry.is_stray.then(|| Box::new(case.request.clone()));
                Failed {
                    slot,
                    request,
                    signature: Arc::new(signature),
                    edit: after.map(|after| diff::shape(&case.program, after)),
                }
            })
            .collect()
    }
}
