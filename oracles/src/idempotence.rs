//! A formatter changes its own result.
//!
//! ```text
//! f(/* a */ 1)    ->  f( /* a */ 1)    ->  f(  /* a */ 1)
//! ```

use astgen_core::{
    Batch, Engine, Failure, Fault, Oracle, Outcome, Program, Refactoring, Request, Target, Trial,
    Verdict,
};
use itertools::Itertools;

pub(crate) struct Idempotence;

impl Oracle for Idempotence {
    fn name(&self) -> &str {
        "idempotence"
    }

    fn judge(
        &self,
        batch: &Batch<'_>,
        engine: &mut dyn Engine,
    ) -> Result<Vec<Option<Failure>>, Fault> {
        let applies = batch.refactoring.is_idempotent() || engine.is_formatter();
        let again = batch.trials.iter().map(|trial| {
            let mut request: Request = trial.case.request.clone();
            request.target = Target::cursor(trial.case.program.root(), 0);
            Some((trial.after().filter(|_| applies)?, request))
        });
        let again = again.collect_vec();
        let requests = again.iter().flatten().map(|(once, request)| (*once, request)).collect_vec();
        let mut outcomes = engine.refactor_batch(&requests)?.into_iter();
        Ok(again.iter().map(|it| judge(it.as_ref()?.0, &outcomes.next()?)).collect())
    }

    fn can_judge(&self, refactoring: &dyn Refactoring, _: &Trial<'_>) -> bool {
        refactoring.is_whole_program() && !refactoring.has_rules()
    }
}

fn judge(once: &Program, second: &Outcome) -> Option<Failure> {
    if let Outcome::Crashed { message, .. } = second.result() {
        let failure = Failure::new(Verdict::NotIdempotent, "it crashes on its own result");
        return Some(failure.with_evidence(message));
    }
    let twice = second.program()?;
    let (path, first) = once.files().find(|(path, text)| twice.file(path) != Some(text))?;
    let second = twice.file(path).unwrap_or_default();
    let line = 1 + first.lines().zip(second.lines()).take_while(|(a, b)| a == b).count();
    let failure = Failure::new(
        Verdict::NotIdempotent,
        format!("a second pass changes line {line} of {path}"),
    );
    let evidence = format!("after one pass:\n{first}\nafter two:\n{second}");
    Some(failure.with_symptom("a second pass changes the result").with_evidence(evidence))
}
