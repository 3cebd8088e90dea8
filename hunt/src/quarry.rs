use std::collections::{BTreeMap, BTreeSet};

use astgen_core::{BoxGen, Case, Gen, Offers, Refactoring, Request};
use itertools::Itertools;

use crate::{
    Error, NamedEngine, Plan, Shard, Tools,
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
    /// Whether the engines are two versions, of which only the differences matter.
    pub(crate) compare: bool,
    /// Whether a case's choices say nothing of why it fails.
    pub(crate) is_stray: bool,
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

pub(crate) fn gather<'a>(plan: &'a Plan, tools: Tools<'a>) -> Result<Vec<Quarry<'a>>, Error> {
    let registry = tools.registry;
    let refactorings: Vec<_> = match plan.refactorings.as_slice() {
        [] => {
            // A sweep of a crate would take days over its first program.
            let is_endless = |it: &dyn Refactoring| it.sweep().is_some() && tools.is_slow();
            registry
                .refactorings()
                .filter(|it| it.cases().is_some() && !it.is_whole_program() && !is_endless(*it))
                .collect()
        }
        names => names.iter().map(|name| registry.refactoring(name)).try_collect()?,
    };
    let quarry = |refactoring: &'a dyn Refactoring| {
        let name = refactoring.name();
        let no_cases = || {
            Error::Usage(format!(
                "`{name}` has no generator\n  give --on or --generator, or judge a fixture with `astgen check`"
            ))
        };
        let engines = match plan.engines.as_slice() {
            [] => registry.engines_or_default(refactoring.default_engines())?,
            names => registry.engines_or_default(names)?,
        };
        let cases = tools.supply.map(|it| (it.cases)(refactoring)).or_else(|| refactoring.cases());
        Ok::<_, Error>(Quarry {
            refactoring,
            cases: cases.ok_or_else(no_cases)?,
            compare: plan.compare && engines.len() == 2,
            is_stray: plan.is_on_code() || refactoring.sweep().is_some(),
            engines,
        })
    };
    let quarries: Vec<_> =
        refactorings.into_iter().unique_by(|it| it.name()).map(quarry).try_collect()?;
    if plan.is_on_code()
        && quarries.iter().all(|it| it.cases.count().is_ok_and(|it| it.indices() == 0))
    {
        let names = quarries.iter().map(|it| it.refactoring.name()).join(", ");
        return Err(Error::Usage(format!("the code has no place for {names}")));
    }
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
        .chain(tools.supply.map(|it| ("programs".to_owned(), it.digest.clone())))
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
        builds: crew.builds().collect(),
        catalog: sizes.try_collect()?,
    })
}
