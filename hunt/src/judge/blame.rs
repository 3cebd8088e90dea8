//! Finds the single operation behind a failure of several: a step of a recipe, or an inverse.

use std::collections::HashSet;

use astgen_core::{Case, Class, Engine, Fault, Outcome, Program, Promise, Step, Trial, Verdict};
use itertools::{Itertools, izip};

use super::{Judge, SELF_CONTAINED, flaw};
use crate::Objection;

struct Suspect {
    /// The trial, and which of its objections the step would explain, if any.
    at: (usize, Option<usize>),
    step: Step,
    role: Role,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// One of a recipe's steps, which a later one may make up for.
    Part,
    /// A step that a user can ask for alone, such as the fix of one lint among those of a linter.
    Alone,
    /// Held to its structure too, since the excuse for a difference in form must hide nothing.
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
    let suspects = acquit_in_runs(&judge, suspects(&judge, trials, objections))?;
    let inputs =
        judge.compiler.execute(&suspects.iter().map(|it| &it.step.program).collect_vec())?;
    let suspects = izip!(suspects, inputs)
        .filter_map(|(it, input)| flaw(&input).is_none().then_some(it))
        .collect_vec();

    let cases = suspects
        .iter()
        .map(|it| Case::new(it.step.program.clone(), it.step.request.clone()))
        .collect_vec();
    let trials = izip!(&cases, &suspects)
        .map(|(case, it)| Trial::new(case, &it.step.outcome, None))
        .collect_vec();
    let mut blamed = HashSet::new();
    for (suspect, found) in izip!(&suspects, judge.object_each(&trials, engine)?) {
        let is_owed = |it: &Objection| match suspect.role {
            Role::Inverse => true,
            _ if it.failure.verdict == Verdict::StructureWrong => false,
            Role::Alone => it.failure.breaks <= promise,
            Role::Part => true,
        };
        let Some(mut found) = found.into_iter().find(|it| it.class == Class::Defect && is_owed(it))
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
) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    for (at, trial, objections) in izip!(0.., trials, objections) {
        let mut suspect = |objection, step: &Step, role| {
            if !has_kept_promise(judge, step) {
                suspects.push(Suspect { at: (at, objection), step: step.clone(), role });
            }
        };
        if let Outcome::Composed(steps) = trial.outcome {
            let broken =
                objections.iter().position(|it| it.failure.verdict <= Verdict::BehaviourChanged);
            for step in steps {
                if step.request.refactoring == trial.case.request.refactoring {
                    suspect(broken, step, Role::Alone);
                } else if broken.is_some() {
                    suspect(broken, step, Role::Part);
                }
            }
        }
        for (position, objection) in objections.iter().enumerate() {
            objection
                .failure
                .suspect
                .iter()
                .for_each(|it| suspect(Some(position), it, Role::Inverse));
        }
    }
    suspects
}

/// Whether `step` promises no more than it plainly did, so that it need not be built.
fn has_kept_promise(judge: &Judge<'_>, step: &Step) -> bool {
    let is_sound =
        |after: &Program| *after != step.program && judge.registry.language().parses(after);
    judge.registry.refactoring(&step.request.refactoring).ok().is_none_or(|refactoring| {
        refactoring.contract().promise() <= Promise::Parses
            && step.outcome.program().is_some_and(is_sound)
    })
}

/// Drops each run of consecutive steps whose last output behaves like its first input, which
/// saves building the programs in between.
fn acquit_in_runs(judge: &Judge<'_>, suspects: Vec<Suspect>) -> Result<Vec<Suspect>, Fault> {
    let follows = |a: &Suspect, b: &Suspect| {
        a.at == b.at && a.role == Role::Part && a.step.outcome.program() == Some(&b.step.program)
    };
    let runs = suspects.chunk_by(follows).collect_vec();
    let ends = runs.iter().flat_map(|run| {
        let last = &run[run.len() - 1].step;
        [&run[0].step.program, last.outcome.program().unwrap_or(&last.program)]
    });
    let executions = judge.compiler.execute(&ends.collect_vec())?;
    let kept = izip!(&runs, executions.chunks(2)).flat_map(|(run, ends)| {
        let went_ahead =
            |it: &Suspect| it.step.outcome.program().is_some_and(|after| *after != it.step.program);
        let is_kept =
            ends[0] != ends[1] || !run.iter().all(went_ahead) || run[0].role == Role::Inverse;
        std::iter::repeat_n(is_kept, run.len())
    });
    let kept = kept.collect_vec();
    Ok(izip!(suspects, kept).filter_map(|(suspect, kept)| kept.then_some(suspect)).collect())
}
