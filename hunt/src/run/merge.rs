//! `astgen merge`: the journals of a run's shards become one, and are triaged together.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use astgen_core::Gen;
use itertools::Itertools;

use super::{describe_run, options::RunOptions, start_workers, triage_and_report};
use crate::{
    error::Error,
    plan::{PlannedRefactoring, ProgressEvent, RunTools, Shard},
    search::{FinishedSearch, SearchResults},
    store::{
        BatchRecord, FailedCase, JournalEnd, JournalLine, JournalReader, JournalWriter,
        OutputFolder, RunHeader, Summary,
    },
};

/// Merges the output folders `shards` into that of `options`.
pub fn merge(
    shards: &[PathBuf],
    options: &RunOptions,
    tools: RunTools<'_>,
) -> Result<Summary, Error> {
    let start = Instant::now();
    let survey = |shard: &PathBuf| {
        let mut reader = JournalReader::of_run(shard)?;
        reader.read_records(|_| Ok(())).map(|end| (reader.header, end))
    };
    let journals: Vec<_> = shards.iter().map(survey).try_collect()?;
    let problems = problems(shards, &journals);
    let Some((first, _)) = journals.first().filter(|_| problems.is_empty()) else {
        return Err(Error::Usage(format!(
            "these are not the shards of one run\n  {}",
            problems.join("\n  ")
        )));
    };
    shards.iter().try_for_each(|shard| OutputFolder::check_keeps(&options.out, shard))?;
    let plan = &first.plan;
    let planned = PlannedRefactoring::all(plan, tools)?;
    OutputFolder::check(&options.out)?;

    (tools.progress)(ProgressEvent::Starting);
    let worker_sets = start_workers(options.jobs.max(1), &planned, tools)?;
    let header = describe_run(plan, Shard::default(), &planned, &worker_sets[0], tools)?;
    if let Some(what) = first.carried_over_to(&header).mismatch(&header) {
        return Err(Error::Usage(format!(
            "the shards were run with another {what} than this merge has"
        )));
    }
    let carry_over = |shard: &PathBuf, record| {
        carry_over(record, first, &header, &planned).map_err(|why| {
            Error::unusable(shard, format_args!("it was run with another catalog, and {why}"))
        })
    };
    if first.catalog != header.catalog {
        for shard in shards {
            JournalReader::of_run(shard)?
                .read_records(|record| carry_over(shard, record).map(drop))?;
        }
    }
    let folder = OutputFolder::claim(&options.out)?;
    let mut journal = JournalWriter::open(folder.path(), &header, JournalEnd::default())?;
    let mut results = SearchResults::new(&planned);
    for shard in shards {
        JournalReader::of_run(shard)?.read_records(|record| {
            let record = carry_over(shard, record)?;
            results.add(&record);
            journal.append(&JournalLine::Batch(record))
        })?;
    }
    journal.append(&JournalLine::End)?;
    let search = FinishedSearch {
        header: &header,
        planned: &planned,
        results,
        is_complete: true,
        cut_off: 0,
        confirming_time: Duration::ZERO,
    };
    triage_and_report(&search, worker_sets, &folder, options, tools, None, start)
}

/// `record` of a run with the header `old`, in terms of the `new` one and its `planned`.
fn carry_over(
    mut record: BatchRecord,
    old: &RunHeader,
    new: &RunHeader,
    planned: &[PlannedRefactoring<'_>],
) -> Result<BatchRecord, String> {
    let entry @ (name, _) = &old.catalog[record.refactoring];
    let position = new.catalog.iter().position(|(it, _)| it == name);
    record.refactoring = position.ok_or_else(|| format!("this one has no `{name}`"))?;
    let planned = &planned[record.refactoring];
    let has_moved = |failed: &FailedCase| {
        let now = planned.cases.choices(failed.case_ref.index).map(|it| it.id());
        failed.id.is_some() && failed.id.as_deref() != now.as_deref()
    };
    if *entry != new.catalog[record.refactoring] || record.failures.iter().any(has_moved) {
        record.failures.iter_mut().try_for_each(|failed| failed.relocate(planned))?;
        // The cases that passed are still counted, but which they were is no longer known.
        record.cases = record.failures.iter().map(|failed| failed.case_ref).collect();
    }
    Ok(record)
}

/// Every shard that is mismatched, unfinished, repeated or missing.
fn problems(folders: &[PathBuf], journals: &[(RunHeader, JournalEnd)]) -> Vec<String> {
    let Some(first) = journals.first().map(|(header, _)| header) else {
        return vec!["no folder was given".to_owned()];
    };
    let mut problems = Vec::new();
    for (folder, (header, JournalEnd { is_finished, .. })) in
        folders.iter().map(|it| it.display()).zip(journals)
    {
        let mismatch = first
            .mismatch(header)
            .or((header.shard.of != first.shard.of).then(|| "number of shards".to_owned()));
        problems.extend(
            mismatch
                .map(|what| format!("{folder} has another {what} than {}", folders[0].display())),
        );
        problems.extend((!is_finished).then(|| {
            format!("shard {} in {folder} did not finish; run it again with --resume", header.shard)
        }));
    }
    // Enough of them to act on, however many a damaged journal claims.
    for index in 0..first.shard.of.min(journals.len() as u64 + 100) {
        let shard = Shard { index, ..first.shard };
        let holders = journals
            .iter()
            .positions(|(it, _)| it.shard == shard)
            .map(|at| folders[at].display())
            .collect_vec();
        match holders.len() {
            0 => problems.push(format!("shard {shard} is missing")),
            1 => {}
            _ => problems
                .push(format!("shard {shard} is repeated, in {}", holders.iter().join(" and "))),
        }
    }
    problems
}
