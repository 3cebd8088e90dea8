//! The oracles for parsers. Each shrinks what fails at once, since only the shrunk string says which
//! failures belong together.
//!
//! ```text
//! accept    A="\e"    refused     ->  should-apply: rejects "e" in escape-seq-char
//! reject    [1,]      accepted    ->  should-refuse: accepts "]" for value in arr
//! ```

use std::sync::Arc;

use astgen_core::{Batch, Engine, Failure, Fault, Oracle, Outcome, Refactoring, Trial, Verdict};
use itertools::Itertools;

use super::{
    answers::{Answer, Answers, main_line},
    cause::{needs, offence},
    cuts::Cutter,
    shrink::{shrink_invalid, shrink_text, shrink_valid},
    task::Task,
    text::{VALID, case, text_of},
};
use crate::{chars::kind_of, recognise::Membership};

/// A parser rejects a string of the grammar, accepts one outside it, or dies. Without a grammar, it
/// takes the case's word for which of the two a string is.
pub(super) struct Acceptance {
    pub(super) cutter: Option<Arc<Cutter>>,
    pub(super) answers: Arc<Answers>,
}

/// Two parsers accept a string, and print different things.
pub(super) struct SameOutput(pub(super) Acceptance);

impl Oracle for Acceptance {
    fn name(&self) -> &str {
        "acceptance"
    }

    fn judge(
        &self,
        batch: &Batch<'_>,
        engine: &mut dyn Engine,
    ) -> Result<Vec<Option<Failure>>, Fault> {
        for trial in batch.trials.iter().filter(|_| self.cutter.is_some()) {
            self.answers.keep(engine, text_of(&trial.case.program), &Answer::of(trial.outcome));
        }
        let is_valid = batch.refactoring.name() == Task::Accept.name();
        let judge = |trial: &Trial<'_>| match Answer::of(trial.outcome) {
            Answer::Rejected(reason) if is_valid => {
                self.rejection(trial, &reason, engine).map(Some)
            }
            Answer::Accepted(output) if !is_valid => {
                self.acceptance(trial, &output, engine).map(Some)
            }
            Answer::Died => self.death(trial, engine),
            _ => Ok(None),
        };
        batch.trials.iter().map(judge).collect()
    }
}

impl Acceptance {
    /// An objection to the case itself, if the grammar does not give `text` this `membership`.
    fn doubt(&self, text: &str, membership: Membership) -> Option<Failure> {
        let side = if membership == Membership::Inside { "inside" } else { "outside" };
        self.cutter.as_ref().filter(|it| it.syntax.membership(text) != membership).map(|_| {
            let detail = format!("{text:?} is not known to be {side} the grammar");
            Failure::new(Verdict::Inconclusive, detail).with_symptom("a string of another grammar")
        })
    }

    fn rejection(
        &self,
        trial: &Trial<'_>,
        reason: &str,
        engine: &mut dyn Engine,
    ) -> Result<Failure, Fault> {
        let (task, text) = (Task::Accept.name(), text_of(&trial.case.program));
        if let Some(doubt) = self.doubt(text, Membership::Inside) {
            return Ok(doubt);
        }
        let detail = format!("{text:?} is rejected: {}", main_line(reason));
        let evidence = format!("The grammar has the string {text:?}. The parser says:\n\n{reason}");
        let failure = Failure::new(Verdict::ShouldApply, detail).with_evidence(evidence);
        let Some(cutter) = &self.cutter else {
            return Ok(shrunk(failure, task, text, "rejects a valid string".to_owned()));
        };
        let is_disputed = !self.dissenter(engine, task, text)?.is_empty();
        let smaller = shrink_valid(cutter, text.to_owned(), |text| {
            let kind = self.answers.ask(engine, task, text)?.kind_of_rejection();
            let is_settled =
                kind.is_some() && is_disputed && self.dissenter(engine, task, text)?.is_empty();
            Ok(kind.filter(|_| !is_settled))
        })?;
        let other = self.dissenter(engine, task, &smaller)?;
        Ok(shrunk(
            failure,
            task,
            &smaller,
            format!("rejects {}{other}", needs(&cutter.syntax, &smaller)),
        ))
    }

    /// A panic is told from another by its site. A signal has none, so the string has to tell.
    fn death(&self, trial: &Trial<'_>, engine: &mut dyn Engine) -> Result<Option<Failure>, Fault> {
        let (Some(cutter), Outcome::Crashed { message, .. }) = (&self.cutter, trial.outcome) else {
            return Ok(None);
        };
        let (task, text) = (&trial.case.request.refactoring, text_of(&trial.case.program));
        let mut dies = |text: &str| Ok(self.answers.ask(engine, task, text)? == Answer::Died);
        let base = trial.case.program.file(VALID).unwrap_or(text);
        let smaller = if cutter.syntax.membership(base) == Membership::Inside && dies(base)? {
            shrink_valid(cutter, base.to_owned(), |text| Ok(dies(text)?.then(String::new)))?
        } else {
            shrink_text(shrink_invalid(cutter, base, text, &mut dies)?, dies)?
        };
        let cause = match cutter.syntax.membership(&smaller) {
            Membership::Inside => needs(&cutter.syntax, &smaller),
            _ => format!(
                "an invalid string with {}",
                smaller.chars().map(kind_of).dedup().join(", ")
            ),
        };
        let detail = format!("on {text:?} {}", message.lines().next().unwrap_or_default());
        let failure = Failure::new(Verdict::Crash, detail).with_evidence(message);
        Ok(Some(shrunk(failure, task, &smaller, format!("crashes on {cause}"))))
    }

    /// Words that name the run's other parser, if just one of the two accepts `text`. Shrinking keeps such
    /// a difference, or it would hide behind what both refuse for a reason that the grammar lacks.
    fn dissenter(&self, engine: &mut dyn Engine, task: &str, text: &str) -> Result<String, Fault> {
        let (ours, theirs) = self.answers.ask_both(engine, task, text)?;
        let differs = theirs.is_some_and(|it| it.is_accepted() != ours.is_accepted());
        let name = engine.peer_engine().and_then(|it| it.worker_name()).filter(|_| differs);
        Ok(name.map(|it| format!(", unlike {it}")).unwrap_or_default())
    }

    fn acceptance(
        &self,
        trial: &Trial<'_>,
        output: &str,
        engine: &mut dyn Engine,
    ) -> Result<Failure, Fault> {
        let (task, text) = (Task::Reject.name(), text_of(&trial.case.program));
        if let Some(doubt) = self.doubt(text, Membership::Outside) {
            return Ok(doubt);
        }
        let stop = self.cutter.as_ref().and_then(|it| offence(&it.syntax, text).1);
        let stop = stop.map(|at| match &text[at..] {
            "" => ", although it ends too early".to_owned(),
            rest => format!(", although the grammar stops matching at {rest:?}"),
        });
        let detail = format!("{text:?} is accepted{}", stop.unwrap_or_default());
        let printed =
            if output.is_empty() { String::new() } else { format!(", and prints:\n\n{output}") };
        let evidence =
            format!("The grammar lacks the string {text:?}. The parser accepts it{printed}");
        let failure = Failure::new(Verdict::ShouldRefuse, detail).with_evidence(evidence);
        let Some(cutter) = &self.cutter else {
            return Ok(shrunk(failure, task, text, "accepts an invalid string".to_owned()));
        };
        let other = self.dissenter(engine, task, text)?;
        let accepts = |text: &str| {
            Ok(self.answers.ask(engine, task, text)?.is_accepted()
                && self.dissenter(engine, task, text)? == other)
        };
        let smaller = match trial.case.program.file(VALID) {
            Some(valid) => shrink_invalid(cutter, valid, text, accepts)?,
            None => text.to_owned(),
        };
        Ok(shrunk(
            failure,
            task,
            &smaller,
            format!("accepts {}{other}", offence(&cutter.syntax, &smaller).0),
        ))
    }
}

fn shrunk(failure: Failure, task: &str, smaller: &str, symptom: String) -> Failure {
    let mut failure = failure.with_symptom(symptom);
    // The oracle asks the grammar about each smaller string, so the case may be cut.
    (failure.rests_on_expectation, failure.smaller) = (false, Some(Box::new(case(task, smaller))));
    failure
}

impl Oracle for SameOutput {
    fn name(&self) -> &str {
        "same-output"
    }

    fn can_judge(&self, _: &dyn Refactoring, trial: &Trial<'_>) -> bool {
        trial.peer.is_some()
    }

    fn judge(
        &self,
        batch: &Batch<'_>,
        engine: &mut dyn Engine,
    ) -> Result<Vec<Option<Failure>>, Fault> {
        let trials = batch.trials.iter();
        let is_valid = batch.refactoring.name() == Task::Accept.name();
        trials.map(|it| if is_valid { self.difference(it, engine) } else { Ok(None) }).collect()
    }
}

impl SameOutput {
    fn difference(
        &self,
        trial: &Trial<'_>,
        engine: &mut dyn Engine,
    ) -> Result<Option<Failure>, Fault> {
        let (task, text, SameOutput(shared)) =
            (Task::Accept.name(), text_of(&trial.case.program), self);
        let Some((peer, outcome)) = trial.peer else { return Ok(None) };
        let Some([ours, theirs]) = outputs_that_differ([trial.outcome, outcome].map(Answer::of))
        else {
            return Ok(None);
        };
        if let Some(doubt) = shared.doubt(text, Membership::Inside) {
            return Ok(Some(doubt));
        }
        let detail = format!("for {text:?} it prints {ours:?}, and the other parser {theirs:?}");
        let evidence =
            format!("For the string {text:?} it prints:\n\n{ours}\n\n{peer} prints:\n\n{theirs}");
        let failure = Failure::new(Verdict::EnginesDiffer, detail).with_evidence(evidence);
        let Some(cutter) = &shared.cutter else {
            return Ok(Some(shrunk(failure, task, text, "prints something else".to_owned())));
        };
        let smaller = shrink_valid(cutter, text.to_owned(), |text| {
            let (ours, theirs) = shared.answers.ask_both(engine, task, text)?;
            let both = [ours, theirs.unwrap_or(Answer::None)];
            Ok(outputs_that_differ(both).map(|_| String::new()))
        })?;
        let symptom = format!("prints something else for {}", needs(&cutter.syntax, &smaller));
        Ok(Some(shrunk(failure, task, &smaller, symptom)))
    }
}

fn outputs_that_differ(answers: [Answer; 2]) -> Option<[String; 2]> {
    match answers {
        [Answer::Accepted(ours), Answer::Accepted(theirs)] if ours != theirs => {
            Some([ours, theirs])
        }
        _ => None,
    }
}
