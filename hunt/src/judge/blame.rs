//! Finds the single operation behind a failure of several: a step of a recipe, or an inverse.

use std::collections::HashSet;

use astgen_core::{Case, Class, Engine, Fault, Outcome, Program, Promise, Step, Trial, Verdict};
use itertools::{Itertools, izip};

use super::{Judge, SELF_CONTAINED, inputs::input_problem, judgement::Objection};

/// A step that may be to blame for the failure of a trial.
struct SuspectStep {
    /// The trial, and which of its objections the step would explain, if any.
    at: (usize, Option<usize>),
    step: Step,
    role: StepRole,
}

/// Why a step was run, which decides what it is held to.
#[derive(Clone, Copy, PartialEq)]
enum StepRole {
    /// One of a recipe's steps, which a later one may make up for.
    Part,
    /// A step that a user can ask for alone, such as the fix of one lint among those of a linter.
    Alone,
    /// The inverse of the case's refactoring. Its structure is checked too, since an inverse that
    /// differs is usually excused, and that would hide its own defects.
    Inverse,
}

/// Judges each suspect step by itself. The first that fails takes over the objection.
pub(super) fn reassign(
    judge: &Judge<'_>,
    trials: &[Trial<'_>],
    objections: &mut [Vec<Objection>],
    engine: &mut dyn Engine,
) -> Result<(), Fault> {
    let promise = judge.promise.unwrap_or(Promise::SameBehaviour);
    let mut judge = judge.clone().with_promise(None);
    judge.oracles.retain(|it| SELF_CONTAINED.contains(&it.name()) || it.name() == "structural");
    let suspects = without_sound_sequences(&judge, suspects(&judge, trials, objections))?;
    let inputs =
        judge.compiler.execute(&suspects.iter().map(|it| &it.step.program).collect_vec())?;
    let suspects = izip!(suspects, inputs)
        .filter_map(|(it, input)| input_problem(&input).is_none().then_some(it))
        .collect_vec();

    let cases = suspects
        .iter()
        .map(|it| Case::new(it.step.program.clone(), it.step.request.clone()))
        .collect_vec();
    let trials = izip!(&cases, &suspects)
        .map(|(case, it)| Trial::new(case, &it.step.outcome, None))
        .collect_vec();
    let mut blamed = HashSet::new();
    for (suspect, found) in izip!(&suspects, judge.objections_by_refactoring(&trials, engine)?) {
        let counts = |it: &Objection| match suspect.role {
            StepRole::Inverse => true,
            _ if it.failure.verdict == Verdict::StructureWrong => false,
            StepRole::Alone => it.failure.breaks <= promise,
            StepRole::Part => true,
        };
        let Some(mut found) = found.into_iter().find(|it| it.class == Class::Defect && counts(it))
        else {
            continue;
        };
        found.culprit = found.culprit.or(Some(suspect.step.clone()));
        match suspect.at {
            at if !blamed.insert(at) => {}
            (trial, Some(objection)) => objections[trial][objection] = found,
            (trial, None) => objections[trial].push(found),
        }
    }
    Ok(())
}

fn suspects(
    judge: &Judge<'_>,
    trials: &[Trial<'_>],
    objections: &[Vec<Objection>],
) -> Vec<SuspectStep> {
    let mut suspects = Vec::new();
    for (at, trial, objections) in izip!(0.., trials, objections) {
        let mut suspect = |objection, step: &Step, role| {
            if !has_kept_promise(judge, step) {
                suspects.push(SuspectStep { at: (at, objection), step: step.clone(), role });
            }
        };
        if let Outcome::Composed(steps) = trial.outcome {
            let broken = objections.iter().position(|it| {
                it.failure.verdict <= Verdict::BehaviourChanged
                    || it.failure.verdict == Verdict::CommentLost
            });
            for step in steps {
                if step.request.refactoring == trial.case.request.refactoring {
                    suspect(broken, step, StepRole::Alone);
                } else if broken.is_some() {
                    suspect(broken, step, StepRole::Part);
                }
            }
        }
        for (position, objection) in objections.iter().enumerate() {
            objection
                .failure
                .suspect
                .iter()
                .for_each(|it| suspect(Some(position), it, StepRole::Inverse));
        }
    }
    suspects
}

/// Whether `step` need not be built: its refactoring is unknown, or promises at most to parse and
/// the result does.
fn has_kept_promise(judge: &Judge<'_>, step: &Step) -> bool {
    let is_sound =
        |after: &Program| *after != step.program && judge.registry.language().parses(after);
    judge.registry.refactoring(&step.request.refactoring).ok().is_none_or(|refactoring| {
        refactoring.contract().promise() <= Promise::Parses
            && step.outcome.program().is_some_and(is_sound)
    })
}

/// Leaves out each sequence of steps whose last output behaves like its first input. That saves
/// building the programs in between.
fn without_sound_sequences(
    judge: &Judge<'_>,
    suspects: Vec<SuspectStep>,
) -> Result<Vec<SuspectStep>, Fault> {
    let follows = |a: &SuspectStep, b: &SuspectStep| {
        a.at == b.at
            && a.role == StepRole::Part
            && a.step.outcome.program() == Some(&b.step.program)
    };
    let sequences = suspects.chunk_by(follows).collect_vec();
    let ends = sequences.iter().flat_map(|steps| {
        let last = &steps[steps.len() - 1].step;
        [&steps[0].step.program, last.outcome.program().unwrap_or(&last.program)]
    });
    let executions = judge.compiler.execute(&ends.collect_vec())?;
    let kept = izip!(&sequences, executions.chunks(2)).flat_map(|(steps, ends)| {
        let went_ahead = |it: &SuspectStep| {
            it.step.outcome.program().is_some_and(|after| *after != it.step.program)
        };
        let is_kept = ends[0] != ends[1]
            || !steps.iter().all(went_ahead)
            || steps[0].role == StepRole::Inverse
            // Equal runs say nothing of a comment or of another `cfg`.
            || steps[0].at.1.is_some() && steps[0].role == StepRole::Alone;
        std::iter::repeat_n(is_kept, steps.len())
    });
    let kept = kept.collect_vec();
    Ok(izip!(suspects, kept).filter_map(|(suspect, kept)| kept.then_some(suspect)).collect())
}
