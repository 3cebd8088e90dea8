//! A client for a server that does all its work in commands of its own, whatever the language.

use std::{io, path::Path, process::Command, time::Duration};

use astgen_core::{Outcome, Program};
use gen_lsp_types::{
    ExecuteCommandRequest, InitializeRequest, InitializedNotification, InitializedParams,
};
use serde_json::{Value, json};

use super::{
    connection::{Connection, RequestError},
    documents::Documents,
    position::Encoding,
    workspace_edit::{self, UncheckedEdit},
};

/// A running server, which is killed when this is dropped. An error is the crash, hang or refusal
/// that took the place of an answer.
pub struct CommandClient(Connection);

impl CommandClient {
    /// Starts `server`. Each answer may take `timeout`.
    pub fn spawn(server: Command, timeout: Duration) -> io::Result<CommandClient> {
        Connection::open(server, Value::Null, timeout).map(CommandClient)
    }

    /// Changes how long an answer may take.
    pub fn set_timeout(&mut self, timeout: Duration) {
        self.0.set_timeout(timeout);
    }

    /// Greets the server, with its own `options` and no folder to work in.
    pub fn initialize(&mut self, options: Value) -> Result<(), Outcome> {
        let edits =
            json!({"documentChanges": true, "resourceOperations": ["create", "rename", "delete"]});
        let params = json!({
            "processId": null,
            "rootUri": null,
            "capabilities": {"workspace": {"workspaceEdit": edits}},
            "initializationOptions": options,
        });
        self.0.request_verbatim::<InitializeRequest>(&params).map_err(RequestError::outcome)?;
        self.0.notify::<InitializedNotification>(&InitializedParams {});
        Ok(())
    }

    /// The result of one of the server's commands.
    pub fn execute(&mut self, command: &str, arguments: &[Value]) -> Result<Value, Outcome> {
        let params = json!({"command": command, "arguments": arguments});
        self.0.request_verbatim::<ExecuteCommandRequest>(&params).map_err(RequestError::outcome)
    }

    /// What a workspace edit, with positions in UTF-16, makes of the `program` in `folder`.
    pub fn apply(program: &Program, folder: &Path, edit: Value) -> Outcome {
        let (edits, documents) = ([UncheckedEdit::new(edit)], Documents::in_folder(folder));
        workspace_edit::apply(program, &edits, &documents, Encoding::Utf16)
    }
}
