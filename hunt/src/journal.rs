//! The journal: a line of JSON that says what is run, then one for each batch that was judged.
//! Everything else in an output folder is derived from it.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use astgen_core::{Case, Gen, Request};
use itertools::{Itertools, izip};
use serde::{Deserialize, Serialize};

use crate::{
    Error, Judgement, Plan, Registry, Row, Shard, diff, fixture, folder::JOURNAL, quarry::Quarry,
    summary::FORMAT, triage::Signature,
};

/// A journal may be of any length, since it is read a line at a time.
const LINE_BYTES: u64 = 64 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) format: u32,
    pub(crate) plan: Plan,
    pub(crate) shard: Shard,
    pub(crate) versions: BTreeMap<String, String>,
    /// A hash of each engine that is another program. Shards may each have built their own, so only
    /// a resumed run is compared with it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) builds: BTreeMap<String, String>,
    /// Each refactoring with the size of its space. Indices mean nothing under another catalog.
    pub(crate) catalog: Vec<(String, u128)>,
}

impl Header {
    /// The same run as another astgen would begin it, whose catalog is `other`'s.
    pub(crate) fn carried_over_to(&self, other: &Header) -> Header {
        let mut header = Header { catalog: other.catalog.clone(), ..self.clone() };
        header.versions.remove("astgen");
        header
    }

    /// The first engine whose executable or script differs in `other`.
    pub(crate) fn rebuilt_engine(&self, other: &Header) -> Option<String> {
        let rebuilt = self.builds.iter().find(|(engine, it)| other.builds.get(*engine) != Some(it));
        rebuilt.map(|(engine, _)| engine.clone())
    }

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
    /// The case's id, which unlike its index outlasts changes to the generator.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) case: Option<Box<str>>,
    /// The case as a fixture, if it has no id of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) fixture: Option<Box<str>>,
    /// The offer that failed, if there were several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) offer: Option<Box<str>>,
    /// What was asked, where the choices do not say: in a sweep, or on real code.
    pub(crate) request: Option<Box<Request>>,
    pub(crate) signature: Arc<Signature>,
    /// The shape of the engine's edit, if it made one.
    pub(crate) edit: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Line {
    Header(Box<Header>),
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
        let path = folder.join(JOURNAL);
        let file = match File::open(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            other => other.map_err(|error| Error::unusable(&path, error))?,
        };
        let mut lines = Lines { path, file: BufReader::new(file), number: 0, bytes: 0 };
        match lines.next()? {
            Some(Line::Header(header)) => Ok(Some(Reader { header: *header, lines })),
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
        let path = folder.join(JOURNAL);
        let file =
            File::options().create(true).append(true).open(&path).map_err(Error::output(&path))?;
        file.set_len(extent.bytes).map_err(Error::output(&path))?;
        let mut journal = Journal { path, file: Some(file) };
        if extent.bytes == 0 {
            journal.append(&Line::Header(Box::new(header.clone())))?;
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
        let parts = izip!(quarry.engines.chunks(together), judgements.chunks(together));
        let offers =
            parts.flat_map(|(engines, it)| offers(it).into_iter().map(move |it| (engines, it)));
        let shown = offers.filter_map(|(engines, (offer, judgements))| {
            let (signature, judgement, _) =
                Signature::shown(case, engines, &judgements, quarry.compare, registry)?;
            (!judgement.is_held_up_by_input()).then_some((signature, judgement, offer))
        });
        let failed = |(signature, judgement, offer): (Signature, &Judgement, Option<&str>)| {
            let after = judgement.outcome.as_ref().ok().and_then(|it| it.program());
            let id = case.choices.id();
            // A grammar's strings are numbered, and not named.
            let is_named = quarry.is_stray || quarry.cases.find(&id) == Some(slot.1);
            Failed {
                slot,
                case: is_named.then(|| id.into()),
                fixture: (!is_named).then(|| fixture::render(case).into()),
                offer: offer.map(Into::into),
                request: quarry.is_stray.then(|| Box::new(case.request.clone())),
                signature: Arc::new(signature),
                edit: after.map(|after| diff::shape(&case.program, after)),
            }
        };
        // Offers that fail alike are one failure of the case.
        shown.unique_by(|(signature, ..)| signature.clone()).map(failed).collect()
    }

    /// The case that failed, from `quarry`.
    pub(crate) fn case(&self, quarry: &Quarry<'_>) -> Result<Case, Error> {
        let mut case = match &self.fixture {
            Some(text) if self.request.is_some() => fixture::parse(text).map_err(|error| {
                Error::Usage(format!("a case in the journal is damaged: {error}"))
            })?,
            _ => quarry.case(self.slot.1)?,
        };
        case.request = self.request.as_deref().cloned().unwrap_or(case.request);
        case.request.offer = self.offer.as_deref().map(str::to_owned).or(case.request.offer);
        Ok(case)
    }

    /// Finds the case anew in `quarry`, whose generator is not the one that gave the index.
    pub(crate) fn relocate(&mut self, quarry: &Quarry<'_>) -> Result<(), String> {
        match (&self.case, &self.fixture) {
            (Some(id), _) => {
                let gone = || format!("`{}` has no case `{id}`", quarry.refactoring.name());
                self.slot.1 = quarry.cases.find(id).ok_or_else(gone)?;
            }
            // With a request of its own, a failure is not judged by the choices of its index.
            (_, Some(text)) => {
                let case = fixture::parse(text).map_err(|error| error.to_string())?;
                (self.slot.1, self.request) = (0, Some(Box::new(case.request)));
            }
            _ => return Err("it names its cases by their index alone".to_owned()),
        }
        Ok(())
    }
}

/// The judgements to look at together, with the offer that they are of: one engine's of each offer,
/// or two versions' of the whole case and of each offer that both make.
fn offers<'j>(judgements: &[&'j Judgement]) -> Vec<(Option<&'j str>, Vec<&'j Judgement>)> {
    match judgements {
        [old, new] => {
            let shared = new.each_offer().filter(|it| it.offer.is_some()).filter_map(|new| {
                let old = old.each_offer().find(|it| it.offer == new.offer)?;
                Some((new.offer.as_deref(), vec![old, new]))
            });
            [(None, judgements.to_vec())].into_iter().chain(shared).collect()
        }
        _ => {
            let offers = judgements.iter().flat_map(|it| it.each_offer());
            offers.map(|it| (it.offer.as_deref(), vec![it])).collect()
        }
    }
}
