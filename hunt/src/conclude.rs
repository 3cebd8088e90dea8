//! The end of a run or a merge: triage what the journal holds, and write the reports.

use std::{
    sync::{Mutex, atomic::Ordering},
    time::Instant,
};

use astgen_core::{Case, Class, Fault, Verdict};
use itertools::{Itertools, izip};

use crate::{
    Error, Event, Job, Judge, Known, Origin, Reach, Summary, Tools,
    crew::Crew,
    folder::Folder,
    jobs::{guarded, in_parallel, lock, meanwhile},
    journal::Header,
    judge::{Memo, by_case},
    quarry::Quarry,
    summary::FORMAT,
    tally::Tally,
    triage::{
        census::Census,
        confirm::{Clerk, Exhibit, quoted, rank},
        group::{self, Group},
        reduce::Reducer,
        shrink,
    },
    worker::Launch,
};

/// How many reproducers share the compiler's start in each round of reducing.
const REDUCED_TOGETHER: usize = 24;

pub(crate) struct Conclusion<'a> {
    pub(crate) header: &'a Header,
    pub(crate) job: &'a Job,
    pub(crate) tools: Tools<'a>,
    pub(crate) quarries: &'a [Quarry<'a>],
    pub(crate) tally: &'a Tally,
    /// Whether the search was not stopped.
    pub(crate) complete: bool,
    pub(crate) start: Instant,
}

impl Conclusion<'_> {
    /// Writes the summary even if triage fails.
    pub(crate) fn write(&self, folder: &Folder, crews: Vec<Crew>) -> Result<Summary, Error> {
        let mut summary = Summary {
            format: FORMAT,
            complete: false,
            counts: self.tally.counts(),
            refactorings: self.tally.rows(self.quarries),
            findings: Vec::new(),
            baseline: None,
            warnings: Vec::new(),
            set_aside: self.tools.supply.map(|it| it.set_aside.clone()).unwrap_or_default(),
            compared: self
                .quarries
                .first()
                .filter(|it| it.compare)
                .map(|it| [0, 1].map(|at| it.engines[at].to_owned())),
            reach: self.job.reach_id(&self.header.plan).filter(|_| self.complete).map(|run| {
                let cases = izip!(self.quarries, &self.tally.judged)
                    .map(|(it, judged)| (it.refactoring.name().to_owned(), judged.len() as u64));
                Reach { run, cases: cases.collect() }
            }),
            versions: self.header.versions.clone(),
            seconds: 0.0,
        };
        let triaged = guarded(|| self.triage(folder, crews));
        let (exhibits, known) =
            triaged.as_ref().map_or((&[][..], None), |(exhibits, known)| (exhibits, known.clone()));
        summary.complete = self.complete && triaged.is_ok() && !self.is_stopped();
        summary.findings = exhibits.iter().map(|exhibit| exhibit.finding.clone()).collect();
        summary.baseline = known;
        summary.warnings = self
            .job
            .baseline
            .iter()
            .flat_map(|it| it.fallen_rates(&summary.refactorings))
            .collect();
        summary.seconds = self.start.elapsed().as_secs_f64();
        folder.write_reports(&summary, exhibits)?;
        triaged.map(|_| summary)
    }

    fn is_stopped(&self) -> bool {
        self.tools.launch.stop.load(Ordering::Relaxed)
    }

    fn triage(
        &self,
        folder: &Folder,
        mut crews: Vec<Crew>,
    ) -> Result<(Vec<Exhibit>, Option<Vec<Known>>), Error> {
        let Tools { registry, batched, .. } = self.tools;
        let judge = self.tools.judge(&self.header.plan, batched)?;
        let simpler = unless_stopped(shrink::simpler_failures(
            self.tally,
            self.quarries,
            &judge,
            registry,
            &mut crews[0],
        ))?;
        let groups = group::groups(self.tally.failures.iter().chain(&simpler), self.quarries);
        let mut cases: Vec<_> = groups.iter().map(|it| self.case_of(it)).try_collect()?;

        self.reduce(&groups, &mut cases, &judge, crews)?;

        (self.tools.report)(Event::Confirming(groups.len()));
        self.confirm(folder, &groups, cases)
    }

    fn reduce(
        &self,
        groups: &[Group<'_>],
        cases: &mut [Case],
        judge: &Judge<'_>,
        crews: Vec<Crew>,
    ) -> Result<(), Error> {
        let Tools { registry, checker, .. } = self.tools;
        let defects = izip!(groups, cases)
            .filter(|(it, _)| it.representative().failed.signature.class == Class::Defect);
        let by_engines = defects.map(|(it, case)| {
            (self.engines_for(it), (&*it.representative().failed.signature, case))
        });
        let mut subjects = by_engines.into_group_map();
        let count = subjects.values().map(Vec::len).sum::<usize>();
        (self.tools.report)(Event::Reducing(count));

        let most = if self.tools.is_slow() { 1 } else { REDUCED_TOGETHER };
        let size = count.div_ceil(crews.len()).clamp(1, most);
        let lots = subjects
            .iter_mut()
            .flat_map(|(engines, it)| it.chunks_mut(size).map(move |lot| (engines, lot)));
        let lots = Mutex::new(lots);
        let checking = checker.map(|it| self.tools.judge(&self.header.plan, it)).transpose()?;
        unless_stopped(in_parallel(crews, |mut crew| {
            while let Some((engines, lot)) = { lock(&lots).next() } {
                let engines = &mut crew.named(engines);
                match &checking {
                    None => Reducer { judge, registry, engines }.reduce(lot)?,
                    Some(checking) => {
                        let needs_runs = lot[0].0.verdict == Verdict::BehaviourChanged
                            || lot[0].0.change.is_some();
                        let (whole, quickest) =
                            (lot[0].1.clone(), if needs_runs { judge } else { checking });
                        Reducer { judge: quickest, registry, engines }.reduce_slow(lot)?;
                        // What only a full build rejects can slip past the checker.
                        if !(Reducer { judge, registry, engines }).still_fails(lot)? {
                            *lot[0].1 = whole;
                        }
                    }
                }
            }
            Ok(())
        }))
        .map(drop)
    }

    fn case_of(&self, group: &Group<'_>) -> Result<Case, Error> {
        let seed = group.representative();
        let mut case = self.quarries[seed.refactoring].case(seed.failed.slot.1)?;
        case.request = seed.failed.request.as_deref().cloned().unwrap_or(case.request);
        Ok(case)
    }

    /// Judges the reproducers, and the baseline's, on fresh workers and with each built alone.
    fn confirm(
        &self,
        folder: &Folder,
        groups: &[Group<'_>],
        cases: Vec<Case>,
    ) -> Result<(Vec<Exhibit>, Option<Vec<Known>>), Error> {
        // An interrupted run still owes its report, so these workers do not hear of it. It gets the
        // quicker compiler, though.
        let launch = Launch { stop: Default::default(), ..self.tools.launch.clone() };
        let compiler = if self.is_stopped() { self.tools.batched } else { self.tools.alone };
        // So that the inputs can be built while the workers start.
        let compiler = Memo::new(compiler);
        let judge = self.tools.judge(&self.header.plan, &compiler)?;
        let census = Census::take(groups, self.quarries, self.tally);
        let clerk = Clerk { registry: self.tools.registry, census, folder: folder.path() };
        let (mut crew, mut exhibits) = (Crew::default(), Vec::new());

        for (engines, members) in
            izip!(groups, cases).into_group_map_by(|(group, _)| self.engines_for(group))
        {
            let (groups, cases): (Vec<_>, Vec<_>) = members.into_iter().unzip();
            meanwhile(|| crew.hire(&engines, &launch), || judge.flaws(None, &cases))?;
            let judgements = judge.judge_each(&cases, &mut crew.named(&engines))?;
            let flags = self.replay_flags(&engines);
            for (group, case, judgements) in izip!(groups, cases, by_case(&judgements)) {
                exhibits.extend(clerk.exhibit(group, case, &engines, &judgements, &flags));
            }
        }

        let known = self.job.baseline.as_ref().map(|baseline| {
            baseline.compare(exhibits.iter_mut().map(|it| &mut it.finding), |engine, cases| {
                if !self.header.versions.contains_key(engine) || !self.complete {
                    return Ok(Vec::new());
                }
                crew.hire(&[engine], &launch)?;
                Ok(judge.judge_each(cases, &mut crew.named(&[engine]))?.concat())
            })
        });
        let known = known.transpose()?;
        exhibits.sort_by_key(|exhibit| rank(&exhibit.finding));
        Ok((exhibits, known))
    }

    /// The group's engine, with the one that it is compared with if that matters.
    fn engines_for<'g>(&'g self, group: &'g Group<'_>) -> Vec<&'g str> {
        let seed = group.representative();
        if seed.failed.signature.change.is_some() {
            return self.quarries[seed.refactoring].engines.clone();
        }
        let peer = self.quarries[seed.refactoring]
            .engines
            .first()
            .filter(|_| seed.failed.signature.verdict == Verdict::EnginesDiffer);
        peer.into_iter().copied().chain([seed.failed.signature.engine.as_str()]).collect()
    }

    /// The flags with which `astgen check` judges as this run does.
    fn replay_flags(&self, engines: &[&str]) -> String {
        let plan = &self.header.plan;
        let is_default =
            matches!(engines, [only] if self.tools.registry.default_engine() == Some(only));
        let engines =
            engines.iter().filter(|_| !is_default).map(|name| ("engine", (*name).to_owned()));
        let oracles = (!plan.oracles.is_empty()).then(|| ("oracles", plan.oracles.join(",")));
        let contract = plan.promise.map(|promise| ("contract", promise.to_string()));
        let project = match (&plan.origin, &self.tools.launch.setup.project) {
            (Some(Origin::Code(path)), Some(_)) => Some(("on", path.display().to_string())),
            _ => None,
        };
        engines
            .chain(project)
            .chain(oracles)
            .chain(contract)
            .map(|(flag, value)| format!(" --{flag} {}", quoted(&value)))
            .join("")
    }
}

/// Shrinking and reducing can be done without.
fn unless_stopped<T: Default>(result: Result<T, Error>) -> Result<T, Error> {
    match result {
        Err(Error::Fault(Fault::Interrupted)) => Ok(T::default()),
        other => other,
    }
}
