//! Examines the failures of a run, and joins those that have one cause.

use std::collections::{HashMap, HashSet};

use astgen_core::{Class, Fault};
use itertools::Itertools;

use super::{
    examine::{Examiner, FEW_TOGETHER, TOGETHER},
    facts::Facts,
    group::FailureGroup,
    join::by_cause,
    known::{Candidate, join_known, join_unreduced},
    project, rank,
    subject::Subject,
};
use crate::{
    error::Error,
    fixture,
    judge::{FailureSignature, Judge},
    plan::{ProgressEvent, RunTools, engine_names},
    search::FinishedSearch,
    store::{Baseline, BaselineStatus, StoredReproducer},
    worker::WorkerSet,
};

/// The failures that have been examined so far.
pub(super) struct Evidence<'a> {
    search: &'a FinishedSearch<'a>,
    tools: RunTools<'a>,
    reduces: bool,
    /// By their positions among all failures.
    subjects: HashMap<usize, Subject>,
    /// The baseline's reproducers that may explain a failure which it does not list.
    entries: Vec<(StoredReproducer<'a>, Subject)>,
    /// Whether reducing was stopped, by the budget or by the user.
    was_stopped: bool,
}

impl<'a> Evidence<'a> {
    pub(super) fn new(search: &'a FinishedSearch<'a>, tools: RunTools<'a>, reduces: bool) -> Self {
        Evidence {
            search,
            tools,
            reduces,
            subjects: HashMap::new(),
            entries: Vec::new(),
            was_stopped: false,
        }
    }

    pub(super) fn subject(&self, group: &FailureGroup<'_>) -> Option<&Subject> {
        self.subjects.get(&group.representative().position())
    }

    pub(super) fn facts(&self, group: &FailureGroup<'_>) -> Option<&Facts> {
        self.subject(group)?.facts.as_ref()
    }

    /// Whether the budget ended before its reproducer was reduced.
    pub(super) fn is_cut_short(&self, group: &FailureGroup<'_>) -> bool {
        self.subject(group).is_some_and(|it| self.lacked_time(it))
    }

    fn lacked_time(&self, subject: &Subject) -> bool {
        self.was_stopped && self.reduces && !subject.is_minimal
    }

    /// For a failure whose signature has been corrected.
    pub(super) fn forget(&mut self, position: usize) {
        self.subjects.remove(&position);
    }

    /// Examines the defects among `groups` that have not been examined yet.
    pub(super) fn gather(
        &mut self,
        groups: &[FailureGroup<'_>],
        baseline: Option<&'a Baseline>,
        worker_sets: Vec<WorkerSet>,
    ) -> Result<(), Error> {
        let defects =
            groups.iter().filter(|it| it.representative().signature().class == Class::Defect);
        let unlisted =
            defects.clone().filter(|it| it.status == BaselineStatus::New && !it.is_regression);
        let unlisted = unlisted.map(|it| it.representative().signature()).collect_vec();
        let known = defects.clone().filter(|it| it.status == BaselineStatus::Known);
        let known: HashSet<_> = known.map(|it| it.representative().signature()).collect();
        // If time runs out, the last stay unreduced: those that look like a known one, and then the
        // known ones that can explain no other.
        let turn = |group: &&FailureGroup<'_>| {
            let own = group.representative().signature();
            let may_explain =
                unlisted.iter().any(|it| it.family == own.family && it.verdict == own.verdict);
            (!group.is_regression && known.contains(own), !may_explain && !group.is_regression)
        };
        let (mut positions, mut subjects) = (Vec::new(), Vec::new());
        for group in defects.filter(|it| self.subject(it).is_none()).sorted_by_cached_key(turn) {
            let failed = group.representative().failed;
            let planned = &self.search.planned[failed.refactoring];
            let signature = Some((*failed.signature).clone());
            subjects.push(Subject::new(failed.case(planned)?, &failed.engines(planned), signature));
            positions.push(group.representative().position());
        }
        let is_needed = |entry: &StoredReproducer<'_>| {
            // A failure of this run with the entry's own id stands for it.
            !groups.iter().any(|it| it.id == entry.id)
                && !self.entries.iter().any(|(it, _)| it.id == entry.id)
        };
        let entries = baseline.into_iter().flat_map(Baseline::reproducers).filter(is_needed);
        let (entries, mut stored): (Vec<_>, Vec<_>) = entries
            .filter_map(|entry| self.subject_of(&entry, &unlisted).map(|it| (entry, it)))
            .unzip();

        (self.tools.progress)(ProgressEvent::Reducing(subjects.len() + stored.len()));
        let examined = self.examine(stored.iter_mut().chain(&mut subjects).collect(), worker_sets);
        self.was_stopped |= unless_stopped(examined.map(Some))?.is_none();
        self.subjects.extend(positions.into_iter().zip(subjects));
        self.entries.extend(entries.into_iter().zip(stored));
        Ok(())
    }

    /// `None` unless `entry` may explain one of the `unlisted` failures.
    fn subject_of(
        &self,
        entry: &StoredReproducer<'_>,
        unlisted: &[&FailureSignature],
    ) -> Option<Subject> {
        let (registry, name) = (self.tools.registry, &entry.case.request.refactoring);
        let family = registry.refactoring(name).map_or(&**name, |it| it.family());
        let is_its_engine = |name: &str| entry.engine.is_empty() || entry.engine == name;
        let failure =
            unlisted.iter().find(|it| it.family == family && is_its_engine(&it.engine))?;
        let mut case = entry.case.clone();
        if fixture::is_of_project(&case.program, registry.source_files()) {
            let whole = &self.tools.worker_options.setup.project.as_ref()?.program;
            case = project::with_all_files(case, whole);
        }
        Some(Subject::new(case, &[&failure.engine], None))
    }

    fn examine(
        &self,
        mut subjects: Vec<&mut Subject>,
        worker_sets: Vec<WorkerSet>,
    ) -> Result<(), Error> {
        let plan = &self.search.header.plan;
        let judge = |compiler| Judge::for_plan(plan, self.tools.registry, compiler);
        let (full, checking) =
            (judge(self.tools.batched)?, self.tools.checker.map(judge).transpose()?);
        let together = if self.tools.confirms_slowly { FEW_TOGETHER } else { TOGETHER };
        let examiner =
            Examiner { judge: &full, checking: checking.as_ref(), reduces: self.reduces, together };
        let result = match self.tools.standalone {
            Some(standalone) => {
                self.examine_in_project(&mut subjects, examiner, standalone, worker_sets)
            }
            None => self.with_workers(self.tools, worker_sets, &mut subjects, |it, sets| {
                examiner.examine(it, sets)
            }),
        };
        examiner.conclude(subjects.into_iter());
        result
    }

    /// A failure that needs nothing of its project is reduced as a program of its own, which is
    /// much quicker to build.
    fn examine_in_project(
        &self,
        subjects: &mut [&mut Subject],
        examiner: Examiner<'_>,
        standalone: &RunTools<'_>,
        mut worker_sets: Vec<WorkerSet>,
    ) -> Result<(), Error> {
        let registry = self.tools.registry;
        let is_of_project =
            |it: &Subject| fixture::is_of_project(&it.case.program, registry.source_files());
        let judge = Judge::for_plan(&self.search.header.plan, registry, standalone.batched)?;
        let alone = Examiner { judge: &judge, checking: None, ..examiner };
        if worker_sets.is_empty() && !subjects.is_empty() {
            worker_sets.push(WorkerSet::start(
                &engine_names(self.search.planned),
                self.tools.worker_options,
            )?);
        }
        let in_project = subjects.iter_mut().filter(|it| is_of_project(it)).map(|it| &mut **it);
        examiner.examine(in_project.collect(), &mut worker_sets)?;

        let copy = |it: &Subject| {
            let case = match is_of_project(it) {
                true if !self.reduces || it.failure.is_none() => return None,
                true => {
                    project::standalone(&it.case, registry.language(), registry.source_files())?
                }
                false => it.case.clone(),
            };
            Some(Subject::new(
                case,
                &it.engines.iter().map(String::as_str).collect_vec(),
                it.signature.clone(),
            ))
        };
        let mut copies = subjects.iter().map(|it| copy(it)).collect_vec();
        let mut pending = copies.iter_mut().flatten().collect_vec();
        let result = self.with_workers(*standalone, Vec::new(), &mut pending, |it, sets| {
            alone.examine(it, sets)
        });
        for (subject, copy) in subjects.iter_mut().zip(copies) {
            copy.into_iter().filter(|it| it.failure.is_some()).for_each(|it| **subject = it);
        }
        result?;
        let in_project = subjects.iter_mut().filter(|it| is_of_project(it) && it.failure.is_some());
        examiner.in_project(
            in_project.map(|it| &mut **it).collect(),
            &mut worker_sets,
            project::cut,
        )
    }

    /// Starts workers for `work` if there are none, and stops them after it.
    fn with_workers(
        &self,
        tools: RunTools<'_>,
        mut worker_sets: Vec<WorkerSet>,
        subjects: &mut [&mut Subject],
        work: impl FnOnce(Vec<&mut Subject>, &mut [WorkerSet]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if worker_sets.is_empty() && !subjects.is_empty() {
            worker_sets
                .push(WorkerSet::start(&engine_names(self.search.planned), tools.worker_options)?);
        }
        work(subjects.iter_mut().map(|it| &mut **it).collect(), &mut worker_sets)
    }

    /// One group for each cause among `groups`, or two where the baseline knows only a part of it.
    pub(super) fn join<'f>(&self, groups: Vec<FailureGroup<'f>>) -> Vec<FailureGroup<'f>> {
        // An entry whose reproducer now fails in another way says nothing of that failure.
        let entries = self.entries.iter().filter(|(entry, subject)| {
            let failure = subject.signature.as_ref().zip(subject.failure.as_ref());
            failure.is_some_and(|(signature, it)| entry.describes(signature.verdict, &it.detail))
        });
        let entries = entries.collect_vec();
        let stored = entries.iter().map(|(_, subject)| subject.facts.as_ref());
        let facts = groups.iter().map(|it| self.facts(it)).chain(stored).collect_vec();
        let met = groups.iter().map(|it| Candidate {
            signature: (!it.is_regression).then(|| it.representative().signature().without_step()),
            is_known: it.status == BaselineStatus::Known,
            is_cut_short: self.is_cut_short(it),
        });
        let listed = entries.iter().map(|(_, it)| Candidate {
            signature: it.signature.clone(),
            is_known: true,
            is_cut_short: self.lacked_time(it),
        });
        let causes = join_unreduced(by_cause(&facts), &met.chain(listed).collect_vec());
        let (count, mut groups) = (groups.len(), groups.into_iter().map(Some).collect_vec());
        let joined = causes.into_iter().flat_map(|members| {
            let ids = members
                .iter()
                .filter_map(|at| Some(entries[at.checked_sub(count)?].0.id.to_owned()));
            let own = members.iter().filter_map(|&at| groups.get_mut(at)?.take());
            join_known(own.collect(), ids.collect(), |it| rank::oddness(self.facts(it)))
        });
        joined.collect()
    }
}

/// For shrinking and reducing, which a run can do without if it is interrupted or out of time.
pub(super) fn unless_stopped<T: Default>(result: Result<T, Error>) -> Result<T, Error> {
    match result {
        Err(Error::Fault(Fault::Interrupted | Fault::OutOfTime)) => Ok(T::default()),
        other => other,
    }
}
