//! `astgen merge`: the journals of a run's shards become one, and are triaged together.

use std::{path::PathBuf, time::Instant};

use astgen_core::Gen;
use itertools::Itertools;

use crate::{
    Error, Event, Job, Shard, Summary, Tools,
    conclude::Conclusion,
    crew::Crew,
    folder::Folder,
    jobs::in_parallel,
    journal::{Extent, Failed, Header, Journal, Line, Reader, Record},
    quarry::{self, Quarry},
    tally::Tally,
};

/// Merges the output folders `shards` into the job's.
pub fn merge(shards: &[PathBuf], job: &Job, tools: Tools<'_>) -> Result<Summary, Error> {
    let start = Instant::now();
    let survey = |shard: &PathBuf| {
        let mut reader = Reader::of_run(shard)?;
        reader.replay(|_| Ok(())).map(|extent| (reader.header, extent))
    };
    let journals: Vec<_> = shards.iter().map(survey).try_collect()?;
    let problems = problems(shards, &journals);
    let Some((first, _)) = journals.first().filter(|_| problems.is_empty()) else {
        return Err(Error::Usage(format!(
            "these are not the shards of one run\n  {}",
            problems.join("\n  ")
        )));
    };
    shards.iter().try_for_each(|shard| Folder::check_spares(&job.out, shard))?;
    let plan = &first.plan;
    let quarries = quarry::gather(plan, tools)?;
    Folder::check(&job.out)?;

    (tools.report)(Event::Starting);
    let crews = in_parallel(0..job.jobs.max(1), |_| {
        Ok(Crew::start(&quarry::engines(&quarries), tools.launch)?)
    })?;
    let header = quarry::header(plan, Shard::default(), &quarries, &crews[0], tools)?;
    if let Some(what) = first.carried_over_to(&header).mismatch(&header) {
        return Err(Error::Usage(format!(
            "the shards were run with another {what} than this merge has"
        )));
    }
    let carry_over = |shard: &PathBuf, record| {
        carry_over(record, first, &header, &quarries).map_err(|why| {
            Error::unusable(shard, format_args!("it was run with another catalog, and {why}"))
        })
    };
    if first.catalog != header.catalog {
        for shard in shards {
            Reader::of_run(shard)?.replay(|record| carry_over(shard, record).map(drop))?;
        }
    }
    let folder = Folder::claim(&job.out)?;
    let mut journal = Journal::open(folder.path(), &header, Extent::default())?;
    let mut tally = Tally::new(&quarries);
    for shard in shards {
        Reader::of_run(shard)?.replay(|record| {
            let record = carry_over(shard, record)?;
            tally.add(&record);
            journal.append(&Line::Batch(record))
        })?;
    }
    journal.append(&Line::End)?;
    Conclusion {
        header: &header,
        job,
        tools,
        quarries: &quarries,
        tally: &tally,
        complete: true,
        cut_off: 0,
        rebuilt: None,
        start,
    }
    .write(&folder, crews)
}

/// `record` of a run with the header `old`, in terms of the `new` one and its `quarries`.
fn carry_over(
    mut record: Record,
    old: &Header,
    new: &Header,
    quarries: &[Quarry<'_>],
) -> Result<Record, String> {
    let entry @ (name, _) = &old.catalog[record.refactoring];
    let position = new.catalog.iter().position(|(it, _)| it == name);
    record.refactoring = position.ok_or_else(|| format!("this one has no `{name}`"))?;
    let quarry = &quarries[record.refactoring];
    let has_moved = |failed: &Failed| {
        let now = quarry.cases.choices(failed.slot.1).map(|it| it.id());
        failed.case.is_some() && failed.case.as_deref() != now.as_deref()
    };
    if *entry != new.catalog[record.refactoring] || record.failures.iter().any(has_moved) {
        record.failures.iter_mut().try_for_each(|failed| failed.relocate(quarry))?;
        // The cases that passed are still counted, but which they were is no longer known.
        record.slots = record.failures.iter().map(|failed| failed.slot).collect();
    }
    Ok(record)
}

/// Every shard that is mismatched, unfinished, repeated or missing.
fn problems(folders: &[PathBuf], journals: &[(Header, Extent)]) -> Vec<String> {
    let Some(first) = journals.first().map(|(header, _)| header) else {
        return vec!["no folder was given".to_owned()];
    };
    let mut problems = Vec::new();
    for (folder, (header, Extent { ended, .. })) in
        folders.iter().map(|it| it.display()).zip(journals)
    {
        let mismatch = first
            .mismatch(header)
            .or((header.shard.of != first.shard.of).then(|| "number of shards".to_owned()));
        problems.extend(
            mismatch
                .map(|what| format!("{folder} has another {what} than {}", folders[0].display())),
        );
        problems.extend((!ended).then(|| {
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
