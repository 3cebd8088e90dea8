//! A running server: how it is started, and each thing that it can be asked.

use std::time::{Duration, Instant};

use astgen_core::{EngineSetup, Fault, Outcome, Program, Target};
use astgen_process::ScratchFolder;
use gen_lsp_types::{
    ClientInfo, CodeActionContext, CodeActionParams, CodeActionRequest, CodeActionResolveRequest,
    CodeActionTriggerKind, DefinitionParams, DefinitionRequest, ExecuteCommandRequest, HoverParams,
    HoverRequest, InitializeParams, InitializeRequest, InitializedNotification, InitializedParams,
    LspRequestMethod, MessageDirection, Range, RenameParams, RenameRequest, Request,
    TextDocumentIdentifier, TextDocumentPositionParams, WorkspaceFolder,
    WorkspaceFoldersInitializeParams,
};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{
    capabilities::{self, InitializeResult, ServerCapabilities},
    code_action::CodeAction,
    connection::{Connection, RequestError},
    documents::Documents,
    lenient,
    position::Position,
    rust_analyzer_profile::{self, SsrParams, SsrRequest},
    settings::{self, ServerSettings},
    workspace_edit::{self, UncheckedEdit},
};
use crate::{std_check, std_folder};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
/// The client waits this many times the run's time limit. The run itself ends a request that hangs,
/// and can tell a hang from a slow machine, so the client must not give up first.
const TIMEOUT_FACTOR: u32 = 8;

/// A server that is ready for requests.
pub(super) struct Session {
    connection: Connection,
    documents: Documents,
    pub(super) capabilities: ServerCapabilities,
    /// Its name and its version.
    pub(super) version: String,
    /// The server reads std from here for as long as it runs.
    _std_folder: Option<ScratchFolder>,
}

impl Session {
    /// Starts the server, waits until it is ready, and checks that rust-analyzer understands std.
    pub(super) fn start(settings: &ServerSettings, setup: &EngineSetup) -> Result<Session, Fault> {
        let documents = Documents::new(setup)?;
        let std = setup.std_source.as_deref().map(std_folder::without_manifest).transpose()?;
        let mut options = rust_analyzer_profile::options(
            std.as_ref().map(ScratchFolder::path),
            documents.scratch_crates(),
        );
        settings::merge(&mut options, &settings.options);

        let invocation = &settings.invocation;
        let timeout = setup.timeout.unwrap_or(DEFAULT_TIMEOUT).saturating_mul(TIMEOUT_FACTOR);
        let mut server = invocation.command(str::to_owned);
        server.envs(setup.project.iter().map(|it| ("CARGO_TARGET_DIR", &it.builds)));
        let mut connection = Connection::open(server, options.clone(), timeout)
            .map_err(|it| invocation.cannot_run(&it))?;
        let not_ready = |error: RequestError| {
            let reason = match error.outcome() {
                Outcome::Crashed { message, .. } | Outcome::Refused(message) => message,
                _ => format!(
                    "it was not ready after {timeout:?}, which is {TIMEOUT_FACTOR} times --timeout"
                ),
            };
            Fault::Engine(format!("`{}` did not start: {}", invocation.program(), reason.trim()))
        };

        let start = Instant::now();
        // The user's capabilities may be any JSON, so they are merged in after the typed ones.
        let mut params = json!(initialize_params(&documents, options));
        settings::merge(&mut params["capabilities"], &settings.capabilities);
        let answer =
            connection.request_verbatim::<InitializeRequest>(&params).map_err(not_ready)?;
        let InitializeResult { capabilities, server_info } = lenient::read(answer);
        connection.notify::<InitializedNotification>(&InitializedParams {});
        let version = server_info.name.iter().chain(&server_info.version).join(" ");
        let mut session =
            Session { connection, documents, capabilities, version, _std_folder: std };

        if server_info.name.as_deref() == Some(rust_analyzer_profile::NAME) {
            if setup.std_source.is_none() {
                return Err(std_folder::missing("over LSP, rust-analyzer"));
            }
            session.wait_for_rust_analyzer(start).map_err(not_ready)?;
            let (program, variable) = std_check::program(setup);
            session.show(&program)?;
            let hover = session.hover_text(&program, &variable).map_err(not_ready)?;
            if !hover.contains(&format!("n: {}", std_check::TYPE)) {
                return Err(std_check::failed(setup));
            }
        } else {
            session.wait_for_any_server(start).map_err(not_ready)?;
        }
        Ok(session)
    }

    fn wait_for_rust_analyzer(&mut self, start: Instant) -> Result<(), RequestError> {
        self.connection.wait_until(start, |it| it.status().is_loaded())?;
        self.connection.status().error().map_or(Ok(()), |it| Err(RequestError::Refused(it.into())))
    }

    /// The protocol has no message for being ready. But by the time that a server has answered one
    /// more request, it has announced any work that it began at its start, and we wait for that.
    fn wait_for_any_server(&mut self, start: Instant) -> Result<(), RequestError> {
        match self.connection.request::<PingRequest>(&Map::new()) {
            Err(gone @ RequestError::ServerGone(_)) => Err(gone),
            _ => self.connection.wait_until(start, |it| !it.is_busy()),
        }
    }

    /// If not, `program` needs a new server.
    pub(super) fn can_show(&self, program: &Program) -> bool {
        self.documents.can_show(program)
    }

    /// Makes `program` the one that the following requests are about.
    pub(super) fn show(&mut self, program: &Program) -> Result<(), Fault> {
        self.documents.show(program, &mut self.connection)
    }

    /// What an editor would make of `program` with `edits`.
    pub(super) fn apply(&self, program: &Program, edits: &[UncheckedEdit]) -> Outcome {
        workspace_edit::apply(program, edits, &self.documents, self.capabilities.encoding())
    }

    /// `None` if there is nothing to rename at `target`, or if the server cannot rename at all.
    pub(super) fn rename(
        &mut self,
        program: &Program,
        target: &Target,
        new_name: &str,
    ) -> Result<Option<UncheckedEdit>, RequestError> {
        if !self.capabilities.can_rename() {
            return Ok(None);
        }
        let params = RenameParams {
            new_name: new_name.to_owned(),
            text_document_position_params: self.position(program, target),
            work_done_progress_params: Default::default(),
        };
        self.connection.request::<RenameRequest>(&params).map(UncheckedEdit::unless_null)
    }

    /// `None` if the server gives no edit, or if it has no structural search and replace.
    pub(super) fn search_and_replace(
        &mut self,
        program: &Program,
        target: &Target,
        rule: &str,
    ) -> Result<Option<UncheckedEdit>, RequestError> {
        if !self.capabilities.can_search_and_replace() {
            return Ok(None);
        }
        let params = SsrParams {
            query: rule.to_owned(),
            parse_only: false,
            position: self.position(program, target),
            selections: vec![self.range(program, target)],
        };
        self.connection.request::<SsrRequest>(&params).map(UncheckedEdit::unless_null)
    }

    pub(super) fn code_actions(
        &mut self,
        program: &Program,
        target: &Target,
    ) -> Result<Vec<CodeAction>, RequestError> {
        if !self.capabilities.can_list_code_actions() {
            return Ok(Vec::new());
        }
        let params = CodeActionParams {
            text_document: self.document(target),
            range: self.range(program, target),
            context: CodeActionContext {
                trigger_kind: Some(CodeActionTriggerKind::Invoked),
                ..Default::default()
            },
            work_done_progress_params: Default::default(),
            partial_result_params: Default::default(),
        };
        match self.connection.request::<CodeActionRequest>(&params)? {
            Value::Array(actions) => Ok(actions.into_iter().map(CodeAction::listed).collect()),
            Value::Null => Ok(Vec::new()),
            _ => Err(RequestError::ServerFault(Outcome::BadEdit(
                "its code actions are not a list".to_owned(),
            ))),
        }
    }

    /// The edit of `action`, and then those that its command makes.
    pub(super) fn edits_of(
        &mut self,
        mut action: CodeAction,
    ) -> Result<Vec<UncheckedEdit>, RequestError> {
        if let Some(reason) = action.reason_for_being_disabled() {
            return Err(RequestError::Refused(reason));
        }
        let lacks_edit = action.edit.is_none() && !action.is_bare_command;
        if lacks_edit && self.capabilities.can_resolve_code_actions() {
            let answer =
                self.connection.request_verbatim::<CodeActionResolveRequest>(&action.original)?;
            action = CodeAction::resolved(answer);
        }
        let mut edits = Vec::from_iter(action.edit);
        // Any other command is for the editor, such as to start a rename of what was extracted.
        if let Some(command) = action.command.filter(|it| self.capabilities.can_execute(&it.name)) {
            self.connection.request_verbatim::<ExecuteCommandRequest>(&json!(command))?;
            edits.extend(self.connection.take_pushed_edits().into_iter().map(UncheckedEdit::new));
        }
        Ok(edits)
    }

    /// Where the name at `target` is defined, if that is within `program`.
    pub(super) fn definition(
        &mut self,
        program: &Program,
        target: &Target,
    ) -> Result<Option<Target>, RequestError> {
        if !self.capabilities.can_find_definitions() {
            return Ok(None);
        }
        let params = DefinitionParams {
            text_document_position_params: self.position(program, target),
            work_done_progress_params: Default::default(),
            partial_result_params: Default::default(),
        };
        let location = Location::first_in(self.connection.request::<DefinitionRequest>(&params)?);
        Ok(location.and_then(|Location { uri, range }| {
            let path = self.documents.path(&uri)?;
            let offset = self.capabilities.encoding().offset(program.file(&path)?, range?.start)?;
            Some(Target::cursor(path, offset))
        }))
    }

    /// The contents of the hover as JSON text, which can be searched whatever their form.
    fn hover_text(&mut self, program: &Program, target: &Target) -> Result<String, RequestError> {
        let params = HoverParams {
            text_document_position_params: self.position(program, target),
            work_done_progress_params: Default::default(),
        };
        let hover: Hover = lenient::read(self.connection.request::<HoverRequest>(&params)?);
        Ok(hover.contents.to_string())
    }

    fn document(&self, target: &Target) -> TextDocumentIdentifier {
        TextDocumentIdentifier { uri: self.documents.uri(&target.file) }
    }

    fn range(&self, program: &Program, target: &Target) -> Range {
        let text = program.file(&target.file).unwrap_or_default();
        let position = |offset| self.capabilities.encoding().position(text, offset).into();
        Range { start: position(target.range.start), end: position(target.range.end) }
    }

    fn position(&self, program: &Program, target: &Target) -> TextDocumentPositionParams {
        let position = self.range(program, target).start;
        TextDocumentPositionParams { text_document: self.document(target), position }
    }
}

fn initialize_params(documents: &Documents, options: Value) -> InitializeParams {
    let folder = WorkspaceFolder { uri: documents.root_uri(), name: "program".to_owned() };
    #[expect(deprecated, reason = "some servers read only `root_uri`")]
    InitializeParams {
        process_id: std::process::id().try_into().ok(),
        client_info: Some(ClientInfo {
            name: "astgen".to_owned(),
            version: Some(env!("CARGO_PKG_VERSION").to_owned()),
        }),
        root_uri: Some(documents.root_uri()),
        workspace_folders_initialize_params: WorkspaceFoldersInitializeParams {
            workspace_folders: Some(vec![folder].into()),
        },
        capabilities: capabilities::of_client(),
        initialization_options: Some(options),
        ..Default::default()
    }
}

/// A request that no server knows. The protocol requires that it be answered, with an error.
enum PingRequest {}

impl Request for PingRequest {
    type Params = Map<String, Value>;
    type Result = ();
    const METHOD: LspRequestMethod<'static> = LspRequestMethod::new("$/astgen/ping");
    const MESSAGE_DIRECTION: MessageDirection = MessageDirection::ClientToServer;
}

#[derive(Default, Deserialize)]
struct Hover {
    contents: Value,
}

#[derive(Deserialize)]
struct Location {
    uri: String,
    #[serde(deserialize_with = "lenient::field")]
    range: Option<RangeStart>,
}

#[derive(Deserialize)]
struct RangeStart {
    start: Position,
}

impl Location {
    /// `answer` is one location or a list of them.
    fn first_in(answer: Value) -> Option<Location> {
        match answer {
            Value::Array(locations) => lenient::read(locations.into_iter().next()?),
            location => lenient::read(location),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_definition_is_one_location_or_the_first_of_a_list() {
        let at = |uri| json!({"uri": uri, "range": {"start": {"line": 1, "character": 2}}});
        for (answer, uri) in [
            (at("a"), Some("a")),
            (json!([at("b"), 5]), Some("b")),
            (json!([]), None),
            (json!(null), None),
        ] {
            assert_eq!(Location::first_in(answer).map(|it| it.uri).as_deref(), uri);
        }
    }
}
