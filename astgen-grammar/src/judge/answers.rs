//! What parsers have said of strings. Many failures shrink through the same few, which then cost one run.

use std::sync::{Mutex, MutexGuard};

use astgen_core::{Engine, Fault, Outcome};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::text::{case, text_of};

const MOST_KEPT: usize = 500_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    /// With its output.
    Accepted(String),
    /// With its reason.
    Rejected(String),
    /// It died, and did not say where.
    Died,
    /// It panicked, hung, or is no parser.
    None,
}

impl Answer {
    pub(super) fn of(outcome: &Outcome) -> Answer {
        match outcome.result() {
            Outcome::Applied { program, .. } => {
                Answer::Accepted(text_of(program).trim_end().to_owned())
            }
            Outcome::Refused(reason) => Answer::Rejected(reason.clone()),
            Outcome::Crashed { site: None, .. } => Answer::Died,
            _ => Answer::None,
        }
    }

    pub(super) fn is_accepted(&self) -> bool {
        matches!(self, Answer::Accepted(_))
    }

    /// Of a rejection, the words that do not depend on the string.
    pub(super) fn kind_of_rejection(&self) -> Option<String> {
        if let Answer::Rejected(reason) = self { Some(kind_of_message(reason)) } else { None }
    }
}

#[derive(Default)]
pub(super) struct Answers(Mutex<FxHashMap<(String, String), Answer>>);

impl Answers {
    fn lock(&self) -> MutexGuard<'_, FxHashMap<(String, String), Answer>> {
        self.0.lock().unwrap_or_else(|it| it.into_inner())
    }

    pub(super) fn keep(&self, engine: &dyn Engine, text: &str, answer: &Answer) {
        let mut kept = self.lock();
        if kept.len() >= MOST_KEPT {
            kept.clear();
        }
        kept.extend(
            engine.worker_name().map(|name| ((name.to_owned(), text.to_owned()), answer.clone())),
        );
    }

    pub(super) fn ask(
        &self,
        engine: &mut dyn Engine,
        task: &str,
        text: &str,
    ) -> Result<Answer, Fault> {
        let key = engine.worker_name().map(|name| (name.to_owned(), text.to_owned()));
        if let Some(known) = key.and_then(|it| self.lock().get(&it).cloned()) {
            return Ok(known);
        }
        let case = case(task, text);
        let outcomes = engine.refactor_batch(&[(&case.program, &case.request)])?;
        let answer = outcomes.first().map_or(Answer::None, Answer::of);
        self.keep(engine, text, &answer);
        Ok(answer)
    }

    /// What `engine` says of `text`, and what the run's other parser does if there is one.
    pub(super) fn ask_both(
        &self,
        engine: &mut dyn Engine,
        task: &str,
        text: &str,
    ) -> Result<(Answer, Option<Answer>), Fault> {
        let theirs = engine.peer_engine().map(|it| self.ask(it, task, text)).transpose()?;
        Ok((self.ask(engine, task, text)?, theirs))
    }
}

/// The line of a parser's message that says what is wrong. Python's comes last, as does that of a
/// message which first shows the place.
pub(super) fn main_line(message: &str) -> &str {
    let mut lines = message.lines().map(str::trim).filter(|it| it.contains(char::is_alphabetic));
    let shows_place =
        message.starts_with("Traceback") || message.lines().any(|it| it.ends_with('^'));
    if shows_place { lines.next_back() } else { lines.next() }.unwrap_or_default()
}

/// The words of `message` that do not depend on the string: none that is quoted, in brackets, or has a digit.
fn kind_of_message(message: &str) -> String {
    let line = main_line(message);
    let is_plain =
        |word: &&str| word.trim_end_matches([':', ',', '.']).chars().all(char::is_alphabetic);
    line.split(['"', '\'', '`'])
        .next()
        .unwrap_or(line)
        .split_whitespace()
        .filter(is_plain)
        .join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_keeps_its_kind_at_another_place_and_name() {
        let python =
            "Traceback (most recent call last):\n  File \"a.py\"\nx.Error: Bad key 'k' (at line 2)";
        assert_eq!(kind_of_message(python), "Bad key");
        assert_eq!(kind_of_message("error at line 1\n  |\n1 | a\n  | ^\nbad key\n"), "bad key");
        assert_eq!(kind_of_message("2:7: no value at 12\nusage: p FILE"), "no value at");
    }
}
