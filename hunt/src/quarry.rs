use std::collections::{BTreeMap, BTreeSet};

use astgen_core::{BoxGen, Case, Gen, Offers, Refactoring, Request};
use itertools::Itertools;

use crate::{
    Error, NamedEngine, Plan, Registry, Shard, Tools,
    crew::Crew,
    jobs::guarded,
    journal::{Header, Slot},
    summary::FORMAT,
};

/// One refactoring of a run, with its cases and its engines.
pub(crate) struct Quarry<'a> {
    pub(crate) refactoring: &'a dyn Refactoring,
    pub(crate) cases: BoxGen<Case>,
    pub(crate) engines: Vec<&'a str>,
}

impl Quarry<'_> {
    pub(crate) fn case(&self, index: u128) -> Result<Case, Error> {
        let hole =
            || Error::Bug(format!("case {index} of `{}` comes and goes", self.refactoring.name()));
        let (case, choices) = self.cases.nth_with_choices(index)?.ok_or_else(hole)?;
        Ok(case.with_choices(choices))
    }

    /// The cases in `slots`, each with its slot, less those on which the generator panics.
    /// In a sweep, a program has a case for each thing
    /// that an engine offers at each of its targets.
    pub(crate) fn expand(
        &self,
        slots: &[Slot],
        engines: &mut [NamedEngine<'_>],
    ) -> Result<Vec<(Slot, Case)>, Error> {
        let mut cases = Vec::new();
        for &slot in slots {
            let Ok(case) = guarded(|| self.case(slot.1)) else { continue };
            let Some(targets) = self.refactoring.sweep() else {
                cases.push((slot, case));
                continue;
            };
            for target in targets(&case.program) {
                let mut names = BTreeSet::new();
                for (_, engine) in engines.iter_mut() {
                    match engine.offers(&case.program, &target)? {
                        Offers::Listed(offered) => names.extend(offered),
                        // Asking for the sweep itself lists again, and fails in the same way.
                        _ => names.extend([self.refactoring.name().to_owned()]),
                    }
                }
                cases.extend(names.iter().map(|name| {
                    let mut offered = case.clone();
                    offered.request = Request::new(name, target.clone());
                    (slot, offered)
                }));
            }
        }
        Ok(cases)
    }
}

pub(crate) fn gather<'a>(plan: &Plan, registry: &'a Registry) -> Result<Vec<Quarry<'a>>, Error> {
    let refactorings: Vec<_> = match plan.refactorings.as_slice() {
        [] => registry.refactorings().filter(|it| it.cases().is_some()).collect(),
        names => names.iter().map(|name| registry.refactoring(name)).try_collect()?,
    };
    let quarry = |refactoring: &'a dyn Refactoring| {
        let name = refactoring.name();
        let no_cases = || {
            Error::Usage(format!(
                "`{name}` has no generator\n  `astgen check` judges it on a fixture"
            ))
        };
        let engines = match plan.engines.as_slice() {
            [] => registry.engines_or_default(refactoring.default_engines())?,
            names => registry.engines_or_default(names)?,
        };
        let engines = engines.into_iter().map(|engine| engine.name()).collect();
        Ok::<_, Error>(Quarry {
            refactoring,
            cases: refactoring.cases().ok_or_else(no_cases)?,
            engines,
        })
    };
    let quarries: Vec<_> =
        refactorings.into_iter().unique_by(|it| it.name()).map(quarry).try_collect()?;
    plan.selection.check(&quarries.iter().map(|quarry| quarry.cases.clone()).collect_vec())?;
    Ok(quarries
        .into_iter()
        .map(|quarry| Quarry { cases: plan.selection.narrow(quarry.cases), ..quarry })
        .collect())
}

/// Every engine that one of `quarries` needs.
pub(crate) fn engines<'a>(quarries: &[Quarry<'a>]) -> Vec<&'a str> {
    quarries.iter().flat_map(|quarry| quarry.engines.iter().copied()).unique().collect()
}

/// The first line of the journal.
pub(crate) fn header(
    plan: &Plan,
    shard: Shard,
    quarries: &[Quarry<'_>],
    crew: &Crew,
    tools: Tools<'_>,
) -> Result<Header, Error> {
    let own = [("astgen", env!("CARGO_PKG_VERSION")), ("compiler", tools.compiler_version)];
    let versions: BTreeMap<_, _> = own
        .map(|(part, version)| (part.to_owned(), version.to_owned()))
        .into_iter()
        .chain(crew.versions())
        .collect();
    let sizes = quarries
        .iter()
        .map(|it| Ok::<_, Error>((it.refactoring.name().to_owned(), it.cases.count()?.indices())));
    Ok(Header {
        format: FORMAT,
        plan: plan.clone(),
        shard,
        versions,
        catalog: sizes.try_collect()?,
    })
}
