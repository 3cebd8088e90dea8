//! Makes reproducers small. A cut is kept only if the input stays valid and fails as before. Many
//! reproducers go through each round together, to share the compiler's start.

use std::{collections::HashMap, sync::Mutex};

use astgen_core::{Case, Expectation, Reduction, Verdict};
use itertools::{Itertools, izip};

use super::cut::{apply_cut, combine_cuts, removed_text};
use crate::{
    error::Error,
    judge::{FailureSignature, Judge, Judgement, Objection, by_case},
    registry::NamedEngine,
    worker::{WorkerSet, in_parallel, lock},
};

const MOST_ROUNDS: usize = 6;
/// How many single cuts are tried on a program that is slow to build.
const MOST_TRIES: usize = 30;

/// How many reproducers share the compiler's start in each round.
const REDUCED_TOGETHER: usize = 24;

/// A case to reduce in place, and how it has to keep failing.
type Subject<'a> = (&'a FailureSignature, &'a mut Case);

/// Reduces the subjects of each list of engines, with one job for each of `worker_sets`. Where builds
/// are slow, `checking` is a judge whose compiler does not run the programs.
pub(super) fn reduce_in_parallel(
    mut subjects: HashMap<Vec<&str>, Vec<Subject<'_>>>,
    judge: &Judge<'_>,
    checking: Option<&Judge<'_>>,
    worker_sets: Vec<WorkerSet>,
) -> Result<(), Error> {
    let count: usize = subjects.values().map(Vec::len).sum();
    let most = if checking.is_some() { 1 } else { REDUCED_TOGETHER };
    let size = count.div_ceil(worker_sets.len().max(1)).clamp(1, most);
    let batches = subjects
        .iter_mut()
        .flat_map(|(engines, it)| it.chunks_mut(size).map(move |it| (engines, it)));
    let batches = Mutex::new(batches);
    let job = |mut workers: WorkerSet| {
        while let Some((engines, batch)) = { lock(&batches).next() } {
            let engines = &mut workers.named(engines);
            let Some(checking) = checking else {
                Reducer { judge, engines }.reduce(batch)?;
                continue;
            };
            let (signature, whole) = (batch[0].0, batch[0].1.clone());
            let needs_runs =
                signature.verdict == Verdict::BehaviourChanged || signature.change.is_some();
            Reducer { judge: if needs_runs { judge } else { checking }, engines }
                .reduce_slow(batch)?;
            // The checker accepts some inputs that a full build rejects.
            if !(Reducer { judge, engines }).still_fails(batch)? {
                *batch[0].1 = whole;
            }
        }
        Ok(())
    };
    in_parallel(worker_sets, job).map(drop)
}

/// Tries cuts with one job's workers.
struct Reducer<'a, 'e> {
    judge: &'a Judge<'a>,
    /// The subjects' engine, or both versions if what they show is a change.
    engines: &'a mut [NamedEngine<'e>],
}

impl Reducer<'_, '_> {
    fn reduce(&mut self, subjects: &mut [Subject<'_>]) -> Result<(), Error> {
        self.isolate_steps(subjects)?;
        let language = self.judge.registry().language();
        // A cut could remove what the case's expectation rests on, and nothing would notice.
        let may_be_cut = |signature: &FailureSignature| {
            !matches!(signature.verdict, Verdict::ShouldRefuse | Verdict::ShouldApply)
        };
        let mut active =
            subjects.iter().positions(|(signature, _)| may_be_cut(signature)).collect_vec();
        active.iter().for_each(|&at| subjects[at].1.expectation = Expectation::Unknown);
        // The texts that could not be removed. Trying them again seldom pays.
        let mut needed = vec![Vec::new(); subjects.len()];

        for _ in 0..MOST_ROUNDS {
            let untried = |at: usize| {
                let cuts = language.reductions(&subjects[at].1.program).into_iter();
                cuts.filter(|cut| !needed[at].contains(&removed_text(subjects[at].1, cut)))
                    .map(|cut| (at, cut))
                    .collect_vec()
            };
            let (kept, lost) =
                self.try_cuts(subjects, active.iter().flat_map(|&at| untried(at)).collect())?;
            lost.iter().for_each(|(at, cut)| needed[*at].push(removed_text(subjects[*at].1, cut)));

            // Cuts that work alone usually work together. If not, the largest will do.
            let kept = kept.into_iter().into_group_map();
            let together = kept
                .iter()
                .filter(|(_, cuts)| cuts.len() > 1)
                .map(|(&at, cuts)| (at, combine_cuts(cuts)));
            let together = self.try_cuts(subjects, together.collect())?.0;
            for (&at, cuts) in &kept {
                let cut =
                    together.iter().find(|(it, _)| *it == at).map_or(&cuts[0], |(_, cut)| cut);
                *subjects[at].1 =
                    apply_cut(subjects[at].1, cut).unwrap_or_else(|| subjects[at].1.clone());
            }
            active = kept.into_keys().sorted().collect();
        }

        let layouts = subjects
            .iter()
            .enumerate()
            .map(|(at, (_, case))| (at, language.layout(&case.program)))
            .collect();
        for (at, layout) in self.try_cuts(subjects, layouts)?.0 {
            *subjects[at].1 =
                apply_cut(subjects[at].1, &layout).unwrap_or_else(|| subjects[at].1.clone());
        }
        language.release();
        Ok(())
    }

    /// For a program that is slow to build: slices first, then a few cuts, one at a time.
    fn reduce_slow(&mut self, subject: &mut [Subject<'_>]) -> Result<(), Error> {
        self.isolate_steps(subject)?;
        let language = self.judge.registry().language();
        let judged = self.judge.judge_each(&[subject[0].1.clone()], self.engines)?;
        let clue = judged.iter().flatten().map(|it| it.detail()).join(" ");
        let slices = |case: &Case| language.slices(&case.program, &case.request.target, &clue);
        let mut failed = Vec::new();
        self.cut_singly(subject, slices, &mut failed)?;
        self.cut_singly(subject, |case| language.reductions(&case.program), &mut failed)?;
        self.cut_singly(subject, |case| vec![language.layout(&case.program)], &mut failed)?;
        language.release();
        Ok(())
    }

    fn still_fails(&mut self, subject: &[Subject<'_>]) -> Result<bool, Error> {
        Ok(!self.try_cuts(subject, vec![(0, Reduction::new())])?.0.is_empty())
    }

    /// Takes the first of `cuts` that works, again and again. `failed` has the texts that must stay.
    fn cut_singly(
        &mut self,
        subject: &mut [Subject<'_>],
        cuts: impl Fn(&Case) -> Vec<Reduction>,
        failed: &mut Vec<String>,
    ) -> Result<(), Error> {
        for _ in 0..MOST_TRIES {
            let case = &*subject[0].1;
            let untried =
                cuts(case).into_iter().filter(|cut| !failed.contains(&removed_text(case, cut)));
            let mut smaller = untried
                .filter_map(|cut| Some((apply_cut(case, &cut).filter(|it| it != case)?, cut)));
            let Some((reduced, cut)) = smaller.next() else { break };
            let text = removed_text(case, &cut);
            if self.try_cuts(subject, vec![(0, cut)])?.0.is_empty() {
                failed.push(text);
            } else {
                *subject[0].1 = reduced;
            }
        }
        Ok(())
    }

    /// Where a step is to blame, makes that step the case.
    fn isolate_steps(&mut self, subjects: &mut [Subject<'_>]) -> Result<(), Error> {
        let mut steps =
            subjects.iter_mut().filter(|(signature, _)| signature.is_step).collect_vec();
        let cases = steps.iter().map(|(_, case)| (**case).clone()).collect_vec();
        let judgements = self.judge.judge_each(&cases, self.engines)?;
        for ((signature, case), judgements) in izip!(&mut steps, by_case(&judgements)) {
            if let Some(step) =
                self.repeated(signature, case, &judgements).and_then(|it| it.culprit.clone())
            {
                **case = Case::new(step.program, step.request);
            }
        }
        Ok(())
    }

    /// The cuts after which their subject fails as before, and the others.
    fn try_cuts(
        &mut self,
        subjects: &[Subject<'_>],
        cuts: Vec<Cut>,
    ) -> Result<(Vec<Cut>, Vec<Cut>), Error> {
        let possible = cuts
            .into_iter()
            .filter_map(|(at, cut)| Some((apply_cut(subjects[at].1, &cut)?, (at, cut))));
        let (cases, cuts): (Vec<_>, Vec<_>) = possible.unzip();
        let judgements = self.judge.judge_each(&cases, self.engines)?;
        Ok(izip!(cuts, &cases, by_case(&judgements)).partition_map(|(cut, case, judgements)| {
            match self.repeated(subjects[cut.0].0, case, &judgements) {
                Some(objection) if objection.culprit.is_none() => itertools::Either::Left(cut),
                _ => itertools::Either::Right(cut),
            }
        }))
    }

    /// The objection that `judgements` show, if it is of the kind of `signature`.
    fn repeated<'j>(
        &self,
        signature: &FailureSignature,
        case: &Case,
        judgements: &[&'j Judgement],
    ) -> Option<&'j Objection> {
        let engines = self.engines.iter().map(|(name, _)| *name).collect_vec();
        let (shown, _, objection) = FailureSignature::of_judgements(
            case,
            &engines,
            judgements,
            signature.change.is_some(),
            self.judge.registry(),
        )?;
        (shown.without_step() == signature.without_step()).then_some(objection)
    }
}

/// The position of a subject, and a way to reduce it.
type Cut = (usize, Reduction);
