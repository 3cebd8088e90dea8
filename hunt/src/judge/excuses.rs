//! Classes failures. A contract proposes excuses, and each is put to its controls: an excuse counts
//! only if it explains this very failure.

use astgen_core::{
    Case, Class, Contract, Control, Engine, Excuse, Execution, Failure, Fault, Outcome, Program,
    Refactoring, Step, Trial, Verdict,
};
use itertools::{Itertools, izip};

use super::{Judge, Raised, SELF_CONTAINED, flaw};
use crate::Objection;

/// A control that was carried out.
struct Experiment<'a> {
    control: &'a Control,
    case: &'a Case,
    outcome: Outcome,
    failures: Vec<Raised<'a>>,
}

/// How an experiment shows that an excuse does not hold.
enum Refutation<'a> {
    /// The failure has another cause.
    Persists,
    /// The excuse was covering another failure, of this operation if it is not the case's own.
    Uncovers(&'a Raised<'a>, Option<Box<Step>>),
}

/// The objections to each of `trials`, given its `failures`.
pub(super) fn classify(
    judge: &Judge<'_>,
    refactoring: &dyn Refactoring,
    contract: &Contract,
    trials: &[Trial<'_>],
    failures: Vec<Vec<Raised<'_>>>,
    engine: &mut dyn Engine,
) -> Result<Vec<Vec<Objection>>, Fault> {
    let claims = izip!(0.., trials, failures).flat_map(|(at, trial, failures)| {
        failures.into_iter().map(move |raised| {
            let excuses = contract.excuses(trial, &raised.1);
            (at, trial, raised, excuses)
        })
    });
    let claims = claims.collect_vec();
    let controls = claims.iter().flat_map(|(_, trial, (oracle, _), excuses)| {
        excuses.iter().flat_map(|it| &it.controls).map(move |control| (*trial, *oracle, control))
    });
    let experiments = carry_out(judge, refactoring, &controls.collect_vec(), engine)?;

    let mut experiments = &experiments[..];
    let mut objections = vec![Vec::new(); trials.len()];
    for (at, trial, raised, excuses) in &claims {
        let (mut held, mut refutation) = (None, None);
        for excuse in excuses {
            let own = experiments.split_off(..excuse.controls.len()).unwrap_or_default();
            let refute = |it| refute(judge, contract, trial, &raised.1, excuse, it).transpose();
            match own.iter().flatten().find_map(refute).transpose()? {
                None => held = held.or(Some(excuse.reason.clone())),
                found => refutation = refutation.or(found),
            }
        }
        let ((oracle, failure), culprit) = match refutation {
            Some(Refutation::Uncovers(other, step)) if held.is_none() => (other, step),
            _ => (raised, None),
        };
        objections[*at].push(Objection {
            oracle: (*oracle).to_owned(),
            failure: failure.clone(),
            class: match trial.outcome {
                _ if held.is_some() => Class::Advisory,
                Outcome::Composed(_) => Class::Recipe,
                _ => Class::Defect,
            },
            excuse: held,
            culprit: culprit.map(|step| *step),
        });
    }
    Ok(objections)
}

/// An experiment for each control, which comes with its trial and with the oracle whose failure is
/// in question. `None` where the control's input is unfit.
fn carry_out<'a>(
    judge: &Judge<'a>,
    refactoring: &dyn Refactoring,
    controls: &[(&Trial<'a>, &str, &'a Control)],
    engine: &mut dyn Engine,
) -> Result<Vec<Option<Experiment<'a>>>, Fault> {
    if controls.is_empty() {
        return Ok(Vec::new());
    }
    let cases = controls.iter().map(|&(trial, _, control)| match control {
        Control::WithoutExcuse(case) | Control::Unrelated(case) => case,
        _ => trial.case,
    });
    let cases = cases.collect_vec();
    let inputs = judge.compiler.execute(&cases.iter().map(|it| &it.program).collect_vec())?;
    let mut experiments = Vec::new();
    for (&(.., control), case, input) in izip!(controls, cases, inputs) {
        let outcome = match control {
            _ if flaw(&input).is_some() => None,
            Control::Completed(result) => Some(Outcome::applied(result.clone())),
            _ => engine.refactor_batch(&[(&case.program, &case.request)])?.pop(),
        };
        let experiment = |outcome| Experiment { control, case, outcome, failures: Vec::new() };
        experiments.push(outcome.map(experiment));
    }

    let mut judge = judge.clone();
    judge.oracles.retain(|oracle| {
        SELF_CONTAINED.contains(&oracle.name()) || controls.iter().any(|it| it.1 == oracle.name())
    });
    let trials = experiments.iter().flatten().map(|it| Trial::new(it.case, &it.outcome, None));
    let failures = judge.failures(refactoring, &trials.collect_vec(), engine)?;
    izip!(experiments.iter_mut().flatten(), failures).for_each(|(it, found)| it.failures = found);
    Ok(experiments)
}

/// What `experiment` has against `excuse` as the cause of `trial`'s `failure`.
fn refute<'a>(
    judge: &Judge<'_>,
    contract: &Contract,
    trial: &Trial<'_>,
    failure: &Failure,
    excuse: &Excuse,
    experiment: &'a Experiment<'a>,
) -> Result<Option<Refutation<'a>>, Fault> {
    let Experiment { control, case, outcome, failures } = experiment;
    let control_trial = Trial::new(case, outcome, None);
    let excuses = |failure| contract.excuses(&control_trial, failure);
    // A program may have two excuses, each of which is enough to make it fail. This one may still
    // seem to be there, as floats are when no NaN is left.
    let persists = failures.iter().any(|(_, it)| {
        is_same(it, failure) && excuses(it).iter().all(|it| it.reason == excuse.reason)
    });
    let uncovered =
        |worst| failures.iter().find(|(_, it)| it.verdict <= worst && excuses(it).is_empty());
    Ok(match control {
        Control::Unrelated(_) => {
            fares_otherwise(judge, trial, &control_trial)?.then_some(Refutation::Persists)
        }
        Control::Completed(_) => {
            uncovered(Verdict::DoesNotCompile).map(|raised| Refutation::Uncovers(raised, None))
        }
        _ if persists => Some(Refutation::Persists),
        _ => uncovered(Verdict::BehaviourChanged).map(|raised| {
            let step = Step::new(case.program.clone(), case.request.clone(), outcome.clone());
            Refutation::Uncovers(raised, Some(Box::new(step)))
        }),
    })
}

fn is_same(a: &Failure, b: &Failure) -> bool {
    a.verdict == b.verdict && a.symptom == b.symptom
}

/// Whether the two inputs do the same, and their results do not.
fn fares_otherwise(judge: &Judge<'_>, a: &Trial<'_>, b: &Trial<'_>) -> Result<bool, Fault> {
    let Some((after_a, after_b)) = a.after().zip(b.after()) else { return Ok(false) };
    let programs: [&Program; 4] = [&a.case.program, &b.case.program, after_a, after_b];
    let executions = judge.compiler.execute(&programs)?;
    // Of several errors, which one comes first means nothing.
    let differ = |a: &Execution, b: &Execution| a.as_ref().ok() != b.as_ref().ok();
    let is_unfinished = |it: &Execution| it.as_ref().is_err_and(|error| error.is_unfinished);
    Ok(match &executions[..] {
        all if all.iter().any(is_unfinished) => false,
        [before_a, before_b, after_a, after_b] => {
            !differ(before_a, before_b) && differ(after_a, after_b)
        }
        _ => false,
    })
}
