//! Tests the suspects of reduced failures: the first whose probe cures a failure is its cause.

use astgen_core::{Case, Fault, Probe, Program, Verdict};
use itertools::{Itertools, izip};

use super::{
    cut::{apply_cut, apply_to_program},
    subject::{Subject, Trials},
};
use crate::judge::Judgement;

/// Gives each of `subjects` its facts.
pub(super) fn probe(
    subjects: &mut [&mut Subject],
    trials: &mut Trials<'_, '_>,
) -> Result<(), Fault> {
    let language = trials.judge.registry().language();
    // Each probe goes with the positions of its subject and of its suspect.
    let (mut inputs, mut results) = (Vec::<(_, Case)>::new(), Vec::<(_, Program)>::new());
    for (at, subject) in subjects.iter_mut().enumerate() {
        subject.put_in_fault(trials.judge.registry());
        let (Some(facts), Some(failure)) = (subject.read_facts(language), &subject.failure) else {
            continue;
        };
        // A crash has its frame, and an expectation would not hold for another program.
        let is_wrong_edit =
            matches!(facts.signature.verdict, Verdict::DoesNotCompile | Verdict::BehaviourChanged);
        for (number, suspect) in
            facts.diagnosis.suspects.iter().enumerate().filter(|_| is_wrong_edit)
        {
            match (&suspect.probe, &failure.after) {
                (Some(Probe::Input(change)), _) => {
                    inputs.extend(apply_cut(&subject.case, change).map(|it| ((at, number), it)));
                }
                (Some(Probe::Result(change)), Some(after)) => {
                    results.extend(apply_to_program(after, change).map(|it| ((at, number), it)));
                }
                _ => {}
            }
        }
        subject.facts = Some(facts);
    }
    language.release();

    let cases = inputs.iter().map(|(_, case)| case.clone()).collect_vec();
    let judgements = trials.judge.judge_each(&cases, trials.engines)?.pop().unwrap_or_default();
    let mut cures = izip!(&inputs, &judgements)
        .filter(|(_, it)| is_sound(it))
        .map(|(it, _)| it.0)
        .collect_vec();

    let programs = results.iter().flat_map(|((at, _), it)| [&subjects[*at].case.program, it]);
    let executions = trials.judge.compiler().execute(&programs.collect_vec())?;
    for (((at, number), _), (before, after)) in izip!(&results, executions.iter().tuples()) {
        let did_not_build = subjects[*at]
            .signature
            .as_ref()
            .is_some_and(|it| it.verdict == Verdict::DoesNotCompile);
        if after.is_ok() && (did_not_build || before == after) {
            cures.push((*at, *number));
        }
    }
    for (at, subject) in subjects.iter_mut().enumerate() {
        subject.facts.iter_mut().for_each(|it| it.settle(|number| cures.contains(&(at, number))));
    }
    Ok(())
}

/// Whether the engine made an edit, and no defect.
fn is_sound(judgement: &Judgement) -> bool {
    let is_edit = judgement.outcome.as_ref().is_ok_and(|it| it.program().is_some());
    is_edit && judgement.is_conclusive() && !judgement.has_defect()
}
