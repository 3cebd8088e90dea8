use astgen_core::{BoxGen, Case, Gen, Refactoring, Scope, Shuffled, SourceFiles};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{CaseOrigin, CaseSelection, Plan, tools::RunTools, varied};
use crate::error::Error;

/// One refactoring of a run, with its cases and its engines.
pub(crate) struct PlannedRefactoring<'a> {
    /// Its position among the run's refactorings, by which the journal names it.
    pub(crate) position: usize,
    pub(crate) refactoring: &'a dyn Refactoring,
    pub(crate) cases: BoxGen<Case>,
    pub(crate) engines: Vec<&'a str>,
    /// Whether the engines are two versions, of which only the differences matter.
    pub(crate) compare: bool,
    /// Whether a case's choices say nothing of why it fails, as in a sweep or on real code.
    pub(crate) has_opaque_choices: bool,
    /// Whether its cases come from seed programs.
    pub(crate) is_seeded: bool,
    pub(crate) kind: CaseKind,
    pub(crate) files: SourceFiles,
}

/// What a search does with each case of a [`PlannedRefactoring`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CaseKind {
    /// It is judged, or in a sweep all offers at all its targets are.
    Plain,
    /// A sweep of the targets that are unlike earlier ones. A few of the offers are varied.
    Explored,
    /// It is judged and, if it passes, varied. The cases are of this many refactorings.
    Varied(u32),
    /// It is judged and varied in every way, even if it fails.
    Reproducer,
    /// It is a valid program, which is broken in several ways. Each fix is judged and varied.
    Broken,
    /// It is judged, and so are some of the variations that its own refactoring lists.
    Listed,
}

/// Names one case of a [`PlannedRefactoring`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "(u64, u128)", into = "(u64, u128)")]
pub(crate) struct CaseRef {
    /// How many cases of the refactoring come before it in the run, over all shards.
    pub(crate) order: u64,
    /// Its index in the generator.
    pub(crate) index: u128,
}

impl From<(u64, u128)> for CaseRef {
    fn from((order, index): (u64, u128)) -> CaseRef {
        CaseRef { order, index }
    }
}

impl From<CaseRef> for (u64, u128) {
    fn from(CaseRef { order, index }: CaseRef) -> Self {
        (order, index)
    }
}

impl<'a> PlannedRefactoring<'a> {
    /// Looks up all that `plan` names, and checks that it selects some case.
    pub(crate) fn all(plan: &'a Plan, tools: RunTools<'a>) -> Result<Vec<Self>, Error> {
        let (is_all, mut planned) = (plan.refactorings.is_empty(), Vec::new());
        for refactoring in plan.candidates(tools.registry)?.into_iter().unique_by(|it| it.name()) {
            // A sweep of a whole project would take days over its first program.
            if is_all && refactoring.sweep().is_some() && tools.has_slow_builds() {
                continue;
            }
            match PlannedRefactoring::new(planned.len(), refactoring, plan, tools)? {
                Some(it) if is_all && it.lacks_seeds() => {}
                Some(it) => planned.push(it),
                None if is_all => {}
                None => return Err(no_cases(refactoring.name(), "")),
            }
        }
        // If only some lack seeds, the others are tested and the report names those.
        if let Some(first) = planned.first().filter(|_| planned.iter().all(Self::lacks_seeds)) {
            return Err(no_cases(
                first.refactoring.name(),
                ", and no seed program is a test of it\n  `astgen run sweep-seeds` tries every assist on any seed",
            ));
        }
        planned.extend(Self::examples(&planned, tools));
        if plan.is_on_code()
            && planned.iter().all(|it| it.cases.count().is_ok_and(|it| it.indices() == 0))
        {
            let names = planned.iter().map(|it| it.refactoring.name()).join(", ");
            return Err(Error::Usage(format!("the code has no place for {names}")));
        }
        plan.selection.check(&planned.iter().map(|it| it.cases.clone()).collect_vec())?;
        planned.iter_mut().for_each(|it| it.cases = plan.selection.narrow(it.cases.clone()));
        if plan.explores {
            planned.extend(Self::variations_of(&planned, plan, tools)?);
        }
        Ok(planned)
    }

    /// `None` if nothing can give it cases.
    fn new(
        position: usize,
        refactoring: &'a dyn Refactoring,
        plan: &'a Plan,
        tools: RunTools<'a>,
    ) -> Result<Option<Self>, Error> {
        let own = tools.source.map(|it| (it.cases)(refactoring)).or_else(|| refactoring.cases());
        let is_seeded = own.is_none();
        let seeded = || tools.seeds.map(|it| (it.cases)(refactoring));
        let Some(cases) = own.or_else(seeded) else { return Ok(None) };
        let cases = match plan.rule.clone().filter(|_| refactoring.is_whole_program()) {
            Some(rule) => cases.map(move |it| with_rule(it, &rule)).boxed(),
            None => cases,
        };
        let engines = engines(refactoring, plan, tools)?;
        // A linter's variations are for its examples, which select what it fixes.
        let lists_variations = refactoring.variations().is_some() && !refactoring.has_rules();
        let kind = match (&plan.origin, refactoring.sweep()) {
            (Some(CaseOrigin::Around(_)), _) => CaseKind::Reproducer,
            _ if refactoring.faults().is_some() => CaseKind::Broken,
            (None, None) if lists_variations => CaseKind::Listed,
            (None, Some(_)) if plan.explores || refactoring.explores() => CaseKind::Explored,
            (None, None) if is_seeded => CaseKind::Varied(1),
            _ => CaseKind::Plain,
        };
        Ok(Some(PlannedRefactoring {
            position,
            refactoring,
            cases,
            compare: plan.compare && engines.len() == 2,
            has_opaque_choices: kind != CaseKind::Plain
                || plan.is_on_code()
                || matches!(plan.origin, Some(CaseOrigin::Grammar { .. }))
                || refactoring.sweep().is_some(),
            files: tools.registry.source_files(),
            engines,
            is_seeded,
            kind,
        }))
    }

    /// One more, for the examples of the linter among `planned`.
    fn examples(planned: &[Self], tools: RunTools<'a>) -> Option<Self> {
        let linter = planned.iter().find(|it| it.refactoring.has_rules())?;
        let cases = (tools.examples?.cases)(linter.refactoring);
        cases.count().is_ok_and(|it| it.indices() > 0).then(|| PlannedRefactoring {
            position: planned.len(),
            refactoring: &varied::OF_EXAMPLES,
            cases,
            engines: linter.engines.clone(),
            has_opaque_choices: true,
            is_seeded: true,
            kind: CaseKind::Listed,
            ..*linter
        })
    }

    /// Two more, which vary the cases of the tables among `planned` and the seeds that test them.
    fn variations_of(
        planned: &[Self],
        plan: &'a Plan,
        tools: RunTools<'a>,
    ) -> Result<Vec<Self>, Error> {
        let engines = engines(&varied::OF_TABLES, plan, tools)?;
        let tables = planned.iter().filter(|it| {
            !it.has_opaque_choices
                && !it.refactoring.is_whole_program()
                && it.refactoring.takes_programs()
                && it.engines == engines
        });
        let tables = tables.map(|it| (it.refactoring, it.cases.clone())).collect_vec();
        let of_seeds =
            tools.seeds.map(|it| (&varied::OF_SEEDS, varied::seed_cases(&tables, it), true));
        let sources =
            [(&varied::OF_TABLES, varied::table_cases(&tables), false)].into_iter().chain(of_seeds);
        let can_vary = |case: Case| tools.registry.language().variations(&case, None).is_some();
        let sources =
            sources.filter(|(_, cases, _)| cases.nth(0).is_ok_and(|it| it.is_some_and(can_vary)));
        let varied =
            (planned.len()..).zip(sources).map(|(position, (refactoring, cases, is_seeded))| {
                PlannedRefactoring {
                    position,
                    refactoring,
                    cases,
                    engines: engines.clone(),
                    compare: plan.compare && engines.len() == 2,
                    has_opaque_choices: true,
                    is_seeded,
                    kind: CaseKind::Varied(tables.len() as u32),
                    files: tools.registry.source_files(),
                }
            });
        Ok(varied.collect())
    }

    /// The indices of the cases that `selection` has, in the order of the run.
    pub(crate) fn indices<'s>(
        &'s self,
        selection: &CaseSelection,
    ) -> Result<Box<dyn Iterator<Item = u128> + Send + 's>, Error> {
        // A sweep passes over the contexts that it has met, so the simplest programs would soon give it
        // nothing to do. One picked at random has several new ones for the cost of one build.
        let is_whole = selection.scope == Scope::Large
            && selection.pins.is_empty()
            && selection.case.is_none();
        if is_whole && self.refactoring.explores() && !self.is_seeded {
            let indices = Shuffled::new(self.cases.count()?.indices(), selection.seed);
            return Ok(Box::new(indices.filter(|&it| self.cases.choices(it).is_some())));
        }
        // Every example gets its first round before any gets its second.
        if self.kind == CaseKind::Listed
            && self.is_seeded
            && selection.pins.is_empty()
            && selection.case.is_none()
        {
            return Ok(Box::new(0..self.cases.count()?.indices()));
        }
        selection.indices(&self.cases)
    }

    /// Whether its cases are also those of a table in the run, which reports their failures.
    pub(crate) fn repeats_tables(&self) -> bool {
        matches!(self.kind, CaseKind::Varied(_)) && !self.is_seeded
    }

    fn lacks_seeds(&self) -> bool {
        self.is_seeded && self.cases.count().is_ok_and(|it| it.indices() == 0)
    }

    /// The case at `index` in the generator, with its choices.
    pub(crate) fn case(&self, index: u128) -> Result<Case, Error> {
        let hole = || {
            Error::Bug(format!(
                "`{}` listed its case {index}, and then could not build it",
                self.refactoring.name()
            ))
        };
        let (case, choices) = self.cases.nth_with_choices(index)?.ok_or_else(hole)?;
        Ok(case.with_choices(choices))
    }
}

fn engines<'a>(
    refactoring: &'a dyn Refactoring,
    plan: &'a Plan,
    tools: RunTools<'a>,
) -> Result<Vec<&'a str>, Error> {
    match plan.engines.as_slice() {
        [] => {
            // A build may lack some of them. It is an error only if it lacks all.
            let usual = refactoring.default_engines();
            let present = usual.iter().copied().filter(|it| tools.registry.engine(it).is_ok());
            let present: Vec<_> = present.collect();
            if present.is_empty() { tools.registry.engines_or_default(usual) } else { Ok(present) }
        }
        names => tools.registry.engines_or_default(names),
    }
}

fn with_rule(mut case: Case, rule: &str) -> Case {
    case.request.rule = Some(rule.to_owned());
    case
}

fn no_cases(name: &str, seeds: &str) -> Error {
    Error::Usage(format!(
        "`{name}` has no generator{seeds}\n  give --on or --generator, or judge a fixture with `astgen check`"
    ))
}

/// Every engine that one of `planned` needs.
pub(crate) fn engine_names<'a>(planned: &[PlannedRefactoring<'a>]) -> Vec<&'a str> {
    planned.iter().flat_map(|it| it.engines.iter().copied()).unique().collect()
}
