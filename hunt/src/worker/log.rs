//! What `-v` shows of an engine's work.

use astgen_core::{Case, Outcome, Program, Request, SourceFiles};

use super::protocol::OfferOutcomes;
use crate::fixture;

/// Logs what `engine` is asked, as a fixture.
pub(super) fn request(engine: &str, program: &Program, request: &Request, files: SourceFiles) {
    let fixture = || fixture::render(&Case::new(program.clone(), request.clone()), files);
    tracing::debug!("{engine} is sent:\n{}", fixture().trim_end());
}

pub(super) fn answers(engine: &str, outcomes: &OfferOutcomes, files: SourceFiles) {
    for (Request { offer, .. }, outcome) in outcomes {
        let offer =
            || offer.as_ref().map(|title| format!(" to the offer `{title}`")).unwrap_or_default();
        tracing::debug!("{engine} answered{}: {}", offer(), in_words(outcome, files).trim_end());
    }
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
