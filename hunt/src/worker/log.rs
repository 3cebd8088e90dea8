//! What `-v` shows of an engine's work.

use astgen_core::{Case, Outcome, Program, Request, SourceFiles};
use itertools::Itertools;

use super::protocol::OfferOutcomes;
use crate::fixture;

/// Logs what `engine` was asked, as a fixture, and what it answered.
pub(super) fn exchange(
    engine: &str,
    program: &Program,
    request: &Request,
    outcomes: &OfferOutcomes,
    files: SourceFiles,
) {
    let asked = || fixture::render(&Case::new(program.clone(), request.clone()), files);
    let answer = |(offer, outcome): &(Option<String>, Outcome)| {
        let offer =
            offer.as_ref().map(|title| format!(" to the offer `{title}`")).unwrap_or_default();
        format!("{engine} answered{offer}: {}", in_words(outcome, files).trim_end())
    };
    // One event, so that the jobs' lines do not mix.
    tracing::debug!(
        "{engine} was sent:\n{}\n{}",
        asked().trim_end(),
        outcomes.iter().map(answer).join("\n")
    );
}

fn in_words(outcome: &Outcome, files: SourceFiles) -> String {
    match outcome.result() {
        Outcome::Applied { program, .. } => {
            let warning = outcome.warning().map(|it| format!(", with the warning: {it}"));
            let program = fixture::render_program(program, None, files);
            format!("applied{}\n{program}", warning.unwrap_or_default())
        }
        Outcome::NotOffered => "not offered".to_owned(),
        Outcome::Refused(reason) => format!("refused: {reason}"),
        Outcome::Crashed { message, site: Some(site) } => format!("crashed at {site}: {message}"),
        Outcome::Crashed { message, .. } => format!("crashed: {message}"),
        Outcome::Hung => "nothing in time".to_owned(),
        Outcome::BadEdit(reason) => format!("an unusable edit: {reason}"),
        Outcome::Unsupported(reason) => format!("unsupported: {reason}"),
        other => format!("{other:?}"),
    }
}
