use std::fs;

use astgen_core::{Engine, Fault};
use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{
    NamedEngine,
    worker::{Launch, Remote},
};

/// One job's workers, one an engine.
#[derive(Default)]
pub(crate) struct Crew {
    workers: Vec<(String, Remote)>,
    /// The engines that were last asked for.
    active: Vec<String>,
}

impl Crew {
    pub(crate) fn start(engines: &[&str], launch: &Launch) -> Result<Crew, Fault> {
        let mut crew = Crew::default();
        crew.hire(engines, launch)?;
        Ok(crew)
    }

    /// Starts those of `engines` that are not running yet.
    pub(crate) fn hire(&mut self, engines: &[&str], launch: &Launch) -> Result<(), Fault> {
        for &name in engines {
            if !self.workers.iter().any(|(hired, _)| hired == name) {
                self.workers.push((name.to_owned(), Remote::start(name, launch)?));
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
    /// To keep a job's memory down, the others are ended, and one that has grown by itself starts
    /// afresh when it gets company.
    pub(crate) fn named(&mut self, engines: &[&str]) -> Vec<NamedEngine<'_>> {
        let gets_company = self.active.len() == 1 && engines.len() > 1;
        for (name, remote) in &mut self.workers {
            if !engines.contains(&name.as_str()) || gets_company && self.active.contains(name) {
                remote.rest();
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
