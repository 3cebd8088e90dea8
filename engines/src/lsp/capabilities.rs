//! What the client and the server tell each other that they can do.

use gen_lsp_types::{
    ChangeAnnotationsSupportOptions, ClientCapabilities, ClientCodeActionKindOptions,
    ClientCodeActionLiteralOptions, ClientCodeActionResolveOptions, CodeActionClientCapabilities,
    CodeActionKind, DidChangeWatchedFilesClientCapabilities, FailureHandlingKind,
    GeneralClientCapabilities, PositionEncodingKind, RenameClientCapabilities,
    ResourceOperationKind, TextDocumentClientCapabilities, WindowClientCapabilities,
    WorkspaceClientCapabilities, WorkspaceEditClientCapabilities,
};
use serde::Deserialize;
use serde_json::Value;

use super::{lenient, position::Encoding, rust_analyzer_profile};

/// What editors declare, as far as it bears on which edits a server offers and on their form.
pub(super) fn of_client() -> ClientCapabilities {
    ClientCapabilities {
        general: Some(GeneralClientCapabilities {
            position_encodings: Some(vec![PositionEncodingKind::UTF8, PositionEncodingKind::UTF16]),
            ..Default::default()
        }),
        window: Some(WindowClientCapabilities {
            work_done_progress: Some(true),
            ..Default::default()
        }),
        workspace: Some(for_workspace()),
        text_document: Some(TextDocumentClientCapabilities {
            rename: Some(RenameClientCapabilities {
                honors_change_annotations: Some(true),
                ..Default::default()
            }),
            code_action: Some(for_code_actions()),
            // A server computes no diagnostics for a client that can ask for them and never does.
            diagnostic: Some(Default::default()),
            ..Default::default()
        }),
        experimental: Some(rust_analyzer_profile::client_capabilities()),
        ..Default::default()
    }
}

fn for_workspace() -> WorkspaceClientCapabilities {
    use ResourceOperationKind::{Create, Delete, Rename};
    WorkspaceClientCapabilities {
        apply_edit: Some(true),
        configuration: Some(true),
        // Offering to watch files keeps the server from watching them itself. No events are ever
        // sent, because every file that matters is open.
        did_change_watched_files: Some(DidChangeWatchedFilesClientCapabilities {
            dynamic_registration: Some(true),
            ..Default::default()
        }),
        workspace_edit: Some(WorkspaceEditClientCapabilities {
            document_changes: Some(true),
            resource_operations: Some(vec![Create, Rename, Delete]),
            failure_handling: Some(FailureHandlingKind::Transactional),
            normalizes_line_endings: Some(true),
            change_annotation_support: Some(ChangeAnnotationsSupportOptions {
                groups_on_label: Some(true),
            }),
            ..Default::default()
        }),
        ..Default::default()
    }
}

fn for_code_actions() -> CodeActionClientCapabilities {
    let value_set = vec![
        CodeActionKind::Empty,
        CodeActionKind::QuickFix,
        CodeActionKind::Refactor,
        CodeActionKind::RefactorExtract,
        CodeActionKind::RefactorInline,
        CodeActionKind::RefactorRewrite,
        CodeActionKind::Source,
        CodeActionKind::SourceOrganizeImports,
    ];
    CodeActionClientCapabilities {
        code_action_literal_support: Some(ClientCodeActionLiteralOptions {
            code_action_kind: ClientCodeActionKindOptions { value_set },
        }),
        is_preferred_support: Some(true),
        data_support: Some(true),
        disabled_support: Some(true),
        honors_change_annotations: Some(true),
        resolve_support: Some(ClientCodeActionResolveOptions {
            properties: vec!["edit".to_owned()],
        }),
        ..Default::default()
    }
}

/// The server's answer to `initialize`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct InitializeResult {
    #[serde(deserialize_with = "lenient::field")]
    pub(super) capabilities: ServerCapabilities,
    #[serde(deserialize_with = "lenient::field")]
    pub(super) server_info: ServerInfo,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ServerInfo {
    #[serde(deserialize_with = "lenient::field")]
    pub(super) name: Option<String>,
    #[serde(deserialize_with = "lenient::field")]
    pub(super) version: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct ServerCapabilities {
    #[serde(deserialize_with = "lenient::field")]
    position_encoding: Option<PositionEncodingKind>,
    rename_provider: Capability,
    definition_provider: Capability,
    code_action_provider: Capability,
    #[serde(deserialize_with = "lenient::field")]
    execute_command_provider: ExecuteCommandOptions,
    #[serde(deserialize_with = "lenient::field")]
    experimental: ExperimentalCapabilities,
}

/// A server has a capability unless it leaves it out or gives `false`. Anything else is its options.
#[derive(Default, Deserialize)]
struct Capability(Value);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct CodeActionOptions {
    resolve_provider: Capability,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ExecuteCommandOptions {
    #[serde(deserialize_with = "lenient::list")]
    commands: Vec<Option<String>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ExperimentalCapabilities {
    /// Whether it takes [`rust_analyzer_profile::SsrRequest`].
    ssr: Capability,
}

impl Capability {
    fn is_present(&self) -> bool {
        !matches!(self.0, Value::Null | Value::Bool(false))
    }
}

impl ServerCapabilities {
    pub(super) fn encoding(&self) -> Encoding {
        match self.position_encoding {
            Some(PositionEncodingKind::UTF8) => Encoding::Utf8,
            _ => Encoding::Utf16,
        }
    }

    pub(super) fn can_rename(&self) -> bool {
        self.rename_provider.is_present()
    }

    pub(super) fn can_find_definitions(&self) -> bool {
        self.definition_provider.is_present()
    }

    pub(super) fn can_search_and_replace(&self) -> bool {
        self.experimental.ssr.is_present()
    }

    pub(super) fn can_list_code_actions(&self) -> bool {
        self.code_action_provider.is_present()
    }

    pub(super) fn can_resolve_code_actions(&self) -> bool {
        let options: CodeActionOptions = lenient::read(self.code_action_provider.0.clone());
        options.resolve_provider.is_present()
    }

    pub(super) fn can_execute(&self, command: &str) -> bool {
        self.execute_command_provider.commands.iter().flatten().any(|it| it == command)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn abilities(capabilities: Value) -> Vec<&'static str> {
        let answer = json!({"serverInfo": 5, "capabilities": capabilities});
        let server = lenient::read::<InitializeResult>(answer).capabilities;
        let all = [
            ("rename", server.can_rename()),
            ("list", server.can_list_code_actions()),
            ("resolve", server.can_resolve_code_actions()),
            ("ssr", server.can_search_and_replace()),
            ("tidy", server.can_execute("tidy")),
            ("utf-8", matches!(server.encoding(), Encoding::Utf8)),
        ];
        all.into_iter().filter(|(_, has)| *has).map(|(name, _)| name).collect()
    }

    #[test]
    fn an_odd_capability_does_not_hide_the_others() {
        for (capabilities, expected) in [
            (json!(null), &[][..]),
            (json!({"renameProvider": false, "codeActionProvider": null}), &[]),
            (json!({"renameProvider": "yes", "hoverProvider": 7, "experimental": 1}), &["rename"]),
            (json!({"codeActionProvider": true, "positionEncoding": 8}), &["list"]),
            (json!({"codeActionProvider": {"resolveProvider": {}}}), &["list", "resolve"]),
            (json!({"executeCommandProvider": {"commands": [1, "tidy"]}}), &["tidy"]),
            (
                json!({"experimental": {"ssr": true}, "positionEncoding": "utf-8"}),
                &["ssr", "utf-8"],
            ),
        ] {
            assert_eq!(abilities(capabilities.clone()), expected, "{capabilities}");
        }
    }
}
