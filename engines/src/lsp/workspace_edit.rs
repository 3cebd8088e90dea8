//! Applies a server's `WorkspaceEdit` to a program in memory.

use std::collections::BTreeMap;

use astgen_core::{Outcome, Program};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use super::{Session, position::Position, snippet};
use crate::edit;

const SNIPPET_FORMAT: u8 = 2;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WorkspaceEdit {
    changes: Option<BTreeMap<String, Vec<TextEdit>>>,
    document_changes: Option<Vec<Change>>,
    change_annotations: Option<BTreeMap<String, Annotation>>,
}

#[derive(Deserialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum Change {
    Text { text_document: Document, edits: Vec<TextEdit> },
    Rename { old_uri: String, new_uri: String, options: Option<Options> },
    CreateOrDelete { kind: String, uri: String, options: Option<Options> },
}

#[derive(Deserialize)]
struct Document {
    uri: String,
    version: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Options {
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

pub(super) fn apply(session: &Session, program: &Program, edits: &[Value]) -> Outcome {
    let mut editor =
        Editor { session, original: program, program: program.clone(), warnings: Vec::new() };
    match edits.iter().try_for_each(|edit| editor.apply(edit)) {
        Ok(()) => Outcome::Applied { program: editor.program, warnings: editor.warnings },
        Err(reason) => Outcome::BadEdit(reason),
    }
}

/// The annotations that the edits and file operations of a workspace edit refer to.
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
    session: &'a Session,
    original: &'a Program,
    program: Program,
    warnings: Vec<String>,
}

impl Editor<'_> {
    fn apply(&mut self, edit: &Value) -> Result<(), String> {
        let (used, edit) = (annotation_ids(edit), WorkspaceEdit::deserialize(edit));
        let edit = edit.map_err(|error| format!("it is no `WorkspaceEdit`: {error}"))?;
        // rust-analyzer defines one for edits outside the workspace, whether or not it has any.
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
            Some(changes) => changes.into_iter().try_for_each(|change| self.change(change)),
            None => edit
                .changes
                .iter()
                .flatten()
                .try_for_each(|(uri, edits)| self.edit_text(uri, edits)),
        }
    }

    fn change(&mut self, change: Change) -> Result<(), String> {
        match change {
            Change::Text { text_document, edits } => {
                self.check_version(&text_document)?;
                self.edit_text(&text_document.uri, &edits)?;
            }
            Change::Rename { old_uri, new_uri, options } => {
                let (from, to) = (self.path(&old_uri)?, self.path(&new_uri)?);
                if self.make_room(&to, options) {
                    edit::rename(&mut self.program, &from, &to)?;
                }
            }
            Change::CreateOrDelete { kind, uri, options } if kind == "create" => {
                let path = self.path(&uri)?;
                if self.make_room(&path, options) {
                    edit::create(&mut self.program, &path, "")?;
                }
            }
            Change::CreateOrDelete { kind, .. } if kind != "delete" => {
                return Err(format!("it has a file operation `{kind}` that no editor takes"));
            }
            Change::CreateOrDelete { uri, options, .. } => {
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
        let current = self.original.file(&path).and(self.session.documents.version(&path));
        match document.version.zip(current) {
            Some((given, current)) if given != i64::from(current) => {
                Err(format!("it edits another version of `{path}` than the current one"))
            }
            _ => Ok(()),
        }
    }

    /// Says whether the operation that writes `path` is to go ahead.
    fn make_room(&mut self, path: &str, options: Option<Options>) -> bool {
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
            let offset =
                |it| self.session.encoding.offset(text, it).ok_or("an edit splits a character");
            let new = match edit.insert_text_format {
                Some(SNIPPET_FORMAT) => snippet::accepted(&edit.new_text),
                _ => edit.new_text.clone(),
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
        self.session
            .documents
            .path(uri)
            .ok_or_else(|| format!("it edits `{uri}`, which lies outside the program"))
    }
}
