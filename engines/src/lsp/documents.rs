//! Keeps the server's view of the files equal to one program at a time.
//!
//! A change of text costs rust-analyzer a few milliseconds, and a change in the set of files half a
//! second. So a crate for each edition is set up at the start, and a file that the current program
//! does not have is emptied rather than removed.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use astgen_core::{EngineSetup, Fault, Program};
use astgen_process::ScratchFolder;
use gen_lsp_types::{
    DidChangeTextDocumentNotification, DidChangeTextDocumentParams,
    DidOpenTextDocumentNotification, DidOpenTextDocumentParams, LanguageKind,
    TextDocumentContentChangeWholeDocument, TextDocumentIdentifier, TextDocumentItem, Uri,
    VersionedTextDocumentIdentifier,
};
use itertools::{Itertools, iproduct};
use url::Url;

use super::connection::Connection;
use crate::scratch::unwritable;

const EDITIONS: [&str; 4] = ["2015", "2018", "2021", "2024"];
/// An emptied `a.rs` would hide `a/mod.rs`, so programs with a `mod.rs` get crates of their own.
const STYLES: [&str; 2] = ["flat", "nested"];
const ROOT: &str = "main.rs";

pub(super) struct Documents {
    root: PathBuf,
    /// `None` for a user's project, which is never written.
    scratch: Option<ScratchFolder>,
    /// Where the current program is, from the root.
    base: String,
    /// The version and the text of each open file, by its path from the root.
    open: BTreeMap<String, (i32, String)>,
}

impl Documents {
    pub(super) fn new(setup: &EngineSetup) -> Result<Documents, Fault> {
        let (root, scratch) = match &setup.project {
            Some(project) => (project.folder.clone(), None),
            None => {
                let folder = ScratchFolder::new().map_err(unwritable)?;
                for (edition, style) in iproduct!(EDITIONS, STYLES) {
                    folder.write(&(base(edition, style) + ROOT), "").map_err(unwritable)?;
                }
                (folder.path().to_owned(), Some(folder))
            }
        };
        Ok(Documents { root, scratch, base: String::new(), open: BTreeMap::new() })
    }

    /// For files that the server is told of in another way.
    pub(super) fn in_folder(root: &Path) -> Documents {
        let root = root.to_owned();
        Documents { root, scratch: None, base: String::new(), open: BTreeMap::new() }
    }

    pub(super) fn root_uri(&self) -> Uri {
        uri(&self.root)
    }

    /// The root file and the edition of each scratch crate. `None` for a user's project.
    pub(super) fn scratch_crates(&self) -> Option<Vec<(PathBuf, &'static str)>> {
        let entry = |(edition, style)| (self.root.join(base(edition, style) + ROOT), edition);
        self.scratch.as_ref().map(|_| iproduct!(EDITIONS, STYLES).map(entry).collect())
    }

    /// The URI of the current program's file `path`.
    pub(super) fn uri(&self, path: &str) -> Uri {
        uri(&self.root.join(&self.base).join(path))
    }

    /// The path within the current program, or `None` if `uri` leads elsewhere.
    pub(super) fn path(&self, uri: &str) -> Option<String> {
        let file = Url::parse(uri).ok().filter(|it| it.scheme() == "file")?.to_file_path().ok()?;
        let path = file.strip_prefix(self.root.join(&self.base)).ok()?.to_str()?;
        Program::is_inner_path(path).then(|| path.to_owned())
    }

    /// The version that the server was last sent of the current program's file `path`.
    pub(super) fn version(&self, path: &str) -> Option<i32> {
        self.open.get(&format!("{}{path}", self.base)).map(|(version, _)| *version)
    }

    /// It cannot if a file left from an earlier program, such as `a.rs`, names the same module as
    /// one of `program`'s, such as `a/mod.rs`.
    pub(super) fn can_show(&self, program: &Program) -> bool {
        program.files().all(|(path, _)| {
            let twin = match path.strip_suffix("/mod.rs") {
                Some(module) => format!("{module}.rs"),
                None => format!("{}/mod.rs", path.trim_end_matches(".rs")),
            };
            program.file(&twin).is_some()
                || !self.open.contains_key(&(self.base_of(program) + &twin))
        })
    }

    /// Sends the server each file that differs from what it has.
    pub(super) fn show(
        &mut self,
        program: &Program,
        connection: &mut Connection,
    ) -> Result<(), Fault> {
        self.base = self.base_of(program);
        let mut wanted: BTreeMap<_, _> = self.open.keys().map(|path| (path.clone(), "")).collect();
        wanted.extend(program.files().map(|(path, text)| (format!("{}{path}", self.base), text)));
        let changed = wanted
            .into_iter()
            .filter(|(path, text)| self.open.get(path).is_none_or(|(_, old)| old != text));
        for (path, text) in changed.collect_vec() {
            if let Some(folder) = &self.scratch {
                folder.write(&path, text).map_err(unwritable)?;
            }
            let (uri, version) =
                (uri(&self.root.join(&path)), self.open.get(&path).map_or(1, |(it, _)| it + 1));
            match self.open.insert(path, (version, text.to_owned())) {
                None => send_new_file(connection, uri, version, text),
                Some(_) => send_new_text(connection, uri, version, text),
            }
        }
        Ok(())
    }

    fn base_of(&self, program: &Program) -> String {
        let is_nested = program.files().any(|(path, _)| path.ends_with("/mod.rs"));
        self.scratch
            .as_ref()
            .map_or(String::new(), |_| base(program.edition(), STYLES[usize::from(is_nested)]))
    }
}

fn send_new_file(connection: &mut Connection, uri: Uri, version: i32, text: &str) {
    let (language_id, text) = (LanguageKind::Rust, text.to_owned());
    connection.notify::<DidOpenTextDocumentNotification>(&DidOpenTextDocumentParams {
        text_document: TextDocumentItem { uri, language_id, version, text },
    });
}

fn send_new_text(connection: &mut Connection, uri: Uri, version: i32, text: &str) {
    let text_document_identifier = TextDocumentIdentifier { uri };
    let whole_text = TextDocumentContentChangeWholeDocument { text: text.to_owned() };
    connection.notify::<DidChangeTextDocumentNotification>(&DidChangeTextDocumentParams {
        text_document: VersionedTextDocumentIdentifier { version, text_document_identifier },
        content_changes: vec![whole_text.into()],
    });
}

fn base(edition: &str, style: &str) -> String {
    format!("{edition}-{style}/")
}

/// `Uri` is one of three types, by the features that any crate of the build turns on in
/// `gen-lsp-types`. A user's own server may use that crate too, and only serde can make all three.
fn uri(path: &Path) -> Uri {
    let text = Url::from_file_path(path).map(String::from).unwrap_or_default();
    serde_json::from_value(text.into()).expect("the URL of a file is a valid URI")
}
