//! Starts a server, and makes sure that it is ready and understands std.

use std::time::{Duration, Instant};

use astgen_core::{EngineSetup, Fault, Outcome};
use astgen_process::ScratchFolder;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    ServerSettings,
    connection::{Connection, Failed},
    documents::Documents,
    position::Encoding,
};
use crate::{canary, std_folder};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
/// How many times the time limit the server is waited for. A run ends a request that hangs sooner,
/// and knows when the machine is to blame.
const PATIENCE: u32 = 8;

/// A server that is ready.
pub(super) struct Session {
    pub(super) connection: Connection,
    pub(super) documents: Documents,
    pub(super) encoding: Encoding,
    pub(super) capabilities: Value,
    pub(super) version: String,
    _library: Option<ScratchFolder>,
}

impl Session {
    pub(super) fn start(settings: &ServerSettings, setup: &EngineSetup) -> Result<Session, Fault> {
        let documents = Documents::new(setup)?;
        let library = setup.std_source.as_deref().map(std_folder::without_manifest).transpose()?;
        let mut options = options(setup, &documents, library.as_ref());
        overlay(&mut options, &settings.options);
        let mut capabilities = capabilities();
        overlay(&mut capabilities, &settings.capabilities);

        let (invocation, timeout) =
            (&settings.invocation, setup.timeout.unwrap_or(DEFAULT_TIMEOUT));
        let patience = timeout.saturating_mul(PATIENCE);
        let mut server = invocation.command(str::to_owned);
        server.envs(setup.project.iter().map(|it| ("CARGO_TARGET_DIR", &it.builds)));
        let mut connection = Connection::open(server, options.clone(), patience)
            .map_err(|it| invocation.cannot_run(&it))?;
        let not_ready = |failed: Failed| {
            let reason = match failed.outcome() {
                Outcome::Crashed { message, .. } | Outcome::Refused(message) => message,
                _ => format!(
                    "it was not ready after {patience:?}, which is {PATIENCE} times --timeout"
                ),
            };
            Fault::Engine(format!("`{}` did not start: {}", invocation.program(), reason.trim()))
        };

        let (start, root) = (Instant::now(), documents.root_uri());
        let params = json!({
            "processId": std::process::id(),
            "clientInfo": {"name": "astgen", "version": env!("CARGO_PKG_VERSION")},
            "rootUri": root,
            "workspaceFolders": [{"uri": root, "name": "program"}],
            "capabilities": capabilities,
            "initializationOptions": options,
        });
        let server = connection.request("initialize", &params).map_err(not_ready)?;
        connection.notify("initialized", &json!({}));
        let mut session = Session {
            connection,
            documents,
            encoding: Encoding::named(server["capabilities"]["positionEncoding"].as_str()),
            capabilities: server["capabilities"].clone(),
            version: ["name", "version"]
                .iter()
                .filter_map(|key| server["serverInfo"][key].as_str())
                .join(" "),
            _library: library,
        };

        let (program, place) = canary::program(setup);
        if server["serverInfo"]["name"] == "rust-analyzer" {
            setup
                .std_source
                .as_ref()
                .ok_or_else(|| std_folder::missing("over LSP, rust-analyzer"))?;
            session
                .connection
                .wait_until(start, |it| it.status["quiescent"] == true)
                .map_err(not_ready)?;
            if session.connection.status["health"] == "error" {
                let said = session.connection.status["message"].as_str().unwrap_or_default();
                return Err(not_ready(Failed::Declined(said.to_owned())));
            }
            session.documents.show(&program, &mut session.connection)?;
            let params = session.place(&program, &place);
            let hover =
                session.connection.request("textDocument/hover", &params).map_err(not_ready)?;
            if !hover["contents"].to_string().contains(&format!("n: {}", canary::TYPE)) {
                return Err(canary::failed(setup));
            }
        } else {
            // The protocol has no word for ready. Every server must refuse this request, and by
            // then it has announced whatever work it began.
            if let Err(gone @ Failed::Gone(_)) =
                session.connection.request("$/astgen/ping", &json!({}))
            {
                return Err(not_ready(gone));
            }
            session.connection.wait_until(start, |it| !it.is_busy()).map_err(not_ready)?;
        }

        Ok(session)
    }

    /// Whether the server has the capability at the JSON pointer `capability`.
    pub(super) fn has(&self, capability: &str) -> bool {
        self.capabilities.pointer(capability).is_some_and(|it| !it.is_null() && *it != false)
    }
}

/// What editors declare, as far as it bears on which edits a server offers and on their form.
fn capabilities() -> Value {
    let kinds = [
        "",
        "quickfix",
        "refactor",
        "refactor.extract",
        "refactor.inline",
        "refactor.rewrite",
        "source",
        "source.organizeImports",
    ];
    json!({
        "general": {"positionEncodings": ["utf-8", "utf-16"]},
        "window": {"workDoneProgress": true},
        "workspace": {
            "applyEdit": true,
            "configuration": true,
            // We send no events: open files are the truth. This keeps the server's own watcher off.
            "didChangeWatchedFiles": {"dynamicRegistration": true},
            "workspaceEdit": {
                "documentChanges": true,
                "resourceOperations": ["create", "rename", "delete"],
                "failureHandling": "transactional",
                "normalizesLineEndings": true,
                "changeAnnotationSupport": {"groupsOnLabel": true},
            },
        },
        "textDocument": {
            "rename": {"honorsChangeAnnotations": true},
            "codeAction": {
                "codeActionLiteralSupport": {"codeActionKind": {"valueSet": kinds}},
                "isPreferredSupport": true,
                "dataSupport": true,
                "disabledSupport": true,
                "honorsChangeAnnotations": true,
                "resolveSupport": {"properties": ["edit"]},
            },
        },
        // Several assists are offered only to a client that takes snippets, or that groups actions.
        "experimental": {
            "serverStatusNotification": true,
            "snippetTextEdit": true,
            "codeActionGroup": true,
            "commands": {"commands": ["rust-analyzer.rename", "rust-analyzer.triggerParameterHints"]},
        },
    })
}

/// rust-analyzer's options. Other servers pass over them.
fn options(setup: &EngineSetup, documents: &Documents, library: Option<&ScratchFolder>) -> Value {
    let (is_project, library) = (setup.project.is_some(), library.map(ScratchFolder::path));
    let mut options = json!({
        "checkOnSave": false,
        "cachePriming": {"enable": false},
        "diagnostics": {"enable": false},
        "cargo": {"buildScripts": {"enable": is_project}, "sysrootSrc": library},
        "procMacro": {"enable": is_project},
    });
    if !is_project {
        options["linkedProjects"] = json!([{"sysroot_src": library, "crates": documents.crates()}]);
    }
    options
}

fn overlay(base: &mut Value, over: &Value) {
    match (base, over) {
        (Value::Object(base), Value::Object(over)) => {
            over.iter()
                .for_each(|(key, value)| overlay(base.entry(key).or_insert(Value::Null), value));
        }
        (_, Value::Null) => {}
        (base, _) => *base = over.clone(),
    }
}
