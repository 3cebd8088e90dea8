//! The result is sound as it is built by default, and not under another setting of a `cfg`.
//!
//! ```text
//! if a { if b { f() } #[cfg(windows)] g(); }    ->  if a && b { f(); #[cfg(windows)] g(); }
//! ```

use astgen_core::{Batch, Engine, Execution, Failure, Fault, Oracle, Refactoring, Trial, Verdict};
use itertools::{Itertools, izip};

use crate::{behaviour, compile::rejected, wording::unbuilt};

pub(crate) struct OtherSettings;

impl Oracle for OtherSettings {
    fn name(&self) -> &str {
        "cfg"
    }

    fn can_judge(&self, _: &dyn Refactoring, trial: &Trial<'_>) -> bool {
        trial.case.program.files().any(|(_, text)| text.contains("cfg"))
    }

    fn judge(&self, batch: &Batch<'_>, _: &mut dyn Engine) -> Result<Vec<Option<Failure>>, Fault> {
        let settings = |trial: &Trial<'_>| {
            let after = trial.after().filter(|_| batch.refactoring.takes_programs());
            after
                .map(|it| batch.language.other_settings(&trial.case.program, it))
                .unwrap_or_default()
        };
        let mut settings = batch.trials.iter().map(settings).collect_vec();
        // What fails in the usual setting is for the other oracles to report.
        for (trial, settings) in izip!(batch.trials, &mut settings).filter(|it| !it.1.is_empty()) {
            let programs = [&trial.case.program].into_iter().chain(trial.after()).collect_vec();
            let usual = batch.compiler.execute(&programs)?;
            settings.retain(|_| usual[0].is_ok() && compare(&usual[0], &usual[1]).is_none());
        }

        let programs = settings.iter().flatten().flat_map(|(_, programs)| programs);
        let executions = batch.compiler.execute(&programs.collect_vec())?;
        let mut pairs = executions.iter().tuples();
        let judged = settings.iter().map(|settings| {
            let failures =
                izip!(settings, pairs.by_ref()).filter_map(|((name, _), (before, after))| {
                    Some(under(name, compare(before, after)?))
                });
            failures.min_by_key(|it| it.verdict)
        });
        Ok(judged.collect())
    }
}

/// A setting under which the input does not build, or does not end, says nothing of the engine.
fn compare(before: &Execution, after: &Execution) -> Option<Failure> {
    let before = before.as_ref().ok()?;
    match after {
        Err(error) if error.is_unfinished => Some(unbuilt(error)),
        Err(error) => Some(rejected(error.clone())),
        Ok(_) => behaviour::judge(before, after).filter(|it| it.verdict != Verdict::Inconclusive),
    }
}

fn under(setting: &str, mut failure: Failure) -> Failure {
    failure.detail = format!("{}, with {setting}", failure.detail);
    failure.symptom += ", under another cfg";
    failure.setting = Some(setting.to_owned());
    failure
}
