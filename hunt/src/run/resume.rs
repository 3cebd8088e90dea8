//! `--resume`: goes on with the run that the output folder holds.

use std::path::Path;

use super::options::RunOptions;
use crate::{
    error::Error,
    search::SearchResults,
    store::{JournalEnd, JournalReader, JournalWriter, OutputFolder, RunHeader},
};

/// The run to go on with. It is empty without `--resume`, or if the folder holds none.
pub(super) struct EarlierRun {
    folder: Option<OutputFolder>,
    header: Option<RunHeader>,
    end: JournalEnd,
}

impl EarlierRun {
    /// Adds what it found to `results`. This changes nothing on disk.
    pub(super) fn read(options: &RunOptions, results: &mut SearchResults) -> Result<Self, Error> {
        let folder = if options.resume { OutputFolder::reopen(&options.out)? } else { None };
        if folder.is_none() {
            OutputFolder::check(&options.out)?;
        }
        let mut journal =
            folder.as_ref().map(|it| JournalReader::open(it.path())).transpose()?.flatten();
        let add = |record| {
            results.add(&record);
            Ok(())
        };
        let end = journal.as_mut().map(|it| it.read_records(add)).transpose()?.unwrap_or_default();
        Ok(EarlierRun { folder, header: journal.map(|it| it.header), end })
    }

    /// An engine whose files have changed since.
    pub(super) fn rebuilt_engine(&self, now: &RunHeader) -> Option<String> {
        self.header.as_ref()?.rebuilt_engine(now)
    }

    /// Takes the folder `out` for the run `now`, unless it holds a different run.
    pub(super) fn continue_as(
        self,
        now: &RunHeader,
        out: &Path,
    ) -> Result<(OutputFolder, JournalWriter), Error> {
        let mismatch = self.header.as_ref().and_then(|it| {
            it.mismatch(now).or((it.shard != now.shard).then(|| "--shard".to_owned()))
        });
        // A stopped run may go on with a mended engine. A finished one would pass without testing it.
        let untested = self.rebuilt_engine(now).filter(|_| self.end.is_finished);
        if let Some(what) = mismatch.or(untested.map(|engine| format!("build of {engine}"))) {
            return Err(Error::Usage(format!(
                "the run in {} had another {what}\n  resume it as it was started, or leave out --resume",
                out.display()
            )));
        }
        let folder = self.folder.map_or_else(|| OutputFolder::claim(out), Ok)?;
        let journal = JournalWriter::open(folder.path(), now, self.end)?;
        Ok((folder, journal))
    }
}
