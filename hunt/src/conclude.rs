//! The end of a run or a merge: triage what the journal holds, and write the reports.

mod replayer;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, atomic::Ordering},
    time::Instant,
};

use astgen_core::{Case, Class, Fault, Verdict};
use itertools::{Itertools, izip};

use crate::{
    Error, Event, Job, Judge, Known, Origin, Reach, Selection, Summary, Tools,
    budget::Cutoffs,
    crew::Crew,
    folder::Folder,
    jobs::{guarded, in_parallel, lock},
    journal::{Failed, Header},
    judge::Memo,
    quarry::{self, Quarry},
    seen::{self, Observer},
    summary::FORMAT,
    tally::Tally,
    triage::{
        Signature,
        census::Census,
        confirm::{Clerk, Exhibit, Replay, quoted, rank},
        group::{self, Group},
        reduce::Reducer,
        shrink, standing,
    },
    untested,
    worker::Launch,
};
use replayer::Replayer;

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
    /// How many cases were being judged when the budget ran out.
    pub(crate) cut_off: usize,
    /// An engine that has changed since the first part of a resumed run.
    pub(crate) rebuilt: Option<String>,
    pub(crate) start: Instant,
}

/// The last replay of some failures, by their positions among all.
type Replays = HashMap<usize, Replay>;

impl Conclusion<'_> {
    /// Writes the summary even if triage fails.
    pub(crate) fn write(&self, folder: &Folder, crews: Vec<Crew>) -> Result<Summary, Error> {
        let supply = self.tools.supply;
        let mut summary = Summary {
            format: FORMAT,
            complete: false,
            counts: self.tally.counts(),
            refactorings: self.tally.rows(self.quarries),
            findings: Vec::new(),
            baseline: None,
            warnings: supply.map(|it| it.warnings.clone()).unwrap_or_default(),
            untested: Vec::new(),
            set_aside: supply.map(|it| it.set_aside.clone()).unwrap_or_default(),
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
            seen: self.observer().record(self.tally),
            versions: self.header.versions.clone(),
            seconds: 0.0,
        };
        let triaged = guarded(|| self.triage(folder, crews));
        let (exhibits, known) =
            triaged.as_ref().map_or((&[][..], None), |(exhibits, known)| (exhibits, known.clone()));
        summary.complete = self.complete && triaged.is_ok() && !self.is_stopped();
        summary.findings = exhibits.iter().map(|exhibit| exhibit.finding.clone()).collect();
        summary.baseline = known;
        if let Some(baseline) = &self.job.baseline {
            summary.warnings.extend(baseline.warnings().iter().cloned());
            summary.warnings.extend(baseline.fallen_rates(&summary.refactorings));
            // A run of a few chosen cases is not expected to be the baseline's.
            let Selection { pins, case, .. } = &self.header.plan.selection;
            if pins.is_empty() && case.is_none() {
                summary.warnings.extend(seen::outdated(baseline.seen(), &summary.seen));
            }
        }
        summary.warnings.extend(self.rebuilt.iter().map(|engine| {
            format!("{engine} has changed since the run began; earlier cases were not judged again")
        }));
        summary.warnings.extend((self.cut_off > 0).then(|| {
            format!("cases that were being judged when the budget ran out: {}", self.cut_off)
        }));
        if summary.complete {
            untested::note(&mut summary, &self.header.plan, self.tools.registry);
        }
        summary.seconds = self.start.elapsed().as_secs_f64();
        folder.write_reports(&summary, exhibits)?;
        summary.warnings.extend(folder.notices());
        triaged.map(|_| summary)
    }

    fn is_stopped(&self) -> bool {
        self.tools.launch.stop.load(Ordering::Relaxed)
    }

    fn observer(&self) -> Observer<'_> {
        let has_std = self.tools.launch.setup.std_source.is_some();
        Observer { header: self.header, quarries: self.quarries, has_std }
    }

    /// Shrinks, groups, reduces and confirms. A group whose reproducer does not fail in the same way
    /// again says nothing of its other members, so those are looked at and grouped anew.
    fn triage(
        &self,
        folder: &Folder,
        mut crews: Vec<Crew>,
    ) -> Result<(Vec<Exhibit>, Option<Vec<Known>>), Error> {
        let Tools { registry, batched, launch, .. } = self.tools;
        let cutoffs = Cutoffs::new(self.start, self.job.budget);
        let reducing = cutoffs.reducing(self.tally.confirming_time(self.tools.is_slow()));
        launch.deadline.set(reducing);
        let judge = self.tools.judge(&self.header.plan, batched)?;
        let simpler =
            shrink::simpler_failures(self.tally, self.quarries, &judge, registry, &mut crews[0]);
        let mut failures = [self.tally.failures.clone(), unless_stopped(simpler)?].concat();

        // An interrupted run still owes its report, so these workers do not hear of it.
        let patient = Launch { stop: Default::default(), ..launch.clone() };
        let (alone, together) = (Memo::new(self.tools.alone), Memo::new(batched));
        let mut replays = Replays::new();
        loop {
            let groups = self.groups(&failures);
            let is_fresh = |it: &&Group<'_>| !replays.contains_key(&it.representative().members[0]);
            let fresh = groups.iter().filter(is_fresh).collect_vec();
            let positions = fresh.iter().map(|it| it.representative().members[0]).collect_vec();
            let mut cases: Vec<_> =
                positions.iter().map(|&at| self.case_of(&failures[at])).try_collect()?;
            launch.deadline.set(reducing);
            self.reduce(&fresh, &mut cases, &judge, std::mem::take(&mut crews))?;

            (self.tools.report)(Event::Confirming(fresh.len()));
            launch.deadline.set(cutoffs.confirming);
            let compiler = if self.is_stopped() { &together } else { &alone };
            let mut replayer =
                Replayer::new(self.tools.judge(&self.header.plan, compiler)?, &patient);
            let subjects =
                izip!(&positions, cases).map(|(&at, case)| self.subject(&failures[at], case));
            replays.extend(izip!(positions.iter().copied(), replayer.replay(subjects.collect())?));

            let doubted = groups.iter().filter(|group| {
                let seed = group.representative();
                replays[&seed.members[0]].correction(seed.signature(), registry).is_some()
            });
            let doubted = doubted.filter(|_| !self.is_stopped()).collect_vec();
            if doubted.is_empty() {
                return self.write_up(folder, &groups, &replays, &mut replayer);
            }
            let mut corrections = Vec::new();
            for group in doubted {
                corrections.extend(self.look_again(
                    group,
                    &failures,
                    &mut replays,
                    &mut replayer,
                )?);
            }
            corrections.into_iter().for_each(|(at, it)| failures[at].1.signature = Arc::new(it));
        }
    }

    fn groups<'f>(&self, failures: &'f [(usize, Failed)]) -> Vec<Group<'f>> {
        let groups = group::groups(failures.iter().enumerate(), self.quarries);
        match &self.job.baseline {
            Some(baseline) => standing::sort_out(groups, failures, baseline, &self.observer()),
            None => groups,
        }
    }

    /// Replays the members of `group` as they were generated, the simplest first, until one fails as
    /// it did in the search. Gives the new signatures of those that did not.
    fn look_again(
        &self,
        group: &Group<'_>,
        failures: &[(usize, Failed)],
        replays: &mut Replays,
        replayer: &mut Replayer<'_>,
    ) -> Result<Vec<(usize, Signature)>, Error> {
        let members = group.seeds.iter().flat_map(|seed| &seed.members).copied().collect_vec();
        let (mut corrections, mut done) = (Vec::new(), 0);
        while done == corrections.len() && done < members.len() {
            let next = &members[done..members.len().min(2 * done + 1)];
            let subject = |&at: &usize| {
                Ok::<_, Error>(self.subject(&failures[at], self.case_of(&failures[at])?))
            };
            for (&at, replay) in
                izip!(next, replayer.replay(next.iter().map(subject).try_collect()?)?)
            {
                let correction = replay.correction(&failures[at].1.signature, self.tools.registry);
                // Another member that repeats has yet to be reduced.
                if correction.is_some() || at == members[0] {
                    replays.insert(at, replay);
                }
                corrections.extend(correction.map(|signature| (at, signature)));
            }
            done += next.len();
        }
        Ok(corrections)
    }

    fn reduce(
        &self,
        groups: &[&Group<'_>],
        cases: &mut [Case],
        judge: &Judge<'_>,
        mut crews: Vec<Crew>,
    ) -> Result<(), Error> {
        let Tools { registry, checker, .. } = self.tools;
        let defects = izip!(groups, cases)
            .filter(|(it, _)| it.representative().failed.signature.class == Class::Defect);
        let by_engines = defects.map(|(it, case)| {
            let seed = it.representative();
            (self.engines_for(seed.refactoring, seed.signature()), (seed.signature(), case))
        });
        let mut subjects = by_engines.into_group_map();
        let count = subjects.values().map(Vec::len).sum::<usize>();
        (self.tools.report)(Event::Reducing(count));
        if crews.is_empty() && count > 0 {
            let crew = Crew::start(&quarry::engines(self.quarries), self.tools.launch);
            crews = unless_stopped(crew.map(|it| vec![it]).map_err(Error::from))?;
        }

        let most = if self.tools.is_slow() { 1 } else { REDUCED_TOGETHER };
        let size = count.div_ceil(crews.len().max(1)).clamp(1, most);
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

    fn case_of(&self, (refactoring, failed): &(usize, Failed)) -> Result<Case, Error> {
        failed.case(&self.quarries[*refactoring])
    }

    /// `case`, which stands for `failed`, ready to be replayed.
    fn subject(&self, (refactoring, failed): &(usize, Failed), case: Case) -> (Replay, bool) {
        let engines = self.engines_for(*refactoring, &failed.signature);
        let engines = engines.into_iter().map(str::to_owned).collect();
        // A hang takes long to repeat, and must not use up the time of the others.
        let is_urgent = failed.signature.fails_a_run() && failed.signature.verdict != Verdict::Hang;
        (Replay { case, engines, judgements: Vec::new() }, is_urgent)
    }

    /// Makes the findings, and says what became of the baseline's entries.
    fn write_up(
        &self,
        folder: &Folder,
        groups: &[Group<'_>],
        replays: &Replays,
        replayer: &mut Replayer<'_>,
    ) -> Result<(Vec<Exhibit>, Option<Vec<Known>>), Error> {
        let census = Census::take(groups, self.quarries, self.tally);
        let clerk = Clerk { registry: self.tools.registry, census, folder: folder.path() };
        let exhibit = |group: &Group<'_>| {
            let replay = &replays[&group.representative().members[0]];
            clerk.exhibit(group, replay, &self.replay_flags(&replay.engines))
        };
        let mut exhibits = groups.iter().filter_map(exhibit).collect_vec();
        exhibits.sort_by_key(|exhibit| rank(&exhibit.finding));

        let known = self.job.baseline.as_ref().map(|baseline| {
            baseline.compare(exhibits.iter().map(|it| &it.finding), |engine, cases| {
                if !self.header.versions.contains_key(engine) || !self.complete {
                    return Ok(Vec::new());
                }
                let subject = |case: &Case| {
                    let engines = vec![engine.to_owned()];
                    (Replay { case: case.clone(), engines, judgements: Vec::new() }, true)
                };
                let replays = replayer.replay(cases.iter().map(subject).collect())?;
                Ok(replays.into_iter().map(|mut it| it.judgements.pop()).collect())
            })
        });
        Ok((exhibits, known.transpose()?))
    }

    /// The failure's engine, with the one that it is compared with if that matters.
    fn engines_for<'s>(&'s self, refactoring: usize, signature: &'s Signature) -> Vec<&'s str> {
        let engines = &self.quarries[refactoring].engines;
        if signature.change.is_some() {
            return engines.clone();
        }
        let peer = engines.first().filter(|_| signature.verdict == Verdict::EnginesDiffer);
        peer.into_iter().copied().chain([signature.engine.as_str()]).collect()
    }

    /// The flags with which `astgen check` judges as this run does.
    fn replay_flags(&self, engines: &[String]) -> String {
        let plan = &self.header.plan;
        let is_default = matches!(engines, [only] if self.tools.registry.default_engine() == Some(only.as_str()));
        let engines = engines.iter().filter(|_| !is_default).map(|name| ("engine", name.clone()));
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
        Err(Error::Fault(Fault::Interrupted | Fault::OutOfTime)) => Ok(T::default()),
        other => other,
    }
}
