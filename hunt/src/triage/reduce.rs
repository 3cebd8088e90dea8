//! Makes reproducers small. A cut is kept only if the input stays valid and fails as before. Many
//! reproducers go through each round together, to share the compiler's start.

use astgen_core::{Case, Expectation, Reduction, Target, Verdict};
use itertools::{Itertools, izip};

use super::Signature;
use crate::{Error, Judge, Judgement, NamedEngine, Objection, Registry, judge::by_case};

const MOST_ROUNDS: usize = 6;
/// Of single cuts, on a program that is slow to build.
const MOST_TRIES: usize = 30;

pub(crate) struct Reducer<'a, 'e> {
    pub(crate) judge: &'a Judge<'a>,
    pub(crate) registry: &'a Registry,
    /// The subjects' engine, or both versions if what they show is a change.
    pub(crate) engines: &'a mut [NamedEngine<'e>],
}

impl Reducer<'_, '_> {
    pub(crate) fn reduce(&mut self, subjects: &mut [(&Signature, &mut Case)]) -> Result<(), Error> {
        self.isolate_steps(subjects)?;
        let language = self.registry.language();
        // A cut could remove what the case's expectation rests on, and nothing would notice.
        let is_free = |signature: &Signature| {
            !matches!(signature.verdict, Verdict::ShouldRefuse | Verdict::ShouldApply)
        };
        let mut active =
            subjects.iter().positions(|(signature, _)| is_free(signature)).collect_vec();
        active.iter().for_each(|&at| subjects[at].1.expectation = Expectation::Unknown);
        // The texts whose removal has failed, which it seldom pays to try again.
        let mut needed = vec![Vec::new(); subjects.len()];

        for _ in 0..MOST_ROUNDS {
            let untried = |at: usize| {
                let cuts = language.reductions(&subjects[at].1.program).into_iter();
                cuts.filter(|cut| !needed[at].contains(&removed(subjects[at].1, cut)))
                    .map(|cut| (at, cut))
                    .collect_vec()
            };
            let (kept, lost) =
                self.sift(subjects, active.iter().flat_map(|&at| untried(at)).collect())?;
            lost.iter().for_each(|(at, cut)| needed[*at].push(removed(subjects[*at].1, cut)));

            // Cuts that work alone usually work together. If not, the largest will do.
            let kept = kept.into_iter().into_group_map();
            let together = kept
                .iter()
                .filter(|(_, cuts)| cuts.len() > 1)
                .map(|(&at, cuts)| (at, combined(cuts)));
            let together = self.sift(subjects, together.collect())?.0;
            for (&at, cuts) in &kept {
                let cut =
                    together.iter().find(|(it, _)| *it == at).map_or(&cuts[0], |(_, cut)| cut);
                *subjects[at].1 =
                    applied(subjects[at].1, cut).unwrap_or_else(|| subjects[at].1.clone());
            }
            active = kept.into_keys().sorted().collect();
        }

        let layouts = subjects
            .iter()
            .enumerate()
            .map(|(at, (_, case))| (at, language.layout(&case.program)))
            .collect();
        for (at, layout) in self.sift(subjects, layouts)?.0 {
            *subjects[at].1 =
                applied(subjects[at].1, &layout).unwrap_or_else(|| subjects[at].1.clone());
        }
        language.release();
        Ok(())
    }

    /// For a program that is slow to build: slices first, then a few cuts, one at a time.
    pub(crate) fn reduce_slow(
        &mut self,
        subject: &mut [(&Signature, &mut Case)],
    ) -> Result<(), Error> {
        self.isolate_steps(subject)?;
        let language = self.registry.language();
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

    pub(crate) fn still_fails(
        &mut self,
        subject: &[(&Signature, &mut Case)],
    ) -> Result<bool, Error> {
        Ok(!self.sift(subject, vec![(0, Reduction::new())])?.0.is_empty())
    }

    /// Takes the first of `cuts` that works, again and again. `failed` has the texts that must stay.
    fn cut_singly(
        &mut self,
        subject: &mut [(&Signature, &mut Case)],
        cuts: impl Fn(&Case) -> Vec<Reduction>,
        failed: &mut Vec<String>,
    ) -> Result<(), Error> {
        for _ in 0..MOST_TRIES {
            let case = &*subject[0].1;
            let untried =
                cuts(case).into_iter().filter(|cut| !failed.contains(&removed(case, cut)));
            let mut smaller =
                untried.filter_map(|cut| Some((applied(case, &cut).filter(|it| it != case)?, cut)));
            let Some((reduced, cut)) = smaller.next() else { break };
            let text = removed(case, &cut);
            if self.sift(subject, vec![(0, cut)])?.0.is_empty() {
                failed.push(text);
            } else {
                *subject[0].1 = reduced;
            }
        }
        Ok(())
    }

    /// Where a step is to blame, makes that step the case.
    fn isolate_steps(&mut self, subjects: &mut [(&Signature, &mut Case)]) -> Result<(), Error> {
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
    fn sift(
        &mut self,
        subjects: &[(&Signature, &mut Case)],
        cuts: Vec<Cut>,
    ) -> Result<(Vec<Cut>, Vec<Cut>), Error> {
        let possible = cuts
            .into_iter()
            .filter_map(|(at, cut)| Some((applied(subjects[at].1, &cut)?, (at, cut))));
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
        signature: &Signature,
        case: &Case,
        judgements: &[&'j Judgement],
    ) -> Option<&'j Objection> {
        let engines = self.engines.iter().map(|(name, _)| *name).collect_vec();
        let (shown, _, objection) = Signature::shown(
            case,
            &engines,
            judgements,
            signature.change.is_some(),
            self.registry,
        )?;
        (shown.kind() == signature.kind()).then_some(objection)
    }
}

/// The position of a subject, and a way to reduce it.
type Cut = (usize, Reduction);

fn removed(case: &Case, cut: &Reduction) -> String {
    cut.iter()
        .filter_map(|(place, _)| case.program.file(&place.file)?.get(place.range.clone()))
        .collect()
}

/// As many of `cuts` as do not overlap, the first ones first.
fn combined(cuts: &[Reduction]) -> Reduction {
    let overlap = |a: &Target, b: &Target| {
        a.file == b.file && a.range.start < b.range.end && b.range.start < a.range.end
    };
    cuts.iter().fold(Reduction::new(), |mut all, cut| {
        if !cut.iter().any(|(place, _)| all.iter().any(|(taken, _)| overlap(place, taken))) {
            all.extend(cut.iter().cloned());
        }
        all
    })
}

/// `None` if the cut takes away an end of the target.
fn applied(case: &Case, cut: &Reduction) -> Option<Case> {
    let mut reduced = case.clone();
    for (place, replacement) in cut.iter().sorted_by_key(|(place, _)| place.range.start).rev() {
        let mut text = reduced.program.file(&place.file)?.to_owned();
        text.get(place.range.clone())?;
        text.replace_range(place.range.clone(), replacement);
        reduced.program.set_file(&place.file, text);

        let target = &mut reduced.request.target;
        if target.file == place.file {
            let moved = |offset: usize| (offset + replacement.len()).checked_sub(place.range.len());
            let start = match target.range.start {
                start if start >= place.range.end => moved(start)?,
                start if start < place.range.start => start,
                _ => return None,
            };
            let end = match target.range.end {
                _ if target.range.is_empty() => start,
                end if end <= place.range.start => end,
                end if end > place.range.end => moved(end)?,
                _ => return None,
            };
            target.range = start..end;
        }
    }
    Some(reduced)
}
