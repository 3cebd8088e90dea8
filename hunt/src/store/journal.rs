//! The journal: a line of JSON that says what is run, then one for each batch that was judged.
//! Triage starts from it alone, so a merge needs nothing else of a shard.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{FORMAT, folder::JOURNAL, header::RunHeader, record::BatchRecord};
use crate::{error::Error, plan::Plan};

/// A journal may be of any length, since it is read a line at a time.
const LINE_BYTES: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum JournalLine {
    Header(Box<RunHeader>),
    Batch(BatchRecord),
    /// The search reached its end, its limit or its budget.
    End,
}

/// A journal that is being read, less a last line that a kill or a full disk cut short.
pub(crate) struct JournalReader {
    pub(crate) header: RunHeader,
    lines: LineReader,
}

/// Where a journal's last whole line ends.
#[derive(Clone, Copy, Default)]
pub(crate) struct JournalEnd {
    /// Whether that line says that the search is finished.
    pub(crate) is_finished: bool,
    bytes: u64,
}

impl JournalReader {
    /// The journal in `folder`. `None` if it has no whole line.
    pub(crate) fn open(folder: &Path) -> Result<Option<JournalReader>, Error> {
        let path = folder.join(JOURNAL);
        let file = match File::open(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            other => other.map_err(|error| Error::unusable(&path, error))?,
        };
        let mut lines = LineReader { path, file: BufReader::new(file), number: 0, bytes: 0 };
        match lines.next()? {
            Some(JournalLine::Header(header)) => Ok(Some(JournalReader { header: *header, lines })),
            Some(_) => Err(lines.error("is out of place")),
            None => Ok(None),
        }
    }

    /// The same, of a folder that has to hold a run.
    pub(crate) fn of_run(folder: &Path) -> Result<JournalReader, Error> {
        JournalReader::open(folder)?
            .ok_or_else(|| Error::Usage(format!("{} holds no run", folder.display())))
    }

    /// Gives `take` each record that is left.
    pub(crate) fn read_records(
        &mut self,
        mut take: impl FnMut(BatchRecord) -> Result<(), Error>,
    ) -> Result<JournalEnd, Error> {
        let mut is_finished = false;
        while let Some(line) = self.lines.next()? {
            is_finished = matches!(line, JournalLine::End);
            match line {
                JournalLine::Batch(record) if record.fits(&self.header) => take(record)?,
                JournalLine::End => {}
                _ => return Err(self.lines.error("is out of place")),
            }
        }
        Ok(JournalEnd { is_finished, bytes: self.lines.bytes })
    }
}

struct LineReader {
    path: PathBuf,
    file: BufReader<File>,
    number: usize,
    bytes: u64,
}

impl LineReader {
    fn next(&mut self) -> Result<Option<JournalLine>, Error> {
        let mut line = Vec::new();
        let read = (&mut self.file).take(LINE_BYTES).read_until(b'\n', &mut line);
        let read = read.map_err(|error| Error::unusable(&self.path, error))? as u64;
        self.number += 1;
        match line.last() {
            Some(b'\n') => self.bytes += read,
            _ if read < LINE_BYTES => return Ok(None),
            _ => return Err(self.error(&format!("is longer than {} MiB", LINE_BYTES >> 20))),
        }
        // Check the format first, or a newer one would be reported as damaged.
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

/// The plan of the run in the output folder `folder`, whose journal has to be sound.
pub fn plan_of_run(folder: &Path) -> Result<Plan, Error> {
    let mut journal = JournalReader::of_run(folder)?;
    journal.read_records(|_| Ok(())).map(|_| journal.header.plan)
}

/// A journal that lines are added to.
pub(crate) struct JournalWriter {
    path: PathBuf,
    /// `None` after a failed write, since a line after a torn one could not be read.
    file: Option<File>,
}

impl JournalWriter {
    /// Opens the journal in `folder` after `end`, and starts it if that is empty.
    pub(crate) fn open(
        folder: &Path,
        header: &RunHeader,
        end: JournalEnd,
    ) -> Result<JournalWriter, Error> {
        let path = folder.join(JOURNAL);
        let file =
            File::options().create(true).append(true).open(&path).map_err(Error::output(&path))?;
        file.set_len(end.bytes).map_err(Error::output(&path))?;
        let mut journal = JournalWriter { path, file: Some(file) };
        if end.bytes == 0 {
            journal.append(&JournalLine::Header(Box::new(header.clone())))?;
        }
        Ok(journal)
    }

    pub(crate) fn append(&mut self, line: &JournalLine) -> Result<(), Error> {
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
