//! `astgen merge`: the journals of a run's shards become one, and are triaged together.

use std::{path::PathBuf, time::Instant};

use itertools::Itertools;

use crate::{
    Error, Event, Job, Shard, Summary, Tools,
    conclude::Conclusion,
    crew::Crew,
    folder::Folder,
    jobs::in_parallel,
    journal::{Extent, Header, Journal, Line, Reader},
    quarry,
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
    if shards.iter().any(|shard| {
        shard
            .canonicalize()
            .is_ok_and(|it| job.out.canonicalize().is_ok_and(|out| it.starts_with(out)))
    }) {
        return Err(Error::Usage(format!(
            "{} holds a shard; give another --out",
            job.out.display()
        )));
    }
    let plan = &first.plan;
    let quarries = quarry::gather(plan, tools)?;
    Folder::check(&job.out)?;

    (tools.report)(Event::Starting);
    let crews = in_parallel(0..job.jobs.max(1), |_| {
        Ok(Crew::start(&quarry::engines(&quarries), tools.launch)?)
    })?;
    let header = quarry::header(plan, Shard::default(), &quarries, &crews[0], tools)?;
    if let Some(what) = first.mismatch(&header) {
        return Err(Error::Usage(format!(
            "the shards were run with another {what} than this merge has"
        )));
    }
    let folder = Folder::claim(&job.out)?;
    let mut journal = Journal::open(folder.path(), &header, Extent::default())?;
    let mut tally = Tally::new(&quarries);
    for shard in shards {
        Reader::of_run(shard)?.replay(|record| {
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
        start,
    }
    .write(&folder, crews)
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
