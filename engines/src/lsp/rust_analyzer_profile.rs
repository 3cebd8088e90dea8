//! What the client knows of rust-analyzer in particular: its extensions of the protocol, its
//! options, and the names of its assists. Other servers ignore all of it.

use std::path::{Path, PathBuf};

use gen_lsp_types::{
    InsertTextFormat, LspRequestMethod, MessageDirection, Range, Request,
    TextDocumentPositionParams, WorkspaceEdit,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{lenient, message::ResponseError};

/// What it calls itself in its answer to `initialize`.
pub(super) const NAME: &str = "rust-analyzer";

/// Assists that have been renamed: the id in the newest server, and the one in older servers.
const RENAMED_ASSISTS: [(&str, &str); 7] = [
    ("add-explicit-enum-discriminant", "explicit-enum-discriminant"),
    ("convert-bool-to-enum", "bool-to-enum"),
    ("desugar-try-expr-match", "replace-try-expr-with-match"),
    ("expand-record-rest-pattern", "fill-record-pattern-fields"),
    ("introduce-named-type-parameter", "introduce-named-generic"),
    ("unmerge-imports", "unmerge-use"),
    ("unwrap-branch", "unwrap-block"),
];

/// How the title of each quick fix starts. The server sends a fix with its edit and without its id.
/// The first row that matches counts.
const FIX_TITLES: [(&str, &str); 39] = [
    ("Add .await here", "add-await"),
    ("Add .to_owned() here", "str-ref-to-owned"),
    ("Add assoc item def into trait def", "add-assoc-item-def-into-trait-def"),
    ("Add deref here", "add-deref-here"),
    ("Add field to Record Struct", "add-field-to-record-struct"),
    ("Add field to union", "add-variant-to-union"),
    ("Add let-else block", "add-let-else-block"),
    ("Add reference here", "add-reference-here"),
    ("Add unsafe block", "add-unsafe"),
    ("Change array length to ", "array-length"),
    ("Change it to be mutable", "add-mut"),
    ("Convert JSON to struct", "convert-json-to-struct"),
    ("Convert Unit Struct to Record Struct", "convert-unit-struct-to-record-struct"),
    ("Create field", "create-field"),
    ("Create module at ", "create-module"),
    ("Fill struct fields", "fill-missing-fields"),
    ("Increase field visibility", "increase-field-visibility"),
    ("Insert `mod ", "add-mod-declaration"),
    ("Insert `pub mod ", "add-pub-mod-declaration"),
    ("Insert `pub(crate) mod ", "add-pub-crate-mod-declaration"),
    ("Insert ", "insert-wrapped-unit"),
    ("Make reference mutable", "make-reference-mutable"),
    ("Remove these generics", "remove-generic-args"),
    ("Remove this semicolon", "remove-semicolon"),
    ("Remove unnecessary braces", "remove-braces"),
    ("Remove unnecessary else block", "remove-unnecessary-else"),
    ("Remove unnecessary ", "remove-unnecessary-wrapper"),
    ("Rename to ", "change-case"),
    ("Rename unused ", "unscore-unused-variable-name"),
    ("Replace `_` with ", "typed-hole"),
    ("Replace filter_map(..).next() with ", "replace-with-find-map"),
    ("Replace return <expr>; with ", "remove-trailing-return"),
    ("Use `drop` function", "use-drop-function"),
    ("Use associated func call instead", "method-call-to-assoc-func-call-fix"),
    ("Use parentheses to call the method", "expected-field-found-method-call-fix"),
    ("Use parentheses to call the value", "expected-method-found-field-fix"),
    ("Use struct field shorthand", "use-pat-field-shorthand"),
    ("Use struct shorthand initialization", "use-expr-field-shorthand"),
    ("Wrap in ", "wrap-in-constructor"),
];

/// The id of the quick fix with this `title`.
pub(super) fn fix_id(title: &str) -> Option<&'static str> {
    FIX_TITLES.iter().find(|(start, _)| title.starts_with(start)).map(|(_, id)| *id)
}

/// The `experimental` capabilities of the client. Several assists are offered only to a client that
/// takes snippets, or that groups actions.
pub(super) fn client_capabilities() -> Value {
    json!({
        "serverStatusNotification": true,
        "snippetTextEdit": true,
        "codeActionGroup": true,
        "commands": {"commands": ["rust-analyzer.rename", "rust-analyzer.triggerParameterHints"]},
    })
}

/// The initialization options. `scratch_crates` has the root file and the edition of each crate to
/// load. With `None`, the server loads the user's Cargo project, with its build scripts and macros.
pub(super) fn options(
    std_folder: Option<&Path>,
    scratch_crates: Option<Vec<(PathBuf, &str)>>,
) -> Value {
    let (is_project, std_folder) =
        (scratch_crates.is_none(), std_folder.map(Path::to_string_lossy));
    let mut options = json!({
        "checkOnSave": false,
        "cachePriming": {"enable": false},
        // Older servers offer no quick fix for a diagnostic that is off.
        "diagnostics": {"enable": true, "experimental": {"enable": true}, "styleLints": {"enable": true}},
        "cargo": {"buildScripts": {"enable": is_project}, "sysrootSrc": std_folder},
        "procMacro": {"enable": is_project},
    });
    if let Some(crates) = scratch_crates {
        let entry = |(root, edition): (PathBuf, &str)| {
            let root = root.to_string_lossy();
            json!({"root_module": root, "edition": edition, "deps": [], "display_name": "program"})
        };
        let crates: Value = crates.into_iter().map(entry).collect();
        options["linkedProjects"] = json!([{"sysroot_src": std_folder, "crates": crates}]);
    }
    options
}

/// The parameters of the notification with which it says whether it is ready.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct ServerStatus {
    #[serde(deserialize_with = "lenient::field")]
    quiescent: Option<bool>,
    #[serde(deserialize_with = "lenient::field")]
    health: Option<Health>,
    #[serde(deserialize_with = "lenient::field")]
    message: String,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Health {
    Ok,
    Warning,
    Error,
}

impl ServerStatus {
    pub(super) const METHOD: &str = "experimental/serverStatus";

    /// A server that has sent no status is neither loading nor loaded.
    pub(super) fn is_loading(&self) -> bool {
        self.quiescent == Some(false)
    }

    pub(super) fn is_loaded(&self) -> bool {
        self.quiescent == Some(true)
    }

    /// Why it cannot work, if it says that it cannot.
    pub(super) fn error(&self) -> Option<&str> {
        (self.health == Some(Health::Error)).then_some(&self.message)
    }
}

/// Structural search and replace.
pub(super) enum SsrRequest {}

impl Request for SsrRequest {
    type Params = SsrParams;
    type Result = WorkspaceEdit;
    const METHOD: LspRequestMethod<'static> = LspRequestMethod::new("experimental/ssr");
    const MESSAGE_DIRECTION: MessageDirection = MessageDirection::ClientToServer;
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SsrParams {
    pub(super) query: String,
    pub(super) parse_only: bool,
    /// Where the paths in the query are resolved.
    #[serde(flatten)]
    pub(super) position: TextDocumentPositionParams,
    pub(super) selections: Vec<Range>,
}

/// Whether `error` refuses a rule for search and replace. Only its words tell, because its code is
/// that of an internal error.
pub(super) fn refuses_ssr_rule(method: LspRequestMethod<'_>, error: &ResponseError) -> bool {
    method == SsrRequest::METHOD && error.message.starts_with("Parse error")
}

/// Whether `error` reports a panic that the server caught. No code is set aside for that.
pub(super) fn reports_panic(error: &ResponseError) -> bool {
    error.message.contains("panicked")
}

/// Whether a text edit with this `insertTextFormat` is a snippet. In the protocol itself, only a
/// completion has that field.
pub(super) fn is_snippet(insert_text_format: Option<u8>) -> bool {
    insert_text_format.map(u32::from) == Some(InsertTextFormat::Snippet.into())
}

/// The `data` of a code action.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct CodeActionData {
    /// Such as `extract_function:RefactorExtract:0`.
    #[serde(deserialize_with = "lenient::field")]
    id: Option<String>,
}

impl CodeActionData {
    /// The id of the assist, with hyphens as in the names of refactorings.
    pub(super) fn assist_id(&self) -> Option<String> {
        Some(self.id.as_ref()?.split(':').next()?.replace(['_', ' '], "-"))
    }

    /// The id that the newest server has for the assist.
    pub(super) fn newest_assist_id(&self) -> Option<String> {
        let id = self.assist_id()?;
        let renamed = RENAMED_ASSISTS.iter().find(|(_, older)| *older == id);
        Some(renamed.map_or(id, |(newest, _)| (*newest).to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_part_of_a_status_is_read_by_itself() {
        for (params, is_loading, is_loaded, error) in [
            (json!({"quiescent": false, "health": "ok"}), true, false, None),
            (json!({"quiescent": true, "health": "splendid"}), false, true, None),
            (json!({"quiescent": 1, "health": "error", "message": "no"}), false, false, Some("no")),
            (json!({"health": "error", "message": null}), false, false, Some("")),
            (json!([true]), false, false, None),
        ] {
            let status: ServerStatus = lenient::read(params.clone());
            let found = (status.is_loading(), status.is_loaded(), status.error());
            assert_eq!(found, (is_loading, is_loaded, error), "{params}");
        }
    }
}
