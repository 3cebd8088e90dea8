//! Any language server over standard input and output, by LSP 3.17 and rust-analyzer's extensions.
//!
//! [`LanguageServer`] turns a request for a refactoring into questions to a `session`, which puts
//! them to the server over a `connection`. What is sent is built from the types of `gen-lsp-types`.
//! What comes back is read as `lenient` describes.

mod capabilities;
mod code_action;
mod command_client;
mod connection;
mod documents;
mod lenient;
mod message;
mod position;
mod rust_analyzer_profile;
mod session;
mod settings;
mod snippet;
mod workspace_edit;

use std::{mem, path::PathBuf};

use astgen_core::{Engine, EngineSetup, Fault, Offers, Outcome, Program, Request, Step, Target};
use itertools::Itertools;

use crate::{
    encapsulate_recipe,
    offers::{self, WhichOffers},
    unconditional_warnings::UnconditionalWarnings,
};
pub use command_client::CommandClient;
use connection::RequestError;
use session::Session;
pub use settings::{Action, ServerSettings};

/// An engine that is a language server. Its edits are applied in memory, never on disk.
pub struct LanguageServer {
    settings: ServerSettings,
    setup: EngineSetup,
    version: String,
    /// `None` after the server has died or hung, until it is needed again.
    session: Option<Session>,
    unconditional: UnconditionalWarnings,
}

impl LanguageServer {
    /// Starts the server and waits until it is ready.
    pub fn start(settings: ServerSettings, setup: &EngineSetup) -> Result<Self, Fault> {
        let setup =
            setup.clone().with_std_source(settings.std_source.clone().or(setup.std_source.clone()));
        let session = Session::start(&settings, &setup)?;
        Ok(LanguageServer {
            settings,
            setup,
            version: session.version.clone(),
            session: Some(session),
            unconditional: UnconditionalWarnings::default(),
        })
    }

    /// Shows `program` to the server and lets `work` ask about it.
    fn with_program<T>(
        &mut self,
        program: &Program,
        mut work: impl FnMut(&mut Session, &ServerSettings) -> Result<T, RequestError>,
    ) -> Result<Result<T, Outcome>, Fault> {
        loop {
            let running = self.session.take().filter(|it| it.can_show(program));
            let is_fresh = running.is_none();
            let mut session =
                running.map_or_else(|| Session::start(&self.settings, &self.setup), Ok)?;
            session.show(program)?;
            let answer = work(&mut session, &self.settings);
            match answer {
                // An earlier request may be what killed it, so ask a new server before blaming this one.
                Err(RequestError::ServerGone(Outcome::Crashed { .. })) if !is_fresh => continue,
                Err(RequestError::ServerGone(_)) => {}
                _ => self.session = Some(session),
            }
            return Ok(answer.map_err(RequestError::outcome));
        }
    }

    /// The outcome of each offer that is taken, with all of the server's warnings.
    fn ask(
        &mut self,
        program: &Program,
        request: &Request,
        which: WhichOffers,
    ) -> Result<Vec<(Request, Outcome)>, Fault> {
        let answers = self.with_program(program, |session, settings| {
            let configured = settings.actions.get(&request.refactoring);
            let edit = match (&request.new_name, &request.rule, configured) {
                (Some(name), _, None) if request.is_rename() => {
                    session.rename(program, &request.target, name)?
                }
                (_, Some(rule), None) if request.refactoring == "ssr" => {
                    session.search_and_replace(program, &request.target, rule)?
                }
                _ => return carry_out_code_actions(session, program, request, configured, which),
            };
            let outcome = edit.map(|edit| session.apply(program, &[edit]));
            let is_no_match =
                |it: &Outcome| request.refactoring == "ssr" && it.program() == Some(program);
            Ok(outcome
                .filter(|it| !is_no_match(it))
                .map(|it| (request.clone(), it))
                .into_iter()
                .collect())
        })?;
        Ok(answers.unwrap_or_else(|outcome| vec![(request.clone(), outcome)]))
    }

    /// As `ask`, but without the warnings that the server gives whatever the program.
    fn operate(
        &mut self,
        program: &Program,
        request: &Request,
        which: WhichOffers,
    ) -> Result<Vec<(Request, Outcome)>, Fault> {
        let mut answers = self.ask(program, request, which)?;
        if answers.iter().any(|(_, outcome)| outcome.warning().is_some()) {
            let (mut unconditional, setup) =
                (mem::take(&mut self.unconditional), self.setup.clone());
            for (_, outcome) in &mut answers {
                unconditional.remove(outcome, request, &setup, |program, request| {
                    Ok(match offers::first(self.ask(program, request, WhichOffers::First)?) {
                        Outcome::Applied { warnings, .. } => warnings,
                        _ => Vec::new(),
                    })
                })?;
            }
            self.unconditional = unconditional;
        }
        Ok(answers)
    }

    /// As `operate`, but also for Encapsulate Field, which takes several operations.
    fn answer(
        &mut self,
        program: &Program,
        request: &Request,
        which: WhichOffers,
    ) -> Result<Vec<(Request, Outcome)>, Fault> {
        if request.refactoring == encapsulate_recipe::NAME
            && !self.settings.actions.contains_key(encapsulate_recipe::NAME)
        {
            return Ok(vec![(request.clone(), self.encapsulate(program, &request.target)?)]);
        }
        self.operate(program, request, which)
    }

    fn encapsulate(&mut self, program: &Program, target: &Target) -> Result<Outcome, Fault> {
        let declaration = if encapsulate_recipe::is_declaration(program, target) {
            Ok(Some(target.clone()))
        } else {
            self.with_program(program, |session, _| session.definition(program, target))?
        };
        // Without search and replace, the recipe would stop halfway and look complete.
        let can_replace =
            self.session.as_ref().is_none_or(|it| it.capabilities.can_search_and_replace());
        let declaration = match declaration {
            Ok(Some(declaration)) if can_replace => declaration,
            other => return Ok(other.err().unwrap_or(Outcome::Composed(Vec::new()))),
        };
        let (mut fault, is_project) = (None, self.setup.project.is_some());
        let outcome = encapsulate_recipe::follow_recipe(
            program,
            &declaration,
            is_project,
            None,
            &mut |program, request| {
                self.operate(program, request, WhichOffers::First)
                    .map_or_else(|it| Outcome::Refused(fault.insert(it).to_string()), offers::first)
            },
        );
        fault.map_or(Ok(outcome), Err)
    }
}

impl Engine for LanguageServer {
    fn version(&self) -> String {
        self.version.clone()
    }

    fn program_files(&self) -> Vec<PathBuf> {
        self.settings.invocation.program_files()
    }

    fn refactor(&mut self, program: &Program, request: &Request) -> Result<Outcome, Fault> {
        self.answer(program, request, WhichOffers::First).map(offers::first)
    }

    fn refactor_each_offer(
        &mut self,
        batch: &[(&Program, &Request)],
    ) -> Result<Vec<Vec<Step>>, Fault> {
        let steps = |&(program, request): &(&Program, &Request)| {
            Ok(offers::steps(program, request, self.answer(program, request, WhichOffers::All)?))
        };
        batch.iter().map(steps).collect()
    }

    fn offers(&mut self, program: &Program, target: &Target) -> Result<Offers, Fault> {
        let names = self.with_program(program, |session, settings| {
            let offered = session.code_actions(program, target)?;
            let enabled = offered.iter().filter(|it| !it.is_disabled());
            Ok(enabled.map(|it| it.refactoring(&settings.actions)).unique().collect())
        })?;
        Ok(names.map_or_else(Offers::Failed, Offers::Listed))
    }
}

/// Carries out code actions. A fault in one spoils only that one, unless the server is gone.
fn carry_out_code_actions(
    session: &mut Session,
    program: &Program,
    request: &Request,
    configured: Option<&Action>,
    which: WhichOffers,
) -> Result<Vec<(Request, Outcome)>, RequestError> {
    let listed = session.code_actions(program, &request.target)?;
    let offered = code_action::for_refactoring(listed, &request.refactoring, configured);
    let titled = offered.into_iter().map(|action| (action.title.clone(), action)).collect();
    let answer = |(request, action)| match session.edits_of(action) {
        Ok(edits) => Ok((request, session.apply(program, &edits))),
        Err(gone @ RequestError::ServerGone(_)) => Err(gone),
        Err(error) => Ok((request, error.outcome())),
    };
    let mut selected = offers::select::<code_action::CodeAction>(titled, request, which);
    // Each fix is held to its own contract, even where any fix was asked for.
    for (request, action) in
        selected.iter_mut().filter(|it| it.0.refactoring == code_action::ANY_FIX)
    {
        action.id().into_iter().for_each(|id| request.refactoring = id);
    }
    selected.into_iter().map(answer).collect()
}
