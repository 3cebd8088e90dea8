//! The input builds and the output does not.
//!
//! ```text
//! let n = 1; println!("{n}");    ->  println!("{n}");
//! ```

use astgen_core::{Batch, CompileError, Engine, Failure, Fault, Oracle, Promise, Symptom, Verdict};

use crate::wording::{generalise, unbuilt};

pub(crate) struct Compile;

impl Oracle for Compile {
    fn name(&self) -> &str {
        "compile"
    }

    fn judge(&self, batch: &Batch<'_>, _: &mut dyn Engine) -> Result<Vec<Option<Failure>>, Fault> {
        let results = batch.execute(|trial| trial.after())?.into_iter().zip(batch.trials);
        let judged = results.map(|(execution, trial)| {
            let error = execution?.err()?;
            if error.is_unfinished {
                return Some(unbuilt(&error));
            }
            let failure = rejected(error);
            let parses = batch.language.parses(trial.after()?);
            Some(if parses { failure } else { failure.breaking(Promise::Parses) })
        });
        Ok(judged.collect())
    }
}

fn rejected(error: CompileError) -> Failure {
    let detail = error.to_string();
    Failure::new(Verdict::DoesNotCompile, &detail)
        .with_symptom(generalise(&detail))
        .with_evidence(&error.rendered)
        .observing(Symptom::Rejection(error))
}
