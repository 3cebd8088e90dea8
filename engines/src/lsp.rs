//! Any language server over standard input and output, by LSP 3.17 and rust-analyzer's extensions.

mod action;
mod connection;
mod documents;
mod handshake;
mod position;
mod snippet;
mod workspace_edit;

use std::{collections::BTreeMap, mem, path::PathBuf};

use astgen_core::{Engine, EngineSetup, Fault, Offers, Outcome, Program, Request, Step, Target};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::{
    Invocation, encapsulate,
    habitual_warnings::HabitualWarnings,
    offers::{self, Take},
};
pub use action::Action;
use connection::Failed;
use handshake::Session;

/// How to start a language server, and what to ask of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ServerSettings {
    /// The server.
    pub invocation: Invocation,
    /// Laid over astgen's own initialization options.
    pub options: Value,
    /// Laid over astgen's own client capabilities.
    pub capabilities: Value,
    /// The code action of each refactoring that the server knows by another name.
    pub actions: BTreeMap<String, Action>,
    /// The std source, if this server needs another than the run's.
    pub std_source: Option<PathBuf>,
}

impl ServerSettings {
    /// Settings that suit rust-analyzer.
    pub fn new(invocation: Invocation) -> Self {
        ServerSettings {
            invocation,
            options: Value::Null,
            capabilities: Value::Null,
            actions: BTreeMap::new(),
            std_source: None,
        }
    }
}

/// An engine that is a language server. Its edits are applied in memory, never on disk.
pub struct LanguageServer {
    settings: ServerSettings,
    setup: EngineSetup,
    version: String,
    /// `None` after the server has died or hung, until it is needed again.
    session: Option<Session>,
    habitual: HabitualWarnings,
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
            habitual: HabitualWarnings::default(),
        })
    }

    /// Shows `program` to the server and lets `work` ask about it.
    fn with_program<T>(
        &mut self,
        program: &Program,
        mut work: impl FnMut(&mut Session, &ServerSettings) -> Result<T, Failed>,
    ) -> Result<Result<T, Outcome>, Fault> {
        loop {
            let running = self.session.take().filter(|it| it.documents.can_show(program));
            let is_fresh = running.is_none();
            let mut session =
                running.map_or_else(|| Session::start(&self.settings, &self.setup), Ok)?;
            session.documents.show(program, &mut session.connection)?;
            let answer = work(&mut session, &self.settings);
            match answer {
                // It may have died of an earlier request.
                Err(Failed::Gone(Outcome::Crashed { .. })) if !is_fresh => continue,
                Err(Failed::Gone(_)) => {}
                _ => self.session = Some(session),
            }
            return Ok(answer.map_err(Failed::outcome));
        }
    }

    /// The outcome of each offer that is taken, with all of the server's warnings.
    fn ask(
        &mut self,
        program: &Program,
        request: &Request,
        take: Take,
    ) -> Result<Vec<(Request, Outcome)>, Fault> {
        let answers = self.with_program(program, |session, settings| {
            let wanted = settings.actions.get(&request.refactoring);
            let edits = match (&request.new_name, &request.rule, wanted) {
                (Some(name), _, None) if request.is_rename() => {
                    session.rename(program, &request.target, name)?
                }
                (_, Some(rule), None) if request.refactoring == "ssr" => {
                    session.replace(program, &request.target, rule)?
                }
                _ => return session.act(program, request, wanted, take),
            };
            let outcome = edits.map(|edits| workspace_edit::apply(session, program, &edits));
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

    fn operate(
        &mut self,
        program: &Program,
        request: &Request,
        take: Take,
    ) -> Result<Vec<(Request, Outcome)>, Fault> {
        let mut answers = self.ask(program, request, take)?;
        if answers.iter().any(|(_, outcome)| outcome.warning().is_some()) {
            let (mut habitual, setup) = (mem::take(&mut self.habitual), self.setup.clone());
            for (_, outcome) in &mut answers {
                habitual.remove(outcome, request, &setup, |program, request| {
                    Ok(match offers::first(self.ask(program, request, Take::First)?) {
                        Outcome::Applied { warnings, .. } => warnings,
                        _ => Vec::new(),
                    })
                })?;
            }
            self.habitual = habitual;
        }
        Ok(answers)
    }

    fn answer(
        &mut self,
        program: &Program,
        request: &Request,
        take: Take,
    ) -> Result<Vec<(Request, Outcome)>, Fault> {
        if request.refactoring == encapsulate::NAME
            && !self.settings.actions.contains_key(encapsulate::NAME)
        {
            return Ok(vec![(request.clone(), self.encapsulate(program, &request.target)?)]);
        }
        self.operate(program, request, take)
    }

    fn encapsulate(&mut self, program: &Program, target: &Target) -> Result<Outcome, Fault> {
        let declaration = if encapsulate::is_declaration(program, target) {
            Ok(Some(target.clone()))
        } else {
            self.with_program(program, |session, _| session.definition(program, target))?
        };
        // Without search and replace, the recipe would stop halfway and pass for a whole.
        let can_replace = self.session.as_ref().is_none_or(|it| it.has("/experimental/ssr"));
        let declaration = match declaration {
            Ok(Some(declaration)) if can_replace => declaration,
            other => return Ok(other.err().unwrap_or(Outcome::Composed(Vec::new()))),
        };
        let mut fault = None;
        let outcome = encapsulate::follow_recipe(program, &declaration, &mut |program, request| {
            self.operate(program, request, Take::First)
                .map_or_else(|it| Outcome::Refused(fault.insert(it).to_string()), offers::first)
        });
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
        self.answer(program, request, Take::First).map(offers::first)
    }

    fn refactor_each_offer(
        &mut self,
        batch: &[(&Program, &Request)],
    ) -> Result<Vec<Vec<Step>>, Fault> {
        let steps = |&(program, request): &(&Program, &Request)| {
            Ok(offers::steps(program, request, self.answer(program, request, Take::All)?))
        };
        batch.iter().map(steps).collect()
    }

    fn offers(&mut self, program: &Program, target: &Target) -> Result<Offers, Fault> {
        let names = self.with_program(program, |session, settings| {
            let offered = action::list(session, program, target)?;
            let enabled = offered.iter().filter(|it| it["disabled"].is_null());
            Ok(enabled.map(|it| action::name(it, &settings.actions)).unique().collect())
        })?;
        Ok(names.map_or_else(Offers::Failed, Offers::Listed))
    }
}

impl Session {
    /// Carries out code actions. A fault in one costs only that one, unless the server is gone.
    fn act(
        &mut self,
        program: &Program,
        request: &Request,
        wanted: Option<&Action>,
        take: Take,
    ) -> Result<Vec<(Request, Outcome)>, Failed> {
        let offered = action::offered(self, program, request, wanted)?;
        let answer = |(request, offer)| match action::carry_out(self, offer) {
            Ok(edits) => Ok((request, workspace_edit::apply(self, program, &edits))),
            Err(gone @ Failed::Gone(_)) => Err(gone),
            Err(failed) => Ok((request, failed.outcome())),
        };
        offers::select(offered, request, take).into_iter().map(answer).collect()
    }

    /// This and the next give workspace edits, or `None` if there is nothing to do there.
    fn rename(
        &mut self,
        program: &Program,
        target: &Target,
        name: &str,
    ) -> Result<Option<Vec<Value>>, Failed> {
        let mut params = self.place(program, target);
        params["newName"] = json!(name);
        self.edit_from("/renameProvider", "textDocument/rename", params)
    }

    fn replace(
        &mut self,
        program: &Program,
        target: &Target,
        rule: &str,
    ) -> Result<Option<Vec<Value>>, Failed> {
        let mut params = self.place(program, target);
        (params["query"], params["parseOnly"]) = (json!(rule), json!(false));
        params["selections"] = json!([self.range(program, target)]);
        self.edit_from("/experimental/ssr", "experimental/ssr", params)
    }

    fn edit_from(
        &mut self,
        capability: &str,
        method: &str,
        params: Value,
    ) -> Result<Option<Vec<Value>>, Failed> {
        if !self.has(capability) {
            return Ok(None);
        }
        Ok(Some(self.connection.request(method, &params)?)
            .filter(|it| !it.is_null())
            .map(|it| vec![it]))
    }

    fn definition(&mut self, program: &Program, target: &Target) -> Result<Option<Target>, Failed> {
        if !self.has("/definitionProvider") {
            return Ok(None);
        }
        let found =
            self.connection.request("textDocument/definition", &self.place(program, target))?;
        let location = found.get(0).unwrap_or(&found);
        let place = || {
            let path = self.documents.path(location["uri"].as_str()?)?;
            let start = serde_json::from_value(location["range"]["start"].clone()).ok()?;
            let offset = self.encoding.offset(program.file(&path)?, start)?;
            Some(Target::cursor(path, offset))
        };
        Ok(place())
    }

    fn range(&self, program: &Program, target: &Target) -> Value {
        let text = program.file(&target.file).unwrap_or_default();
        json!({"start": self.encoding.position(text, target.range.start), "end": self.encoding.position(text, target.range.end)})
    }

    fn place(&self, program: &Program, target: &Target) -> Value {
        json!({"textDocument": {"uri": self.documents.uri(&target.file)}, "position": self.range(program, target)["start"]})
    }
}
