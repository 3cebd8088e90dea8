//! Classes failures. A contract proposes excuses, and each is put to its controls: an excuse counts
//! only if it explains this very failure.

use astgen_core::{
    Case, Class, Contract, Control, Engine, Excuse, Execution, Failure, Fault, Outcome, Program,
    Refactoring, Step, Trial, Verdict,
};
use itertools::{Itertools, izip};

use super::{Judge, OracleFailure, SELF_CONTAINED, inputs::input_problem, judgement::Objection};

/// A control can fail and be excused in turn, by an excuse with controls of its own. This bounds that
/// recursion. Three levels are enough for a case with two excuses.
const MOST_DEPTH: usize = 3;

/// A control that was carried out.
struct ControlResult<'a> {
    control: &'a Control,
    case: &'a Case,
    outcome: Outcome,
    objections: Vec<Objection>,
}

/// How a control shows that an excuse does not hold.
enum Refutation {
    /// The failure has another cause.
    Persists,
    /// The excuse was covering another failure.
    Uncovers(Box<Objection>),
}

/// Classes the failures of one refactoring.
#[derive(Clone, Copy)]
pub(super) struct FailureClassifier<'a> {
    judge: &'a Judge<'a>,
    refactoring: &'a dyn Refactoring,
    contract: &'a Contract,
    /// How many controls the trials are away from a case. At [`MOST_DEPTH`], excuses go untested.
    depth: usize,
}

impl<'a> FailureClassifier<'a> {
    pub(super) fn new(
        judge: &'a Judge<'a>,
        refactoring: &'a dyn Refactoring,
        contract: &'a Contract,
    ) -> Self {
        FailureClassifier { judge, refactoring, contract, depth: 0 }
    }

    /// The objections to each of `trials`, given its `failures`.
    pub(super) fn classify(
        self,
        trials: &[Trial<'_>],
        failures: Vec<Vec<OracleFailure<'_>>>,
        engine: &mut dyn Engine,
    ) -> Result<Vec<Vec<Objection>>, Fault> {
        let claims = izip!(0.., trials, failures).flat_map(|(at, trial, failures)| {
            failures.into_iter().map(move |raised| {
                let mut excuses = self.contract.excuses(trial, &raised.1);
                if self.depth == MOST_DEPTH {
                    excuses.iter_mut().for_each(|it| it.controls.clear());
                }
                (at, trial, raised, excuses)
            })
        });
        let claims = claims.collect_vec();
        let controls = claims.iter().flat_map(|(_, trial, (oracle, _), excuses)| {
            excuses
                .iter()
                .flat_map(|it| &it.controls)
                .map(move |control| (*trial, *oracle, control))
        });
        let results = self.carry_out(&controls.collect_vec(), engine)?;

        let mut results = &results[..];
        let mut objections = vec![Vec::new(); trials.len()];
        for (at, trial, (oracle, failure), excuses) in &claims {
            let (mut held, mut refutation) = (None, None);
            for excuse in excuses {
                let own = results.split_off(..excuse.controls.len()).unwrap_or_default();
                let refute = |it| self.refute(trial, failure, excuse, it).transpose();
                match own.iter().flatten().find_map(refute).transpose()? {
                    None => held = held.or(Some(excuse.reason.clone())),
                    found => refutation = refutation.or(found),
                }
            }
            let class = match trial.outcome {
                _ if held.is_some() => Class::Advisory,
                Outcome::Composed(_) => Class::Recipe,
                _ => Class::Defect,
            };
            objections[*at].push(match refutation {
                Some(Refutation::Uncovers(other)) if held.is_none() => {
                    Objection { class, ..*other }
                }
                _ => Objection {
                    oracle: (*oracle).to_owned(),
                    failure: failure.clone(),
                    class,
                    excuse: held,
                    culprit: None,
                },
            });
        }
        Ok(objections)
    }

    /// A result for each control, which comes with its trial and with the oracle whose failure is
    /// in question. `None` where the control's input cannot be tested on.
    fn carry_out<'c>(
        self,
        controls: &[(&Trial<'c>, &str, &'c Control)],
        engine: &mut dyn Engine,
    ) -> Result<Vec<Option<ControlResult<'c>>>, Fault> {
        if controls.is_empty() {
            return Ok(Vec::new());
        }
        let cases = controls.iter().map(|&(trial, _, control)| match control {
            Control::WithoutExcuse(case) | Control::Unrelated(case) => case,
            _ => trial.case,
        });
        let cases = cases.collect_vec();
        let programs = cases.iter().map(|it| &it.program).collect_vec();
        let inputs = self.judge.compiler.execute(&programs)?;
        let mut results = Vec::new();
        for (&(.., control), case, input) in izip!(controls, cases, inputs) {
            let outcome = match control {
                _ if input_problem(&input).is_some() => None,
                Control::Completed(program) => Some(Outcome::applied(program.clone())),
                _ => engine.refactor_batch(&[(&case.program, &case.request)])?.pop(),
            };
            let result = |outcome| ControlResult { control, case, outcome, objections: Vec::new() };
            results.push(outcome.map(result));
        }

        let mut judge = self.judge.clone();
        judge.oracles.retain(|oracle| {
            SELF_CONTAINED.contains(&oracle.name())
                || controls.iter().any(|it| it.1 == oracle.name())
        });
        let trials = results.iter().flatten().map(|it| Trial::new(it.case, &it.outcome, None));
        let trials = trials.collect_vec();
        let mut failures = judge.ask_oracles(self.refactoring, &trials, engine)?;
        // An unrelated control is meant to fail as its case does, so its own failures do not count.
        for (result, failures) in izip!(results.iter().flatten(), &mut failures) {
            failures.retain(|_| !matches!(result.control, Control::Unrelated(_)));
        }
        let deeper = FailureClassifier { depth: self.depth + 1, ..self };
        let objections = deeper.classify(&trials, failures, engine)?;
        izip!(results.iter_mut().flatten(), objections)
            .for_each(|(it, found)| it.objections = found);
        Ok(results)
    }

    /// What `result` has against `excuse` as the cause of `trial`'s `failure`.
    fn refute(
        self,
        trial: &Trial<'_>,
        failure: &Failure,
        excuse: &Excuse,
        result: &ControlResult<'_>,
    ) -> Result<Option<Refutation>, Fault> {
        let ControlResult { control, case, outcome, objections } = result;
        let control_trial = Trial::new(case, outcome, None);
        // A control that fails in the same way refutes this excuse, unless a different excuse
        // explains that failure.
        let has_no_other_excuse = |it: &Objection| {
            let excuses = self.contract.excuses(&control_trial, &it.failure);
            it.excuse.is_none() || excuses.iter().all(|it| it.reason == excuse.reason)
        };
        let persists =
            objections.iter().any(|it| is_same(&it.failure, failure) && has_no_other_excuse(it));
        let uncovered = |worst| {
            let found =
                objections.iter().find(|it| it.failure.verdict <= worst && it.excuse.is_none());
            found.cloned().map(Box::new)
        };
        Ok(match control {
            Control::Unrelated(_) => {
                results_differ(self.judge, trial, &control_trial)?.then_some(Refutation::Persists)
            }
            Control::Completed(_) => uncovered(Verdict::DoesNotCompile).map(Refutation::Uncovers),
            _ if persists => Some(Refutation::Persists),
            _ => uncovered(Verdict::BehaviourChanged).map(|mut other| {
                other.culprit.get_or_insert_with(|| {
                    Step::new(case.program.clone(), case.request.clone(), outcome.clone())
                });
                Refutation::Uncovers(other)
            }),
        })
    }
}

fn is_same(a: &Failure, b: &Failure) -> bool {
    a.verdict == b.verdict && a.symptom == b.symptom
}

/// Whether the two inputs do the same, and their results do not.
fn results_differ(judge: &Judge<'_>, a: &Trial<'_>, b: &Trial<'_>) -> Result<bool, Fault> {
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
