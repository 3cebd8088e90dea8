//! The engine panics, aborts, hangs, or returns an empty or unusable edit.
//!
//! ```text
//! called `Option::unwrap()` on a `None` value    ->  crash
//! ```

use astgen_core::{
    Batch, Engine, Failure, Fault, Language, Oracle, Outcome, Symptom, Trial, Verdict,
};

use crate::wording::generalise;

pub(crate) struct Crash;

impl Oracle for Crash {
    fn name(&self) -> &str {
        "crash"
    }

    fn judge(&self, batch: &Batch<'_>, _: &mut dyn Engine) -> Result<Vec<Option<Failure>>, Fault> {
        Ok(batch.trials.iter().map(|trial| judge(trial, batch.language)).collect())
    }
}

fn judge(trial: &Trial<'_>, language: &dyn Language) -> Option<Failure> {
    Some(match trial.outcome.result() {
        Outcome::Crashed { message, site } => {
            let line = message.lines().next().unwrap_or_default();
            let (detail, symptom) = match site {
                Some(site) => (format!("{line} ({site})"), format!("panic at {site}")),
                None => (line.to_owned(), generalise(line)),
            };
            Failure::new(Verdict::Crash, detail)
                .with_symptom(symptom)
                .with_evidence(message)
                .observing(Symptom::crash(site.clone()))
        }
        Outcome::Hung => Failure::new(Verdict::Hang, "the engine did not answer in time"),
        Outcome::BadEdit(reason) => {
            Failure::new(Verdict::BadEdit, reason).with_symptom(generalise(reason))
        }
        // Asking for the name that a thing already has is asking for no change.
        Outcome::Applied { .. } if trial.after().is_none() && !keeps_name(trial, language) => {
            Failure::new(Verdict::EmptyEdit, "the engine went ahead and changed nothing")
        }
        _ => return None,
    })
}

fn keeps_name(trial: &Trial<'_>, language: &dyn Language) -> bool {
    let request = &trial.case.request;
    let name = language.name_at(&trial.case.program, &request.target);
    name.is_some() && name == request.new_name.as_deref().map(|it| language.unescape(it))
}
