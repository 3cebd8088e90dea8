use std::fs;

use astgen_core::{Engine, Fault};
use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{options::WorkerOptions, remote::RemoteEngine};
use crate::registry::NamedEngine;

/// One job's workers: a process for each engine, or for an engine and its companions.
#[derive(Default)]
pub(crate) struct WorkerSet {
    workers: Vec<(String, RemoteEngine)>,
    /// The engines that were last asked for.
    active: Vec<String>,
}

impl WorkerSet {
    pub(crate) fn start(engines: &[&str], options: &WorkerOptions) -> Result<WorkerSet, Fault> {
        let mut set = WorkerSet::default();
        set.start_missing(engines, options)?;
        Ok(set)
    }

    /// Starts those of `engines` that are not running yet.
    pub(crate) fn start_missing(
        &mut self,
        engines: &[&str],
        options: &WorkerOptions,
    ) -> Result<(), Fault> {
        for &name in engines {
            if !self.workers.iter().any(|(running, _)| running == name) {
                let companion = self.workers.iter().find(|(_, it)| it.shares_worker_with(name));
                let mut remote =
                    RemoteEngine::start_beside(companion.map(|it| &it.1), name, options)?;
                // The user may have given a companion's name to another engine.
                if companion.is_some_and(|(first, _)| !remote.shares_worker_with(first)) {
                    remote = RemoteEngine::start(name, options)?;
                }
                self.workers.push((name.to_owned(), remote));
            }
        }
        Ok(())
    }

    pub(crate) fn versions(&self) -> impl Iterator<Item = (String, String)> {
        self.workers.iter().map(|(name, remote)| (name.clone(), remote.version()))
    }

    /// A hash of the files of each engine that is another program.
    pub(crate) fn builds(&self) -> impl Iterator<Item = (String, String)> {
        self.workers.iter().filter_map(|(name, remote)| {
            let files = remote.program_files().into_iter().flat_map(fs::read);
            let hash = files.fold(None, |hash, it| Some(xxh3_64_with_seed(&it, hash.unwrap_or(0))));
            Some((name.clone(), format!("{:016x}", hash?)))
        })
    }

    /// The workers of `engines`, in that order.
    ///
    /// To bound the job's memory, the other workers are ended. So is one that has run alone until
    /// now and is joined by a second, since it may have grown large. Each restarts when it is asked.
    pub(crate) fn named(&mut self, engines: &[&str]) -> Vec<NamedEngine<'_>> {
        for (_, remote) in &mut self.workers {
            let is_in_it = |name: &&str| remote.shares_worker_with(name);
            let was_alone =
                !self.active.is_empty() && self.active.iter().all(|it| is_in_it(&&**it));
            if !engines.iter().any(is_in_it) || was_alone && !engines.iter().all(is_in_it) {
                remote.stop();
            }
        }
        self.active = engines.iter().map(|&name| name.to_owned()).collect();
        let wanted = self.workers.iter_mut().filter_map(|(name, remote)| {
            Some((
                engines.iter().position(|it| it == name)?,
                (name.as_str(), remote as &mut dyn Engine),
            ))
        });
        wanted.sorted_by_key(|(position, _)| *position).map(|(_, engine)| engine).collect()
    }
}
