use astgen_core::{Engine, Fault};
use itertools::Itertools;

use crate::{
    NamedEngine,
    worker::{Launch, Remote},
};

/// One job's workers, one an engine.
#[derive(Default)]
pub(crate) struct Crew(Vec<(String, Remote)>);

impl Crew {
    pub(crate) fn start(engines: &[&str], launch: &Launch) -> Result<Crew, Fault> {
        let mut crew = Crew::default();
        crew.hire(engines, launch)?;
        Ok(crew)
    }

    /// Starts those of `engines` that are not running yet.
    pub(crate) fn hire(&mut self, engines: &[&str], launch: &Launch) -> Result<(), Fault> {
        for &name in engines {
            if !self.0.iter().any(|(hired, _)| hired == name) {
                self.0.push((name.to_owned(), Remote::start(name, launch)?));
            }
        }
        Ok(())
    }

    pub(crate) fn versions(&self) -> impl Iterator<Item = (String, String)> {
        self.0.iter().map(|(name, remote)| (name.clone(), remote.version()))
    }

    /// The workers of `engines`, in that order.
    pub(crate) fn named(&mut self, engines: &[&str]) -> Vec<NamedEngine<'_>> {
        let wanted = self.0.iter_mut().filter_map(|(name, remote)| {
            Some((
                engines.iter().position(|it| it == name)?,
                (name.as_str(), remote as &mut dyn Engine),
            ))
        });
        wanted.sorted_by_key(|(position, _)| *position).map(|(_, engine)| engine).collect()
    }
}
