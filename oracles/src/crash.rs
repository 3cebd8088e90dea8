//! The engine panics, aborts, hangs, or returns an empty or unusable edit.
//!
//! ```text
//! called `Option::unwrap()` on a `None` value    ->  crash
//! ```

use astgen_core::{Batch, Engine, Failure, Fault, Oracle, Outcome, Trial, Verdict};

use crate::symptom::generalise;

pub(crate) struct Crash;

impl Oracle for Crash {
    fn name(&self) -> &str {
        "crash"
    }

    fn judge(&self, batch: &Batch<'_>, _: &mut dyn Engine) -> Result<Vec<Option<Failure>>, Fault> {
        Ok(batch.trials.iter().map(judge).collect())
    }
}

fn judge(trial: &Trial<'_>) -> Option<Failure> {
    Some(match trial.outcome.result() {
        Outcome::Crashed { message, site } => {
            let line = message.lines().next().unwrap_or_default();
            let (detail, symptom) = match site {
                Some(site) => (format!("{line} ({site})"), format!("panic at {site}")),
                None => (line.to_owned(), generalise(line)),
            };
            Failure::new(Verdict::Crash, detail).with_symptom(symptom).with_evidence(message)
        }
        Outcome::Hung => Failure::new(Verdict::Hang, "the engine did not answer in time"),
        Outcome::BadEdit(reason) => {
            Failure::new(Verdict::BadEdit, reason).with_symptom(generalise(reason))
        }
        // Asking for the name that a thing already has is asking for no change.
        Outcome::Applied { .. } if trial.after().is_none() && !keeps_name(trial) => {
            Failure::new(Verdict::EmptyEdit, "the engine went ahead and changed nothing")
        }
        _ => return None,
    })
}

fn keeps_name(trial: &Trial<'_>) -> bool {
    let request = &trial.case.request;
    let name = astgen_rust::syntax::name_at(&trial.case.program, &request.target);
    name.is_some() && name == request.new_name.as_deref().map(astgen_rust::syntax::unraw)
}
