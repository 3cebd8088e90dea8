//! Finds the single operation behind a failure of several: a step of a recipe, or an inverse.

use astgen_core::{Case, Class, Engine, Fault, Outcome, Program, Promise, Step, Trial, Verdict};
use itertools::{Itertools, izip};

use super::{Judge, Objection, flaw};

/// The oracles that need nothing but an operation's input and outcome.
const SELF_CONTAINED: [&str; 3] = ["crash", "compile", "behaviour"];

struct Suspect {
    /// The trial, and which of its objections the step would explain.
    at: (usize, usize),
    step: Step,
}

/// Judges each suspect step by itself. The first that fails takes over the objection.
pub(super) fn reassign(
    judge: &Judge<'_>,
    trials: &[Trial<'_>],
    objections: &mut [Vec<Objection>],
    engine: &mut dyn Engine,
) -> Result<(), Fault> {
    let mut judge = judge.clone().with_promise(None);
    judge.oracles.retain(|oracle| SELF_CONTAINED.contains(&oracle.name()));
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
    // Backwards, so that a trial's earliest step has the last word.
    for (Suspect { at: (trial, objection), step }, found) in
        izip!(&suspects, judge.object_each(&trials, engine)?).rev()
    {
        if let Some(found) = found.into_iter().find(|it| it.class == Class::Defect) {
            objections[*trial][*objection] = Objection { culprit: Some(step.clone()), ..found };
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
        let broken =
            objections.iter().position(|it| it.failure.verdict <= Verdict::BehaviourChanged);
        for (position, objection) in objections.iter().enumerate() {
            let steps = match (trial.outcome, &objection.failure.suspect) {
                (_, Some(step)) => std::slice::from_ref(&**step),
                (Outcome::Composed(steps), _) if broken == Some(position) => steps,
                _ => continue,
            };
            suspects.extend(steps.iter().filter_map(|step| {
                let refactoring = judge.registry.refactoring(&step.request.refactoring).ok()?;
                let is_sound = |after: &Program| {
                    *after != step.program && judge.registry.language().parses(after)
                };
                let kept_promise = refactoring.contract().promise() <= Promise::Parses
                    && step.outcome.program().is_some_and(is_sound);
                (!kept_promise).then(|| Suspect { at: (at, position), step: step.clone() })
            }));
        }
    }
    suspects
}

/// Drops each run of consecutive steps whose last output behaves like its first input, which
/// saves building the programs in between.
fn acquit_in_runs(judge: &Judge<'_>, suspects: Vec<Suspect>) -> Result<Vec<Suspect>, Fault> {
    let follows = |a: &Suspect, b: &Suspect| {
        a.at == b.at && a.step.outcome.program() == Some(&b.step.program)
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
        std::iter::repeat_n(ends[0] != ends[1] || !run.iter().all(went_ahead), run.len())
    });
    let kept = kept.collect_vec();
    Ok(izip!(suspects, kept).filter_map(|(suspect, kept)| kept.then_some(suspect)).collect())
}
