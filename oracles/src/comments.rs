//! The result lacks a comment, although the code around it is still there.
//!
//! ```text
//! if a { /* why */ if b { f() } }    ->  if a && b { f() }
//! ```

use astgen_core::{Batch, Engine, Failure, Fault, Oracle, Trial, Verdict};

pub(crate) struct Comments;

impl Oracle for Comments {
    fn name(&self) -> &str {
        "comments"
    }

    fn judge(&self, batch: &Batch<'_>, _: &mut dyn Engine) -> Result<Vec<Option<Failure>>, Fault> {
        let judge = |trial: &Trial<'_>| {
            let (comment, site) =
                batch.language.lost_comment(&trial.case.program, trial.after()?)?;
            let failure =
                Failure::new(Verdict::CommentLost, format!("the comment `{comment}` is gone"));
            Some(failure.with_symptom(format!("a comment in {site} is gone")))
        };
        Ok(batch.trials.iter().map(judge).collect())
    }
}
