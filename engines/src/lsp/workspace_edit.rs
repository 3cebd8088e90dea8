//! Applies a server's `WorkspaceEdit` to a program in memory.
//!
//! The edit is read into types of our own, because those of `gen-lsp-types` lose what matters here:
//! the annotation of a text edit, rust-analyzer's mark for a snippet, and the order of the files.
//! serde puts the names of these types into its errors, and so into the ids of findings.

use std::collections::BTreeMap;

use astgen_core::{Outcome, Program};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use super::{
    documents::Documents,
    position::{Encoding, Position},
    rust_analyzer_profile, snippet,
};
use crate::edit;

/// What a server gave as a workspace edit. It is read only when it is applied, so that a malformed
/// one spoils only its own code action.
#[derive(Debug, Deserialize)]
pub(super) struct UncheckedEdit(Value);

impl UncheckedEdit {
    pub(super) fn new(json: Value) -> Self {
        UncheckedEdit(json)
    }

    pub(super) fn unless_null(json: Value) -> Option<Self> {
        (!json.is_null()).then_some(UncheckedEdit(json))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WorkspaceEdit {
    changes: Option<BTreeMap<String, Vec<TextEdit>>>,
    document_changes: Option<Vec<DocumentChange>>,
    change_annotations: Option<BTreeMap<String, Annotation>>,
}

#[derive(Deserialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
#[serde(expecting = "data did not match any variant of untagged enum Change")]
enum DocumentChange {
    Text { text_document: Document, edits: Vec<TextEdit> },
    Rename { old_uri: String, new_uri: String, options: Option<FileOptions> },
    CreateOrDelete { kind: String, uri: String, options: Option<FileOptions> },
}

#[derive(Deserialize)]
struct Document {
    uri: String,
    version: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct FileOptions {
    overwrite: Option<bool>,
    ignore_if_exists: Option<bool>,
    ignore_if_not_exists: Option<bool>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TextEdit {
    range: Range,
    new_text: String,
    insert_text_format: Option<u8>,
}

#[derive(Deserialize)]
struct Range {
    start: Position,
    end: Position,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Annotation {
    label: String,
    needs_confirmation: Option<bool>,
}

pub(super) fn apply(
    program: &Program,
    edits: &[UncheckedEdit],
    documents: &Documents,
    encoding: Encoding,
) -> Outcome {
    let mut editor = Editor {
        documents,
        encoding,
        original: program,
        program: program.clone(),
        warnings: Vec::new(),
    };
    match edits.iter().try_for_each(|edit| editor.apply(edit)) {
        Ok(()) => Outcome::Applied { program: editor.program, warnings: editor.warnings },
        Err(reason) => Outcome::BadEdit(reason),
    }
}

/// The annotations that the edits and file operations of a workspace edit refer to, at any depth.
fn annotation_ids(edit: &Value) -> Vec<&str> {
    match edit {
        Value::Array(parts) => parts.iter().flat_map(annotation_ids).collect(),
        Value::Object(parts) => edit["annotationId"]
            .as_str()
            .into_iter()
            .chain(parts.values().flat_map(annotation_ids))
            .collect(),
        _ => Vec::new(),
    }
}

struct Editor<'a> {
    documents: &'a Documents,
    encoding: Encoding,
    original: &'a Program,
    program: Program,
    warnings: Vec<String>,
}

impl Editor<'_> {
    fn apply(&mut self, UncheckedEdit(edit): &UncheckedEdit) -> Result<(), String> {
        let (used, edit) = (annotation_ids(edit), WorkspaceEdit::deserialize(edit));
        let edit = edit.map_err(|error| format!("it is no `WorkspaceEdit`: {error}"))?;
        // An annotation counts only if an edit refers to it: rust-analyzer always defines one for
        // edits outside the workspace, whether or not there are any.
        let annotations = edit
            .change_annotations
            .into_iter()
            .flatten()
            .filter(|(id, _)| used.contains(&id.as_str()))
            .map(|(_, it)| it);
        self.warnings.extend(
            annotations.filter(|it| it.needs_confirmation == Some(true)).map(|it| it.label),
        );
        match edit.document_changes {
            Some(changes) => {
                changes.into_iter().try_for_each(|change| self.apply_document_change(change))
            }
            None => edit
                .changes
                .iter()
                .flatten()
                .try_for_each(|(uri, edits)| self.edit_text(uri, edits)),
        }
    }

    fn apply_document_change(&mut self, change: DocumentChange) -> Result<(), String> {
        match change {
            DocumentChange::Text { text_document, edits } => {
                self.check_version(&text_document)?;
                self.edit_text(&text_document.uri, &edits)?;
            }
            DocumentChange::Rename { old_uri, new_uri, options } => {
                let (from, to) = (self.path(&old_uri)?, self.path(&new_uri)?);
                if self.make_room(&to, options) {
                    edit::rename(&mut self.program, &from, &to)?;
                }
            }
            DocumentChange::CreateOrDelete { kind, uri, options } if kind == "create" => {
                let path = self.path(&uri)?;
                if self.make_room(&path, options) {
                    edit::create(&mut self.program, &path, "")?;
                }
            }
            DocumentChange::CreateOrDelete { kind, .. } if kind != "delete" => {
                return Err(format!("it has a file operation `{kind}` that no editor takes"));
            }
            DocumentChange::CreateOrDelete { uri, options, .. } => {
                let path = self.path(&uri)?;
                let files = edit::within(&self.program, &path);
                if files.is_empty()
                    && options.unwrap_or_default().ignore_if_not_exists != Some(true)
                {
                    return Err(format!("it deletes `{path}`, which does not exist"));
                }
                for file in files {
                    self.program.remove_file(&file).ok_or("it deletes the crate root")?;
                }
            }
        }
        Ok(())
    }

    /// An editor refuses an edit that was made for another version of the text.
    fn check_version(&self, document: &Document) -> Result<(), String> {
        let path = self.path(&document.uri)?;
        let current = self.original.file(&path).and(self.documents.version(&path));
        match document.version.zip(current) {
            Some((given, current)) if given != i64::from(current) => {
                Err(format!("it edits another version of `{path}` than the current one"))
            }
            _ => Ok(()),
        }
    }

    /// Removes the file `path` if it is to be overwritten, and says whether it is to be written.
    fn make_room(&mut self, path: &str, options: Option<FileOptions>) -> bool {
        let options = options.unwrap_or_default();
        if options.overwrite == Some(true) {
            self.program.remove_file(path);
        }
        options.ignore_if_exists != Some(true) || self.program.file(path).is_none()
    }

    fn edit_text(&mut self, uri: &str, edits: &[TextEdit]) -> Result<(), String> {
        let path = self.path(uri)?;
        let text = self.program.file(&path).unwrap_or_default();
        let edits = edits.iter().map(|edit| {
            let offset = |it| self.encoding.offset(text, it).ok_or("an edit splits a character");
            let new = if rust_analyzer_profile::is_snippet(edit.insert_text_format) {
                snippet::plain_text(&edit.new_text)
            } else {
                edit.new_text.clone()
            };
            Ok::<_, &str>((offset(edit.range.start)?..offset(edit.range.end)?, new))
        });
        let edits: Vec<_> = edits.try_collect()?;
        edit::apply(
            &mut self.program,
            &path,
            edits.iter().map(|(range, new)| (range.clone(), new.as_str())),
        )
    }

    fn path(&self, uri: &str) -> Result<String, String> {
        self.documents
            .path(uri)
            .ok_or_else(|| format!("it edits `{uri}`, which lies outside the program"))
    }
}

#[cfg(test)]
mod tests {
    use astgen_core::EngineSetup;
    use serde_json::json;

    use super::*;

    /// What becomes of a `main.rs` that holds `ab`. In `edit`, `ROOT` stands for its folder's URI.
    fn applied(edit: Value) -> Result<(Vec<String>, Vec<String>), String> {
        let documents = Documents::new(&EngineSetup::default()).unwrap();
        let edit = edit.to_string().replace("ROOT", documents.root_uri().as_ref());
        let edit = UncheckedEdit(serde_json::from_str(&edit).unwrap());
        match apply(&Program::new("main.rs", "ab", "2021"), &[edit], &documents, Encoding::Utf8) {
            Outcome::Applied { program, warnings } => Ok((
                program.files().map(|(path, text)| format!("{path}: {text}")).collect(),
                warnings,
            )),
            Outcome::BadEdit(reason) => Err(reason),
            other => panic!("{other:?}"),
        }
    }

    fn range(start: u64, end: u64) -> Value {
        json!({"start": {"line": 0, "character": start}, "end": {"line": 0, "character": end}})
    }

    #[test]
    fn snippets_huge_positions_and_missing_versions_are_taken() {
        let edits = json!([
            {"range": range(0, 0), "newText": "$0"},
            {"range": range(1, u64::MAX), "newText": "${0:c}", "insertTextFormat": 2},
        ]);
        let changes = json!([
            {"textDocument": {"uri": "ROOT/main.rs"}, "edits": edits},
            {"kind": "create", "uri": "ROOT/a.rs"},
            {"oldUri": "ROOT/a.rs", "newUri": "ROOT/b.rs", "options": null},
        ]);
        let (files, _) = applied(json!({"documentChanges": changes})).unwrap();
        assert_eq!(files, ["main.rs: $0ac", "b.rs: "]);
    }

    #[test]
    fn only_an_annotation_that_is_used_and_needs_confirmation_is_a_warning() {
        let edit = |id| json!({"range": range(0, 0), "newText": "", "annotationId": id});
        let (_, warnings) = applied(json!({
            "changes": {"ROOT/main.rs": [edit("warns"), edit("informs")]},
            "changeAnnotations": {
                "warns": {"label": "warns", "needsConfirmation": true},
                "informs": {"label": "informs"},
                "unused": {"label": "unused", "needsConfirmation": true},
            },
        }))
        .unwrap();
        assert_eq!(warnings, ["warns"]);
    }

    #[test]
    fn an_edit_that_no_editor_takes_is_bad() {
        for (edit, reason) in [
            (json!({"changes": 5}), "it is no `WorkspaceEdit`"),
            (json!({"documentChanges": [5]}), "any variant of untagged enum Change"),
            (json!({"documentChanges": [{"kind": "copy", "uri": "ROOT/a.rs"}]}), "`copy`"),
            (json!({"changes": {"not a URI": []}}), "lies outside the program"),
        ] {
            assert!(applied(edit).is_err_and(|it| it.contains(reason)), "{reason}");
        }
    }
}
